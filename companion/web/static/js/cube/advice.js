// The search's word on a review: marks in the move list, and the better move.

import { get } from "../api.js";
import { h } from "../dom.js";
import { notation } from "./log.js";
import { exploring } from "./picker.js";

const TONES = { "gave-game": "danger", "missed-win": "danger", "gave-face": "warning", "missed-face": "warning" };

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

/** Once the game has changed, a step may name another position. */
export const forgetAdvice = () => answers.clear();

export const toneOf = ({ mistake }) => TONES[mistake] ?? "plain";

export const mistakeBadge = (verdict) =>
  verdict.mistake && h("span", { class: `badge mistake ${toneOf(verdict)}` }, verdict.label);

/** `onShow(story)` is asked to show the search's move, and `onRetry()`, if given, to play on from before the turn. */
export function adviceNote(advice, { judged, onShow, onRetry }) {
  const { best, best_words, depth, outlook, mistake, text } = advice;
  const button = (label, onclick, look = "") => h("button", { class: `button ${look}`, onclick }, label);
  const depthNote = h("p", { class: "muted small" }, `With best play, ${outlook}. Searched ${depth} ${depth === 1 ? "turn" : "turns"} ahead.`);
  if (!judged)
    return [
      h("p", {}, `The best move is ${best_words}. `, h("b", { class: "move" }, notation(best.move))),
      h("div", { class: "row" }, button("Play the best move", () => onShow(best))),
      depthNote,
    ];
  if (!mistake) return [h("p", {}, text), depthNote];
  return [
    h("p", {}, mistakeBadge(advice), " ", text),
    h(
      "div",
      { class: "row" },
      onRetry && button("Try again", onRetry, "primary"),
      button("Better move", () => onShow(best)),
    ),
  ];
}
