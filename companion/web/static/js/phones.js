// The host's dialog of QR codes.

import { byId, fill, h } from "./dom.js";
import { CAMERA_CAPTION, codeFigure, showCodes } from "./invitations.js";
import { gameId } from "./live-game.js";
import { watchForShutOutPhones } from "./shut-out.js";

byId("phones")?.addEventListener("click", showInvitations);
if (byId("phones")) watchForShutOutPhones(Number(gameId));

let shown = 0; // kept when the codes are drawn again for another address

export function showInvitations() {
  shown = 0;
  return showCodes(gameId, "Join by phone", ({ invitations, camera, room }, renew) => {
    const filming = camera ? [{ ...camera, name: "Camera", caption: CAMERA_CAPTION }] : [];
    const showing = { ...room, name: "Screen for the room", caption: "Shows this game and its rematches in large type, and can do nothing else." };
    return oneAtATime([...invitations, ...filming, showing], renew);
  });
}

// Side by side, a phone's camera could pick up a neighbour's code, and with it their hand.
function oneAtATime(invitations, renew) {
  const figure = h("div", {});
  const tabs = invitations.map(({ name }, index) => h("button", { class: "button", onclick: () => show(index) }, name));

  function show(chosen) {
    const { name, seat, caption } = invitations[chosen];
    shown = chosen;
    tabs.forEach((tab, index) => {
      tab.setAttribute("aria-pressed", index === chosen);
      tab.classList.toggle("primary", index === chosen);
    });
    const rights = seat === null ? "Plays for the whole table, and sees no hand." : `For ${name} only.`;
    const here = h("a", { class: "button quiet", href: invitations[chosen].path, target: "_blank" }, "Open on this computer");
    fill(figure, codeFigure(invitations[chosen], name, caption ?? rights, renew, here));
  }

  show(shown);
  return [tabs.length > 1 && h("div", { class: "row" }, tabs), figure];
}
