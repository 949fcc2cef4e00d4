// Entering a move by tapping: a cell, a preview of its twists, the grip for a corner, and then a confirmation.

import { get } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { gameId } from "../live-game.js";
import { notation } from "./log.js";
import { openCells } from "./stage.js";

/** An address that asks about the position after `step` standing actions and then `moves`. */
export function exploring(route, { step, moves = [] }, extra = {}) {
  const query = new URLSearchParams([["step", step], ...moves.map((move) => ["move", move]), ...Object.entries(extra)]);
  return `/api/cube/${gameId}/${route}?${query}`;
}

export class Picker {
  #stage;
  #options;
  #element = byId("picker");
  #asked = 0;
  #cell = null;

  /**
   * `onConfirm(story)` gets the chosen move, and `onCancel()` must draw the stage again. `verb` names the button.
   * A page without a stored game gives `waysAddress(cell, place)`.
   */
  constructor(stage, options) {
    this.#stage = stage;
    this.#options = options;
    addEventListener("keydown", ({ key }) => key === "Escape" && this.isOpen && this.#cancel());
  }

  get isOpen() {
    return !this.#element.hidden;
  }

  /** Of a corner's two ways, the move `preferred` is chosen at first. With `isOnlyWay` the other is not offered. */
  async pick(cell, position, place, preferred, isOnlyWay = false) {
    const asked = ++this.#asked;
    const found = await get(this.#options.waysAddress?.(cell, place) ?? exploring(`ways/${cell}`, place));
    if (asked !== this.#asked) return;
    const ways = found.ways.filter(({ move }) => !isOnlyWay || found.ways.length === 1 || move === preferred);
    const first = Math.max(
      ways.findIndex(({ move }) => move === preferred),
      0,
    );
    let chosen;
    this.#cell = cell;
    const choose = (way) => {
      chosen = ways[way];
      this.#stage.preview(chosen, way, openCells(position));
    };
    const confirm = h(
      "button",
      { class: "button primary", onclick: () => this.#options.onConfirm(chosen) },
      this.#options.verb,
    );
    const cancel = h("button", { class: "button quiet", onclick: () => this.#cancel() }, "Cancel");
    const choices = ways.map((story, way) => choice(story, way, ways.length > 1, choose, first));
    const group = h("div", { class: "choices", role: "radiogroup", "aria-label": "How you hold the cube" }, choices);
    fill(this.#element, group, h("div", { class: "row" }, confirm, cancel)).hidden = false;
    choose(first);
    confirm.focus({ preventScroll: true });
  }

  close() {
    this.#asked++;
    if (this.#element.contains(document.activeElement)) this.#stage.net.focus(this.#cell);
    fill(this.#element).hidden = true;
  }

  #cancel() {
    this.close();
    this.#options.onCancel();
  }
}

// A click, and not a change, so that the chosen way can be watched again.
const choice = (story, way, isCorner, choose, first) =>
  h(
    "label",
    { class: `choice way-${way}` },
    h("input", { type: "radio", name: "way", checked: way === first, hidden: !isCorner, onclick: () => choose(way) }),
    h(
      "span",
      {},
      h("b", { class: "move" }, notation(story.move)),
      h("strong", {}, isCorner ? `With ${story.grip}: ${story.rule}` : story.rule),
      h("small", {}, story.outcome),
    ),
  );
