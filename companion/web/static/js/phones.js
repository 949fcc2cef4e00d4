// The host's dialog of QR codes.

import { get } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { gamePath } from "./live-game.js";
import { closeButton, openDialog } from "./notices.js";

byId("phones")?.addEventListener("click", showInvitations);

export async function showInvitations() {
  const body = h("div", { class: "stack" });
  await load(body, "");
  openDialog("Join by phone", [body, h("div", { class: "row end" }, closeButton("Done"))], { wide: true });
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
    h("div", { class: "invitations" }, invitations.map(card)),
    addresses.length > 1 && h("label", { class: "field" }, "If phones cannot connect, try another address", picker),
  );
}

function advice(lan, address) {
  if (address)
    return h("p", { class: "muted" }, "Put the phone on this computer's Wi-Fi, and scan your own code only.");
  const cause = lan
    ? "This computer is not on a network, so phones cannot reach it."
    : [
        "Phones are turned off. Stop the companion and start it with ",
        h("code", {}, "companion --lan"),
        ". The game is saved.",
      ];
  return h("p", { class: "notice warning" }, cause);
}

function card({ name, path, qr }) {
  return h(
    "figure",
    {},
    qr && h("img", { src: qr, alt: `QR code for ${name}` }),
    h("figcaption", {}, h("strong", {}, name)),
    h("a", { class: "small", href: path, target: "_blank" }, "Open on this computer"),
  );
}
