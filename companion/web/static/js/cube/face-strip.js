// On a phone the net shows one face, large enough to tap. This row shows all six, small, to choose that face from.

import { fill, h, svg } from "../dom.js";
import { cellShapes, overlayShapes } from "./art.js";
import { FACES, cellsOf, middleOf } from "./geometry.js";
import { NAMES } from "./scheme.js";

export class FaceStrip {
  #buttons;

  /** @param {HTMLElement} element @param {(face: string) => void} onChoose */
  constructor(element, onChoose) {
    this.#buttons = FACES.map((face) => h("button", { type: "button", onclick: () => onChoose(face) }));
    fill(element, this.#buttons);
  }

  /** @param {import("./scenes.js").Scene} scene */
  show(scene) {
    FACES.forEach((face, index) => {
      const cells = cellsOf(face).map((cell) =>
        svg(
          "g",
          { transform: `translate(${middleOf(cell).map((part) => part - 0.5)})` },
          cellShapes(scene.colours[cell], scene.marks[cell]),
        ),
      );
      const overlay = overlayShapes(face, { won: scene.won, must_play: scene.must_play, cell: undefined });
      const plastic = svg("rect", { class: "plastic", width: 3, height: 3, rx: 0.18 });
      fill(this.#buttons[index], svg("svg", { viewBox: "-.1 -.3 3.2 3.4" }, plastic, cells, overlay), NAMES[face]);
      this.#buttons[index].setAttribute("aria-label", `Show the ${NAMES[face]} face`);
    });
  }

  /** @param {string} chosen */
  mark(chosen) {
    FACES.forEach((face, index) => this.#buttons[index].setAttribute("aria-pressed", face === chosen));
  }
}
