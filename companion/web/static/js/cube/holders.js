// The part of the form for a game joined late that asks who holds which face.

import { h } from "../dom.js";
import { PLAYERS, swatch } from "./art.js";
import { FACES } from "./geometry.js";
import { NAMES } from "./scheme.js";

/** @import { ByLetter } from "./types.js" */

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];

/** @param {string[][]} options values and labels @param {string} chosen @returns {HTMLSelectElement} */
export function select(options, chosen) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", {}, items);
}

/**
 * Gives the fields, and a function that reads the holders from them, the first won first.
 * @param {ByLetter} names @param {string} marks @param {ByLetter} known the faces that the log has as won
 */
export function holdersForm(names, marks, known) {
  const players = PLAYERS.map((player) => [player, names[player]]);
  const holders = FACES.map((face) => select([["", "nobody"], ...players], known[face] ?? lineOwner(marks, face)));
  const first = select(players, Object.values(known)[0] ?? "X");
  const tieBreak = h("label", { class: "field" }, "Who took a face first", first);
  const refresh = () => (tieBreak.hidden = !PLAYERS.every((player) => holders.some(({ value }) => value === player)));
  const fields = FACES.map((face, index) =>
    h("label", { class: "field" }, h("span", {}, swatch(face), ` Who holds ${NAMES[face]}`), holders[index]),
  );
  refresh();

  function read() {
    const held = FACES.map((face, index) => [face, holders[index].value]).filter(([, player]) => player);
    held.sort(([, a], [, b]) => Number(b === first.value) - Number(a === first.value));
    return Object.fromEntries(held);
  }

  return { fields: [h("div", { class: "holders", onchange: refresh }, fields), tieBreak], read };
}

/** A first guess at a face's holder. @param {string} marks @param {string} face */
function lineOwner(marks, face) {
  const cells = marks.slice(9 * FACES.indexOf(face));
  const hasLine = (/** @type {string} */ player) =>
    LINES.some((line) => [...line].every((at) => cells[+at] === player));
  return PLAYERS.find(hasLine) ?? "";
}
