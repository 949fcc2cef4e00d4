// The cube unfolded flat. It draws a scene (see art.js) and leaves the rules to its caller.

import { fill, svg } from "../dom.js";
import { PLAYERS, cellShapes, overlayShapes, redraw } from "./art.js";
import { FACES, NAMES, cellsOf, faceOf, middleOf } from "./geometry.js";

const PLACES = { W: [1, 0], O: [0, 1], G: [1, 1], R: [2, 1], B: [3, 1], Y: [1, 2] };
const PITCH = 3.3; // a face and the gap after it, in cells

export class Net {
  #cells = [];
  #overlays = {};
  #faces;
  #drawing;

  /** `onPick(cell)` is called with 0 to 53 when a cell is tapped or keyed, whether or not it is pickable. */
  constructor(element, onPick = () => {}) {
    this.#faces = FACES.map((face) => {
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
    this.#drawing = svg("svg", { class: "net", role: "group", "aria-label": "The cube, unfolded" }, this.#faces);
    fill(element, this.#drawing);
    this.zoom(null);
  }

  /** Shows one face alone, or all of them for null. */
  zoom(face) {
    const [x, y] = (PLACES[face] ?? [0, 0]).map((place) => place * PITCH);
    const size = face ? "3.4 3.5" : `${4 * PITCH + 0.1} ${3 * PITCH + 0.2}`;
    this.#drawing.setAttribute("viewBox", `${x - 0.2} ${y - 0.3} ${size}`);
    for (const group of this.#faces) group.toggleAttribute("hidden", Boolean(face) && group.dataset.face !== face);
  }

  /** Gives the keyboard's focus to a cell that can be picked, `preferred` if it can. */
  focus(preferred) {
    const isOpen = (cell) => cell?.matches(':not([hidden]) > [tabindex="0"]');
    ([this.#cells[preferred], ...this.#cells].find(isOpen) ?? this.#cells[preferred])?.focus({ preventScroll: true });
  }

  get focused() {
    return this.#cells.indexOf(document.activeElement);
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
      element.setAttribute("tabindex", pickable ? 0 : -1);
      redraw(element, cellShapes(colour, mark));
    });
    for (const face of FACES) redraw(this.#overlays[face], overlayShapes(face, scene));
  }
}

function cellElement(cell, onPick) {
  const pick = () => onPick(cell);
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
