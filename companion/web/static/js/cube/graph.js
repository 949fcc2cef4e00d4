// The graph of who stood better after each turn of a game.

import { fill, h, svg } from "../dom.js";
import { toneOf } from "./advice.js";
import { PLAYERS, token } from "./art.js";

/**
 * The search's verdict on one turn.
 * @typedef {{ step: number, turn: number, player: string, x_chance: number, mistake: ?string, label: ?string }} Verdict
 */

export class Graph {
  #area = svg("path", { class: "area" });
  #curve = svg("path", { class: "curve" });
  #names;
  #turns;
  /** @type {HTMLElement[]} */
  #columns;

  /**
   * @param {HTMLElement} element
   * @param {Record<string, string>} names of X and O
   * @param {number[]} turns the numbers of the game's turns, which have a column each
   */
  constructor(element, names, turns) {
    this.#names = names;
    this.#turns = turns;
    // The list of turns has the same links, so these stay out of the way of the keyboard and of screen readers.
    this.#columns = turns.map((turn) => h("a", { href: `#turn-${turn}`, tabindex: -1, title: `Turn ${turn}` }));
    const level = svg("path", { class: "level", d: `M0 .5H${turns.length}` });
    const viewBox = `0 0 ${turns.length || 1} 1`;
    fill(
      element,
      svg("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, level, this.#area, this.#curve),
      PLAYERS.map((player) => h("span", { class: "side", "data-player": player }, token(player), " ", names[player])),
      h("div", { class: "turns", "aria-hidden": "true" }, this.#columns),
    );
  }

  /** @param {Verdict[]} verdicts on a run of the turns, in order */
  show(verdicts) {
    if (verdicts.length === 0) return;
    const points = verdicts.map((verdict) => {
      const { turn, x_chance: chance, mistake, label } = verdict;
      const index = this.#turns.indexOf(turn);
      const column = this.#columns[index];
      const leader = Math.abs(chance - 0.5) < 0.1 ? "even" : `${this.#names[chance > 0.5 ? "X" : "O"]} stands better`;
      column.title = `Turn ${turn}: ${leader}${label ? `. ${label}` : ""}`;
      column.style.setProperty("--chance", `${100 * chance}%`);
      if (mistake) column.dataset.tone = toneOf(verdict);
      return [index + 0.5, 1 - chance];
    });
    const line = points.join("L");
    this.#curve.setAttribute("d", `M${line}`);
    this.#area.setAttribute("d", `M${points[0][0]},.5L${line}V.5Z`);
  }
}
