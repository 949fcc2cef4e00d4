// What the table page draws: the position, what the referee sees in its place, or the move that is asked for.

import { WAY_LETTERS } from "./art.js";
import { faceOf } from "./geometry.js";
import { focusOf, twistArrows } from "./stage.js";

/** @import { Advised, ByLetter, Line, Status, View } from "./types.js" */

/**
 * @typedef {object} Scene as art.js describes it, with the `face` to turn to and perhaps its `top`
 * @property {string} colours
 * @property {string} marks
 * @property {ByLetter} [won]
 * @property {string | null} [must_play]
 * @property {number | null} [cell]
 * @property {Line[]} [lines]
 * @property {object[]} [arrows]
 * @property {string | null} [face]
 * @property {string} [top]
 */

/** @param {View} view @param {Status | null} status @returns {Scene} */
export function sceneOf(view, status) {
  const { position, start } = view;
  const seen = status && { colours: status.colours, marks: status.marks, won: position.won };
  if (seen && ["opening", "asking"].includes(status.phase)) return { ...seen, must_play: status.show };
  if (seen && ["fault", "undoing"].includes(status.phase)) return { ...seen, ...nextRepair(status) };
  if (seen && status.phase === "twisting") return { ...seen, ...dueTwists(view, status) };
  if (!start) return { colours: "?".repeat(54), marks: position.marks };
  const advised = advisedMove(view);
  return { ...position, ...(advised ? pointingAt(advised) : afterTheTurn(view)) };
}

/** The move for the players to make, if they have been given one. On the screen the computer makes its own. */
export const advisedMove = (/** @type {View} */ view) =>
  view.mode === "taps" && view.computers_turn ? null : (view.plan ?? view.hint);

/** @param {Status} status */
function nextRepair({ repair: [step] }) {
  if (!step) return {};
  return step.twist
    ? { arrows: [{ twist: step.twist }], face: step.twist.face }
    : { cell: step.cell, face: faceOf(step.cell) };
}

/** @param {View} view @param {Status} status */
function dueTwists({ position }, { colours, marks, due }) {
  // Until the first twist, the new marker is the only difference from the position.
  const cell = colours === position.colours ? [...marks].findIndex((mark, at) => mark !== position.marks[at]) : -1;
  const face = faceOf(cell);
  const arrows = due.map(([twist], way) => ({ twist, way, face, letter: due.length > 1 && WAY_LETTERS[way] }));
  return { cell, arrows, face };
}

/** @param {Advised} advised */
const pointingAt = ({ story }) => ({
  cell: story.frames[0].cell,
  arrows: twistArrows(story).slice(0, 1),
  face: story.face,
  top: story.top,
});

/** Lines that did not score are clutter, except in the lesson about them. @param {View} view */
function afterTheTurn({ last, position, lesson }) {
  const frame = last?.frames.at(-1);
  if (!frame) return {};
  const lines = frame.lines?.filter((line) => lesson || line.outcome === "scored");
  const shown = lesson && lines?.length ? faceOf(lines[0].cells[0]) : null;
  return { cell: frame.cell, lines, face: position.result ? focusOf(frame) : shown };
}
