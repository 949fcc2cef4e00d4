// One turn in a list of turns.

import { h } from "../dom.js";
import { token } from "./art.js";

/** With `href`, the row is a link. */
export function turnRow(turn, colours, href) {
  const cells = [h("span", {}, turn.turn || ""), story(turn, colours)];
  return h("li", {}, h(href ? "a" : "div", { class: "log-row", href }, cells));
}

export function story({ turn, mover, moves, taken_back: takenBack }, colours) {
  const sentences = moves.map(({ line, text, override }) => {
    const tag = override ? "mark" : line.startsWith("pair") ? "strong" : "span";
    return [h(tag, {}, text), " "];
  });
  const undone = takenBack.map((text) => h("mark", { class: "taken-back" }, text));
  return h("span", {}, mover !== null && token(colours[mover]), turn === 0 && "The deal. ", sentences, undone);
}
