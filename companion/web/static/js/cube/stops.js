// The stops of a review: the opening, each step of each turn that stands, and every other entry of the log.

import { faceOf } from "./geometry.js";
import { focusOf, twistArrows } from "./stage.js";

const STEP_NAMES = { place: "placement", twist: "twist", score: "scoring" };
const TITLES = {
  move: "A turn taken back",
  open: "An opening taken back",
  accept: "Accepted as it is",
  undo: "Undo",
  redo: "Redo",
  withdrawn: "A ruling withdrawn",
  fault: "A fault",
  repaired: "Repaired",
  rescan: "Rescan",
  concede: "Conceded",
  swap: "A swap",
  hint: "A hint",
  plan: "The computer's choice",
  lost: "Track lost",
  found: "Found again",
};

/**
 * A stop has the stepper's `id`, `row` and `label`, a `scene`, its `text` and its `entry` of the log. One at which a
 * move can be tried also has that `position`, and the `step` by which the server knows it.
 */
export function stopsOf({ opening, log, start }) {
  const opened = log.find((entry) => entry.type === "open" && entry.step);
  const first = { id: "turn-0", label: "The opening", text: opening.text, scene: opening, entry: opened, face: "G" };
  const stops = [start ? { ...first, position: opening, step: opened?.step ?? 0 } : first];
  for (const entry of log) {
    if (entry.story && entry.step) stops.push(...turnStops(entry));
    else if (entry !== opened && entry.type !== "details") stops.push(entryStop(entry));
  }
  return stops;
}

function turnStops(entry) {
  const { story, turn, position, step } = entry;
  const row = `turn-${turn}`;
  const arrows = twistArrows(story);
  const last = story.frames.length - 1;
  return story.frames.map((frame, index) => {
    const coming = story.frames[index + 1]?.twist;
    const scene = { ...frame, arrows: arrows.filter(({ twist }) => twist === coming) };
    const stop = { id: `${row}-${index + 1}`, row, entry, scene, text: frame.text, face: focusOf(frame) };
    stop.label = `Turn ${turn}: ${STEP_NAMES[frame.step]}`;
    if (index === 0) return { ...stop, face: faceOf(frame.cell), top: story.top };
    return index === last
      ? { ...stop, id: row, scene: { ...scene, must_play: position.must_play }, position, step }
      : stop;
  });
}

function entryStop(entry) {
  const { revision, type, text, position, step } = entry;
  const stop = { id: `entry-${revision}`, label: TITLES[type] ?? "A note", text, scene: { ...position, ...entry.ruling?.seen }, entry };
  return step ? { ...stop, position, step } : stop;
}
