// The table page's headline when the lesson, the computer or a hint has something to say about the next move.

import { h } from "../dom.js";

/** @import { Advised, Status, View } from "./types.js" */

/**
 * @typedef {object} Commands what the buttons do
 * @property {() => unknown} hint
 * @property {() => unknown} swap
 * @property {() => unknown} reply has the computer move
 * @property {() => boolean} computerWaits
 * @property {(advised: Advised) => unknown} actOut
 * @property {(advised: Advised) => unknown} play
 */

/** @param {string} label @param {() => unknown} onclick */
export const button = (label, onclick, kind = "") => h("button", { class: `button ${kind}`, onclick }, label);

/** @param {View} view @param {Status | null} status @param {Commands} commands */
export function guidance(view, status, commands) {
  const { lesson, plan, hint, mode, position } = view;
  if (lesson) return lessonCard(view, lesson, status, commands);
  if (plan) return { title: "Make the computer's move", ...byHand(plan, status, commands) };
  if (commands.computerWaits())
    return { title: position.text, buttons: button("Let the computer move", () => commands.reply(), "primary") };
  if (view.computers_turn) return { title: "The computer is thinking…", detail: h("progress", {}) };
  if (!hint) return null;
  const swap = view.may_swap && button("Swap: take over X", commands.swap);
  const detail = [directions(hint, mode === "taps" ? 1 : undefined), h("p", {}, hint.reason)];
  return { title: position.text, detail, buttons: [swap, button("Act it out", () => commands.actOut(hint))] };
}

/**
 * @param {View} view @param {NonNullable<View["lesson"]>} lesson
 * @param {Status | null} status @param {Commands} commands
 */
function lessonCard({ plan, mode, computers_turn }, lesson, status, commands) {
  const card = { eyebrow: `Lesson · ${lesson.number} of ${lesson.of}`, title: lesson.title };
  const text = h("p", {}, lesson.text);
  const goOn = (/** @type {string} */ label) => button(label, () => commands.reply(), "primary");
  if (!plan) return { ...card, tone: "good", detail: text, buttons: goOn("Play on") };
  if (mode !== "taps") {
    const { detail, buttons } = byHand(plan, status, commands);
    return { ...card, detail: [text, detail], buttons };
  }
  if (computers_turn) return { ...card, detail: text, buttons: goOn("Let O move") };
  return { ...card, detail: [text, h("p", {}, h("strong", {}, "Tap the ringed cell, and press Play."))] };
}

/** A referee sees the move made. Without one, the players say so. */
function byHand(/** @type {Advised} */ plan, /** @type {Status | null} */ status, /** @type {Commands} */ commands) {
  const made = button("I have made it", () => commands.play(plan), status ? "quiet" : "primary");
  return { detail: directions(plan), buttons: [button("Act it out", () => commands.actOut(plan)), made] };
}

/** @param {Advised} advised @param {number} [most] sentences */
const directions = (advised, most) => h("p", {}, h("strong", {}, advised.directions.slice(0, most).join(" ")));
