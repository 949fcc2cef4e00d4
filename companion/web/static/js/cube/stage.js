// The solid cube beside its net, and the acting out of a turn's frames.

import { byId } from "../dom.js";
import { toast } from "../notices.js";
import { FaceStrip } from "./face-strip.js";
import { NAMES, NET_TOP, faceOf } from "./geometry.js";
import { Net } from "./net.js";
import { Solid } from "./solid.js";

const BEAT_MS = 450; // between the steps of a turn that plays by itself
const PHONE = matchMedia("(max-width: 39.99rem)"); // as in cube-pages.css

export const pause = (ms) =>
  new Promise((resume) => setTimeout(resume, matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : ms));

/** Whether a cell may take the next marker. Its `whyNot(cell)` gives the reason if it may not. */
export function openCells({ result, marks, must_play }) {
  const whyNot = (cell) => {
    if (result) return "The game is over.";
    if (must_play && faceOf(cell) !== must_play)
      return `That is the ${NAMES[faceOf(cell)]} face. The last marker landed on ${NAMES[must_play]}, so play there.`;
    return marks[cell] === "." ? null : "That cell has a marker already.";
  };
  return Object.assign((cell) => !whyNot(cell), { whyNot });
}

/** The face on which a frame's news is: a line that has just scored, or else the new marker. */
export const focusOf = (frame) =>
  faceOf(frame.lines?.find((line) => line.outcome === "scored")?.cells[0] ?? frame.cell);

/** An arrow for each of a turn's twists, on the face where the marker is as it begins. */
export const twistArrows = ({ frames }, way = 0) =>
  frames.flatMap(({ twist }, index) => (twist ? [{ twist, way, face: faceOf(frames[index - 1].cell) }] : []));

/** Acts a turn out on a solid cube, for as long as `isWanted()`. */
export async function actOut(solid, story, isWanted, way = 0) {
  solid.show({ ...story.frames[0], arrows: twistArrows(story, way).slice(0, 1) });
  solid.hold(story.face, story.top);
  for (const frame of story.frames.slice(1)) {
    await pause(BEAT_MS);
    if (!isWanted()) return;
    if (!frame.twist) solid.show(frame);
    else if (!(await solid.twist(frame.twist, frame))) return;
    solid.reveal(focusOf(frame));
  }
}

export class Stage {
  #act = 0; // counts what has been shown, so that a turn being acted out knows when it has been replaced
  #flat = null; // the scene that the net shows
  #strip;
  #face = "G"; // the one that a phone shows large
  #aim = null; // the last that a scene was about

  constructor(onPick) {
    const onTap = (cell) => {
      const pickable = this.#flat?.pickable;
      if (pickable?.(cell)) onPick(cell);
      else if (pickable?.whyNot) toast(pickable.whyNot(cell));
    };
    this.solid = new Solid(byId("solid"), onTap);
    this.net = new Net(byId("net"), onTap);
    this.#strip = new FaceStrip(byId("strip"), (face) => {
      this.#zoom(face);
      this.solid.hold(face, NET_TOP[face]);
    });
    PHONE.addEventListener("change", () => this.#flat && this.#showFlat(this.#flat));
  }

  #zoom(face) {
    this.#face = face;
    this.net.zoom(PHONE.matches ? face : null);
    this.#strip.mark(face);
  }

  #showFlat(scene) {
    const { focused } = this.net;
    const aim = scene.face ?? scene.must_play ?? faceOf(scene.cell ?? -1);
    this.#flat = scene;
    this.net.show(scene);
    if (PHONE.matches) this.#strip.show(scene);
    // A face that the players have chosen stays until the scene is about something else.
    this.#zoom(aim && aim + scene.marks !== this.#aim ? aim : this.#face);
    this.#aim = aim + scene.marks;
    if (focused >= 0) this.net.focus(focused);
  }

  show(scene) {
    this.#act++;
    this.solid.show(scene);
    this.#showFlat(scene);
  }

  /** Changes the net, and leaves the solid cube as it is. */
  showOnNet(scene) {
    this.#showFlat(scene);
  }

  /** Shows a scene that one twist leads to. Resolves to whether it is still on show. */
  twist(twist, scene) {
    this.#act++;
    this.#showFlat(scene);
    return this.solid.twist(twist, scene);
  }

  /** The solid cube acts the turn out, and ends on `scene`. */
  async actOut(story, scene) {
    const act = ++this.#act;
    this.#showFlat(scene);
    await actOut(this.solid, story, () => act === this.#act);
    await pause(BEAT_MS);
    if (act === this.#act) this.show(scene);
  }

  /** The solid cube acts the turn out. The net stays untwisted, with arrows, so that another cell can be picked. */
  preview(story, way, pickable) {
    const act = ++this.#act;
    this.#showFlat({ ...story.frames[0], arrows: twistArrows(story, way), pickable });
    return actOut(this.solid, story, () => act === this.#act, way);
  }
}
