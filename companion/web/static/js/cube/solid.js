// The cube in three dimensions, out of CSS transforms: a cell is 1em wide. It can be dragged round.

import { fill, h, svg } from "../dom.js";
import { cellShapes, overlayShapes, redraw } from "./art.js";
import { FACES, NORMALS, axesOf, depthOf, dot, faceOf, isTurned, neighbours, pieceOf, scaled } from "./geometry.js";

const TILT = new DOMMatrix().rotateAxisAngle(1, 0, 0, -25).rotateAxisAngle(0, 1, 0, -28);
const TWIST_MS = 450;
const TURN_MS = 350;
const DRAG_PX = 6; // a pointer that moves less has tapped
const DEGREES_PER_PX = 0.55;
const IN_VIEW = 0.3; // the cosine to the line of sight beyond which a face can be read
const KEY_DRAGS = { ArrowLeft: [-40, 0], ArrowRight: [40, 0], ArrowUp: [0, -40], ArrowDown: [0, 40] };

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Solid {
  #orientation = TILT;
  #body = h("div", { class: "body" });
  #tiles = Array.from({ length: 54 }, (_, cell) => tile(cell));
  #overlays = FACES.map((face) => plane("overlay", face, scaled(NORMALS[face], 1.52), 3));
  #twisting = null; // ends the twist under way

  constructor(element, onPick = () => {}) {
    const label = "The cube in three dimensions. Drag it, or turn it with Shift and the arrow keys.";
    const view = h("div", { class: "solid", role: "img", "aria-label": label, tabindex: 0 }, this.#body);
    fill(this.#body, this.#tiles, this.#overlays);
    fill(element, h("div", { class: "solid-room" }, view));
    this.#orient(TILT);
    this.#listen(view, onPick);
  }

  show(scene) {
    this.#twisting?.();
    this.#tiles.forEach((element, cell) => {
      element.classList.toggle("pickable", Boolean(scene.pickable?.(cell)));
      redraw(element.firstChild, cellShapes(scene.colours[cell], scene.marks[cell]));
    });
    FACES.forEach((face, index) => redraw(this.#overlays[index].firstChild, overlayShapes(face, scene)));
  }

  /** Turns a layer of what is shown, and then shows `scene`. Resolves to false if something else was shown first. */
  async twist(twist, scene) {
    this.#twisting?.();
    const [axis, degrees] = [NORMALS[twist.face], twist.clockwise ? 90 : -90];
    const turned = this.#tiles.filter((_, cell) => isTurned(cell, twist));
    const [fixedCuts, layer] = [cuts(twist), h("div", { class: "layer" }, turned, cuts(twist))];
    this.#body.append(layer, ...fixedCuts);
    const transform = [0, degrees].map((angle) => `rotate3d(${axis},${angle}deg)`);
    const animation = layer.animate({ transform }, { duration: isStill() ? 0 : TWIST_MS, easing: "ease-in-out" });
    const end = () => {
      this.#twisting = null;
      animation.cancel();
      this.#body.append(...turned);
      for (const part of [layer, ...fixedCuts]) part.remove();
      // A scene keeps the centres in place, so when a middle layer has carried them off, the whole cube follows.
      if (twist.middle) this.#orient(this.#orientation.rotateAxisAngle(...axis, degrees));
      this.show(scene);
    };
    this.#twisting = end;
    await animation.finished.catch(() => {});
    if (this.#twisting !== end) return false;
    end();
    return true;
  }

  /** Turns `face` to the front, with `top` above it, or else by the shortest way. */
  hold(face, top) {
    const ways = (top ? [top] : neighbours(face)).map((each) => held(face, each));
    const likeness = (matrix) => trace(matrix.inverse().multiply(this.#orientation));
    this.#body.dataset.held = face + (top ?? "");
    this.#orient(ways.sort((a, b) => likeness(b) - likeness(a))[0], isStill() ? 0 : TURN_MS);
  }

  /** Turns the cube only if the face cannot be seen. */
  reveal(face) {
    const { m13, m23, m33 } = this.#orientation;
    if (dot([m13, m23, m33], NORMALS[face]) < IN_VIEW) this.hold(face);
  }

  #orient(matrix, duration = 0) {
    const from = duration && getComputedStyle(this.#body).transform;
    for (const animation of this.#body.getAnimations()) animation.cancel();
    this.#orientation = matrix;
    this.#body.style.transform = matrix.toString();
    if (duration) this.#body.animate({ transform: [from, matrix.toString()] }, { duration, easing: "ease-out" });
  }

  #drag(dx, dy) {
    const degrees = Math.hypot(dx, dy) * DEGREES_PER_PX;
    if (degrees) this.#orient(new DOMMatrix().rotateAxisAngle(-dy, dx, 0, degrees).multiply(this.#orientation));
  }

  #listen(view, onPick) {
    let grip = null;
    view.addEventListener("pointerdown", ({ clientX, clientY }) => (grip = { clientX, clientY, dragged: false }));
    view.addEventListener("pointermove", ({ clientX, clientY, pointerId, buttons }) => {
      if (!grip || !buttons) return;
      const [dx, dy] = [clientX - grip.clientX, clientY - grip.clientY];
      if (!grip.dragged && Math.hypot(dx, dy) < DRAG_PX) return;
      view.setPointerCapture(pointerId);
      grip = { clientX, clientY, dragged: true };
      this.#drag(dx, dy);
    });
    view.addEventListener("click", ({ target }) => {
      const picked = !grip?.dragged && target.closest(".tile");
      if (picked) onPick(this.#tiles.indexOf(picked));
    });
    view.addEventListener("keydown", (event) => {
      if (!event.shiftKey || !(event.key in KEY_DRAGS)) return;
      event.preventDefault();
      this.#drag(...KEY_DRAGS[event.key]);
    });
  }
}

const trace = ({ m11, m22, m33 }) => m11 + m22 + m33;

/** Carries the screen's axes onto a face's. */
function facing(face, top) {
  const { right, down, out } = axesOf(face, top);
  return new DOMMatrix([...right, 0, ...down, 0, ...out, 0, 0, 0, 0, 1]);
}

const held = (face, top) => TILT.multiply(facing(face, top).inverse());

/** A square of `size` cells that lies like `face`, with its middle at `place`. */
function plane(kind, face, place, size) {
  const transform = `translate3d(${place.map((part) => `${part}em`)}) ${facing(face)}`;
  const style = { transform, "--size": `${size}em` };
  return h("div", { class: `plane ${kind}`, style }, svg("svg", { viewBox: `0 0 ${size} ${size}` }));
}

function tile(cell) {
  const place = pieceOf(cell).map((part, axis) => part + NORMALS[faceOf(cell)][axis] / 2);
  return plane("tile", faceOf(cell), place, 1);
}

/** The plastic that shows where a turning layer parts from the rest. */
function cuts(twist) {
  const depths = [depthOf(twist) - 0.5, depthOf(twist) + 0.5].filter((depth) => depth < 1);
  return depths.map((depth) => plane("cut", twist.face, scaled(NORMALS[twist.face], depth), 2.96));
}
