// The host's dialog of QR codes.

import { byId, fill, h } from "./dom.js";
import { CAMERA_CAPTION, showCodes } from "./invitations.js";
import { gameId } from "./live-game.js";

byId("phones")?.addEventListener("click", showInvitations);

let shown = 0; // kept when the codes are drawn again for another address

export function showInvitations() {
  shown = 0;
  return showCodes(gameId, "Join by phone", ({ invitations, camera }) =>
    oneAtATime(camera ? [...invitations, { ...camera, name: "Camera", caption: CAMERA_CAPTION }] : invitations),
  );
}

// Side by side, a phone's camera could pick up a neighbour's code, and with it their hand.
function oneAtATime(invitations) {
  const figure = h("figure", { class: "invitation" });
  const tabs = invitations.map(({ name }, index) => h("button", { class: "button", onclick: () => show(index) }, name));

  function show(chosen) {
    const { name, seat, path, qr, caption } = invitations[chosen];
    shown = chosen;
    tabs.forEach((tab, index) => {
      tab.setAttribute("aria-pressed", index === chosen);
      tab.classList.toggle("primary", index === chosen);
    });
    const rights = seat === null ? "Plays for the whole table, and sees no hand." : `For ${name} only.`;
    fill(
      figure,
      qr && h("img", { src: qr, alt: `QR code for ${name}` }),
      h("figcaption", {}, caption ?? rights),
      h("a", { class: "small", href: path, target: "_blank" }, "Open on this computer"),
    );
  }

  show(shown);
  return [tabs.length > 1 && h("div", { class: "row" }, tabs), figure];
}
