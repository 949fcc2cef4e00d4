// The host's dialog of QR codes.

import { get } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { gamePath } from "./live-game.js";
import { closeButton, openDialog } from "./notices.js";

byId("phones")?.addEventListener("click", showInvitations);

export async function showInvitations() {
  const body = h("div", { class: "stack" });
  await load(body, "");
  openDialog("Join by phone", [body, h("div", { class: "row end" }, closeButton("Done"))]);
}

async function load(body, wanted) {
  const { lan, addresses, address, invitations } = await get(`${gamePath}/invitations?address=${wanted}`);
  const picker = h(
    "select",
    { onchange: () => load(body, picker.value) },
    addresses.map((each) => h("option", { selected: each === address }, each)),
  );
  fill(
    body,
    advice(lan, address),
    oneAtATime(invitations),
    addresses.length > 1 && h("label", { class: "field" }, "If phones cannot connect, try another address", picker),
  );
}

function advice(lan, address) {
  if (address)
    return h("p", { class: "muted" }, "Put the phone on the same network as this computer, and scan the code.");
  const cause = lan
    ? "This computer is not on a network, so phones cannot reach it."
    : [
        "Phones are turned off. Stop the companion and start it with ",
        h("code", {}, "companion --lan"),
        ". The game is saved.",
      ];
  return h("p", { class: "notice warning" }, cause);
}

// Side by side, a phone's camera could pick up a neighbour's code, and with it their hand.
function oneAtATime(invitations) {
  const figure = h("figure", { class: "invitation" });
  const tabs = invitations.map(({ name }, index) => h("button", { class: "button", onclick: () => show(index) }, name));

  function show(chosen) {
    const { name, seat, path, qr } = invitations[chosen];
    tabs.forEach((tab, index) => {
      tab.setAttribute("aria-pressed", index === chosen);
      tab.classList.toggle("primary", index === chosen);
    });
    fill(
      figure,
      qr && h("img", { src: qr, alt: `QR code for ${name}` }),
      h("figcaption", {}, seat === null ? "Plays for the whole table, and sees no hand." : `For ${name} only.`),
      h("a", { class: "small", href: path, target: "_blank" }, "Open on this computer"),
    );
  }

  show(0);
  return [tabs.length > 1 && h("div", { class: "row" }, tabs), figure];
}
