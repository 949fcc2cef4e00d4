// One turn in a list of turns.

import { h } from "../dom.js";
import { token } from "./art.js";

/** With `href`, the row is a link. */
export function turnRow({ turn, mover, moves }, colours, href) {
  const sentences = moves.map(({ line, text, override }) => {
    const tag = override ? "mark" : line.startsWith("pair") ? "strong" : "span";
    return [h(tag, {}, text), " "];
  });
  const story = h("span", {}, mover !== null && token(colours[mover]), turn === 0 && "The deal. ", sentences);
  return h("li", {}, h(href ? "a" : "div", { class: "log-row", href }, h("span", {}, turn || ""), story));
}
