// Which spaces matter: a board for each set of rules, shaded on a shared scale, with its busiest spaces in the middle.

import { title } from "../board/spaces.js";
import { h } from "../dom.js";
import { SETS, times } from "./figures.js";

const SIDE = 10; // spaces from one corner to the next
const LISTED = 5;
/** @type {Record<string, string>} */
const SIGNS = { go: "Go", "question mark": "?" };

/** @typedef {{ kind: string, name: string }} Space */

/**
 * @param {number[][]} sets Each set's mean for every space.
 * @param {Space[]} spaces
 */
export function spaceCharts(sets, spaces) {
  const most = Math.max(...sets.flat()) || 1;
  return sets.map((means, index) => {
    const tiles = means.map((mean, space) => {
      const style = { "--heat": mean / most, "grid-area": gridArea(space) };
      const { kind, name } = spaces[space];
      const place = { "data-kind": kind, "data-side": Math.floor(space / SIDE), "aria-hidden": "true" };
      return h("span", { class: "tile", title: `${title(name)}: ${times(mean)} a game`, style, ...place }, SIGNS[kind]);
    });
    const busiest = [...means.keys()]
      .filter((space) => means[space] > 0)
      .sort((a, b) => means[b] - means[a])
      .slice(0, LISTED)
      .map((space) => h("li", {}, h("span", {}, title(spaces[space].name)), h("b", {}, times(means[space]))));
    const middle = h("figcaption", {}, h("b", {}, `Rules ${SETS[index]}`), h("ol", {}, busiest));
    return h("figure", { class: "heat-board", "data-set": SETS[index] }, tiles, middle);
  });
}

/**
 * Go is at the bottom right, and the spaces run clockwise from it.
 * @param {number} space
 */
function gridArea(space) {
  const [along, far] = [space % SIDE, SIDE + 1];
  const bySide = [
    [far, far - along],
    [far - along, 1],
    [1, 1 + along],
    [1 + along, far],
  ];
  return bySide[Math.floor(space / SIDE)].join(" / ");
}
