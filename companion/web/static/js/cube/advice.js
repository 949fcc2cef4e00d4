// The search's word on a review: marks in the move list, and the better move.

import { get } from "../api.js";
import { h } from "../dom.js";
import { exploring } from "./picker.js";

const MISTAKES = {
  "missed-win": ["danger", "Missed a forced win"],
  "gave-game": ["danger", "Gave the game away"],
  "gave-face": ["warning", "Gave a face away"],
  "missed-face": ["", "Missed a face"],
};

const answers = new Map();

/** Resolves to the advice for the player to move at `place`, judging `played` if it is given. */
export function adviceAt(place, played) {
  const address = exploring("advice", place, played ? { played } : {});
  if (!answers.has(address)) {
    const answer = get(address).then(({ advice }) => advice);
    answers.set(address, answer);
    answer.catch(() => answers.delete(address));
  }
  return answers.get(address);
}

export const adviceOn = (entry) => adviceAt({ step: entry.step - 1 }, entry.move);

export function mistakeBadge({ mistake }) {
  const [tone, label] = MISTAKES[mistake] ?? [];
  return label ? h("span", { class: `badge mistake ${tone}` }, label) : null;
}

/** `onShow(story)` is asked to show the search's move. */
export function adviceNote(advice, { judged, onShow }) {
  const { best, reply, depth, outlook, mistake } = advice;
  const depthNote = h("p", { class: "muted small" }, `Searched ${depth} turns ahead. With best play, ${outlook}.`);
  if (judged && !mistake) return [h("p", {}, "The search finds nothing better."), depthNote];
  const show = h(
    "button",
    { class: "button", onclick: () => onShow(best) },
    `${judged ? "Better" : "Best"}: ${best.move}`,
  );
  return [
    h("div", { class: "row" }, mistakeBadge(advice), reply && h("span", {}, `It allows ${reply}.`), show),
    depthNote,
  ];
}
