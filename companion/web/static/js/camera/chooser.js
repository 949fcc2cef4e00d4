// The dialog that chooses one of the browser's cameras, a phone, a webcam opened without the browser, or a stream.

import { get } from "../api.js";
import { h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";
import { browserChoices } from "./browser-choices.js";
import { chooseSource } from "./devices.js";

export async function chooseCamera(panel, invitePhone) {
  const { cameras } = await get("/api/camera/choices");
  const current = panel.health?.source ?? "";
  const problem = h("p", { class: "notice danger", role: "alert", hidden: true });

  async function choose(source) {
    try {
      await chooseSource(source);
      dialog.close();
    } catch (error) {
      complain(error);
    }
  }

  function complain(error) {
    Object.assign(problem, { textContent: error.message, hidden: false });
  }

  function useStream(event) {
    event.preventDefault();
    choose(address.value);
  }

  const cards = cameras.map(({ source, name }) =>
    h("button", { class: "button camera-name", "aria-pressed": `${source === current}`, onclick: () => choose(source) }, name),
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
    h("div", { class: "row end" }, h("button", { class: "button" }, "Use the stream")),
  );
  const others = h(
    "details",
    { class: "other-cameras", open: !["", "browser", "phone"].includes(current) },
    h("summary", {}, "Without the browser"),
    h("div", { class: "stack" }, cards, stream),
  );
  const phone = invitePhone
    ? h("button", { class: "button camera-name", onclick: () => (dialog.close(), invitePhone()) }, "A phone, by QR code")
    : h("p", { class: "muted small" }, "To film with a phone, start a game and choose it there.");
  const done = h("div", { class: "row end" }, closeButton("Done"));
  const dialog = openDialog("Choose the camera", [browserChoices(panel, complain), phone, others, problem, done]);
}
