// The dialog that chooses a webcam by name and thumbnail, or a stream by its address.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";

export async function chooseCamera(current = "") {
  const { cameras } = await get("/api/camera/choices");
  const problem = h("p", { class: "notice danger", role: "alert", hidden: true });

  async function choose(source) {
    try {
      await post("/api/camera/choice", { source });
      dialog.close();
    } catch (error) {
      Object.assign(problem, { textContent: error.message, hidden: false });
    }
  }

  function useStream(event) {
    event.preventDefault();
    choose(address.value);
  }

  const cards = cameras.map(({ source, name }) =>
    h(
      "button",
      { class: "button camera-card", "aria-pressed": `${source === current}`, onclick: () => choose(source) },
      h("img", { src: `/api/camera/thumbnail?source=${encodeURIComponent(source)}`, alt: "" }),
      name,
    ),
  );
  const address = h("input", {
    required: true,
    inputmode: "url",
    placeholder: "http://192.168.1.20:8080/video",
    value: current.includes("://") && current,
  });
  const stream = h(
    "form",
    { class: "stack", onsubmit: useStream },
    h("label", { class: "field" }, "Or a stream, such as a phone's camera app gives", address),
    problem,
    h("div", { class: "row end" }, closeButton("Cancel"), h("button", { class: "button primary" }, "Use the stream")),
  );
  const none = h("p", { class: "muted" }, "No webcam was found. Plug one in, and open this again.");
  const dialog = openDialog("Choose the camera", [cards.length ? h("div", { class: "cameras" }, cards) : none, stream]);
}
