// The cube unfolded flat. It draws a scene (see art.js) and leaves the rules to its caller.

import { fill, svg } from "../dom.js";
import { PLAYERS, cellShapes, overlayShapes } from "./art.js";
import { FACES, NAMES, cellsOf, faceOf, middleOf } from "./geometry.js";

const PLACES = { W: [1, 0], O: [0, 1], G: [1, 1], R: [2, 1], B: [3, 1], Y: [1, 2] };
const PITCH = 3.3; // a face and the gap after it, in cells

export class Net {
  #cells = [];
  #overlays = {};

  /** `onPick(cell)` is called with 0 to 53 when a cell that the scene makes pickable is tapped or keyed. */
  constructor(element, onPick = () => {}) {
    const faces = FACES.map((face) => {
      this.#cells.push(...cellsOf(face).map((cell) => cellElement(cell, onPick)));
      this.#overlays[face] = svg("g", { class: "overlay" });
      return svg(
        "g",
        { transform: `translate(${PLACES[face].map((place) => place * PITCH)})`, "data-face": face },
        svg("rect", { class: "plastic", x: -0.04, y: -0.04, width: 3.08, height: 3.08, rx: 0.18 }),
        this.#cells.slice(-9),
        this.#overlays[face],
      );
    });
    const viewBox = `-.2 -.2 ${4 * PITCH + 0.1} ${3 * PITCH + 0.1}`;
    fill(element, svg("svg", { class: "net", viewBox, role: "group", "aria-label": "The cube, unfolded" }, faces));
  }

  show(scene) {
    this.#cells.forEach((element, cell) => {
      const [colour, mark, pickable] = [scene.colours[cell], scene.marks[cell], scene.pickable?.(cell)];
      const marker = PLAYERS.includes(mark) ? `, ${mark}` : "";
      element.setAttribute(
        "aria-label",
        `${NAMES[faceOf(cell)]} face, cell ${(cell % 9) + 1}: ${NAMES[colour]}${marker}`,
      );
      element.setAttribute("role", pickable ? "button" : "img");
      if (pickable) element.setAttribute("tabindex", 0);
      else element.removeAttribute("tabindex");
      fill(element, cellShapes(colour, mark));
    });
    for (const face of FACES) fill(this.#overlays[face], overlayShapes(face, scene));
  }
}

function cellElement(cell, onPick) {
  const pick = () => element.hasAttribute("tabindex") && onPick(cell);
  const element = svg("g", {
    class: "cell",
    "data-cell": cell,
    transform: `translate(${middleOf(cell).map((part) => part - 0.5)})`,
    onclick: pick,
    onkeydown: (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      pick();
    },
  });
  return element;
}
