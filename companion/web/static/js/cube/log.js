// One entry in the list of a game's turns, faults and overrides.

import { h } from "../dom.js";
import { swatch, token } from "./art.js";
import { NAMES } from "./scheme.js";

const BADGES = {
  fault: ["danger", "Fault"],
  repaired: ["good", "Repaired"],
  withdrawn: ["warning", "Withdrawn"],
  lost: ["danger", "Lost"],
  found: ["good", "Found"],
  hint: ["", "Hint"],
};

export function badgeOf(entry) {
  if (entry.retraced) return h("span", { class: "badge", title: "Worked out from the cube, and not seen" }, "Retraced");
  const override = ["warning", entry.type === "move" ? "Override: tapped" : "Override"];
  const [tone, label] = BADGES[entry.type] ?? (entry.override ? override : []);
  return label ? h("span", { class: `badge ${tone}` }, label) : null;
}

/** Each face's letter stands on its colour, or O8 would read as 08. */
export const notation = (move) =>
  [...move].map((sign) => (sign in NAMES ? h("span", { class: "swatch", "data-colour": NAMES[sign] }, sign) : sign));

/** With `href`, the row is a link. `body` replaces the entry's sentences. */
export function logRow(entry, { href, body = entry.text } = {}) {
  const move = entry.move && [token(entry.player), h("b", { class: "move" }, notation(entry.move))];
  const story = h("span", { class: entry.taken_back && "taken-back" }, move, body, " ", badgeOf(entry));
  const row = h(href ? "a" : "div", { class: "log-row", href }, h("span", {}, entry.turn), story);
  return h("li", { "data-type": entry.type }, row);
}

/** The faces that an entry won, and for whom. */
export const spoils = (entry, names) =>
  Object.entries(entry.took).map(([face, player]) => [
    h("span", { class: "spoil" }, swatch(face), " ", names[player]),
    " ",
  ]);
