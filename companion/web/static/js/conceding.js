// The dialog in which a player gives up.

import { h } from "./dom.js";
import { closeButton, openDialog } from "./notices.js";

/** @param {string} outcome what follows @param {{ name: string, concede: () => unknown }[]} players who may */
export function offerToConcede(outcome, players) {
  const buttons = players.map(({ name, concede }) =>
    h("button", { class: "button danger", onclick: () => (dialog.close(), concede()) }, `${name} concedes`),
  );
  const stay = closeButton("Play on");
  stay.autofocus = true;
  const dialog = openDialog("Concede the game?", [
    h("p", {}, `${outcome} It counts as a result, and can be undone.`),
    h("div", { class: "row end" }, stay, buttons),
  ]);
}
