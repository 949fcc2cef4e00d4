// The solid cube beside its net, and the acting out of a turn's frames.

import { byId } from "../dom.js";
import { faceOf } from "./geometry.js";
import { Net } from "./net.js";
import { Solid } from "./solid.js";

const BEAT_MS = 450; // between the steps of a turn that plays by itself

export const pause = (ms) =>
  new Promise((resume) => setTimeout(resume, matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : ms));

/** Whether a cell may take the next marker. */
export const openCells = (position) => (cell) =>
  !position.result && position.marks[cell] === "." && faceOf(cell) === (position.must_play ?? faceOf(cell));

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

  constructor(onPick) {
    this.solid = new Solid(byId("solid"), onPick);
    this.net = new Net(byId("net"), onPick);
  }

  show(scene) {
    this.#act++;
    this.solid.show(scene);
    this.net.show(scene);
  }

  /** Shows a scene that one twist leads to. Resolves to whether it is still on show. */
  twist(twist, scene) {
    this.#act++;
    this.net.show(scene);
    return this.solid.twist(twist, scene);
  }

  /** The solid cube acts the turn out, and ends on `scene`. */
  async actOut(story, scene) {
    const act = ++this.#act;
    await actOut(this.solid, story, () => act === this.#act);
    if (act === this.#act) this.show(scene);
  }

  /** The solid cube acts the turn out. The net stays untwisted, with arrows, so that another cell can be picked. */
  preview(story, way, pickable) {
    const act = ++this.#act;
    this.net.show({ ...story.frames[0], arrows: twistArrows(story, way), pickable });
    return actOut(this.solid, story, () => act === this.#act, way);
  }
}
