// A turn or a fault as evidence: what was due beside what was done, and the camera's pictures.

import { pictureOf } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { gamePath } from "../live-game.js";
import { token } from "./art.js";
import { clip } from "./clip.js";
import { Solid } from "./solid.js";

/** @import { Twist } from "./types.js" */

/** @typedef {{ text: string, face: string, top: string, twists: Twist[] }} Side also a scene: see table/cube/disputes.py */
/** @typedef {{ player: string, name: string, due: Side, done: Side }} Ruling */
/** @typedef {{ revision: number, picture: boolean, fault: string | null, ruling: Ruling | null }} Entry */

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));

export class RulingView {
  #hasPictures;
  /** @type {Entry | null} */
  #entry = null;
  #isOpen = false;

  /** @param {boolean} hasPictures whether this screen may see them */
  constructor(hasPictures) {
    this.#hasPictures = hasPictures;
    element("evidence").addEventListener("click", () => {
      this.show(this.#entry, !this.#isOpen);
      element("views").scrollIntoView({ block: "nearest" });
    });
  }

  get isOpen() {
    return this.#isOpen;
  }

  /** While it is open it takes the place of the cube. @param {Entry | null} entry @param {boolean} isOpen */
  show(entry, isOpen) {
    const ruling = entry?.ruling;
    const source = this.#hasPictures && entry?.picture && pictureOf(gamePath, entry.revision);
    [this.#entry, this.#isOpen] = [entry, isOpen && Boolean(ruling || source)];
    const label = this.#isOpen ? "Back to the cube" : ruling ? "Due and done" : "The picture";
    Object.assign(element("evidence"), { textContent: label, hidden: !(ruling || source) });
    element("stage").hidden = this.#isOpen;
    element("ruling").hidden = !this.#isOpen;
    if (!this.#isOpen) return;
    const cards = ruling && [
      side("Due from", ruling, ruling.due, 0),
      side(entry.fault ? "Done instead" : "Done by", entry.fault ? null : ruling, ruling.done, entry.fault ? 1 : 0),
    ];
    const seen = source && h("figure", { class: "seen" }, h("h3", {}, "As seen"), clip(source));
    fill(element("ruling"), cards, seen);
  }
}

/** @param {string} title @param {Ruling | null} whose @param {Side} shown @param {number} way the arrows' colour */
function side(title, whose, shown, way) {
  const box = h("div", {});
  const solid = new Solid(box);
  const arrows = shown.twists.map((twist, index) => ({ twist, way, letter: shown.twists.length > 1 && `${index + 1}` }));
  solid.show({ ...shown, arrows });
  solid.hold(shown.face, shown.top);
  const heading = h("h3", {}, title, whose && [" ", token(whose.player), " ", whose.name]);
  return h("figure", { class: "side" }, heading, box, h("figcaption", {}, shown.text));
}
