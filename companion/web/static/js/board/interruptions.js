// What the turn panel says above the turn itself: a request to undo, a lesson, or a computer that is holding back.

import { h } from "../dom.js";
import { isComputersTurn } from "./game.js";

/** @import { BoardGame } from "./game.js" */
/** @import { Snapshot } from "./types.js" */

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const button = (label, onclick) => h("button", { class: "button", onclick }, label);

/**
 * @param {Snapshot} snapshot
 * @param {BoardGame} game
 */
export function undoRequest({ seat, can_undo: mayAgree, view: { undo_request: request } }, game) {
  if (!request) return null;
  const isOwn = request.seat === seat && !mayAgree;
  const others = request.seat === null ? "The host" : "Another player or the host";
  return h(
    "div",
    { class: "notice warning stack", id: "undo-request" },
    h("p", {}, h("b", {}, isOwn ? "You have asked to undo: " : `Undo this for ${request.name}? `), request.text),
    h("p", { class: "small" }, mayAgree ? "The log will keep what was seen." : `${others} must agree.`),
    h(
      "div",
      { class: "row" },
      mayAgree && button("Agree", () => game.undo()),
      button(isOwn ? "Never mind" : "Let it stand", () => game.declineUndo()),
    ),
  );
}

/**
 * @param {Snapshot} snapshot
 * @param {BoardGame} game
 */
export function computerWaiting(snapshot, game) {
  if (!isComputersTurn(snapshot) || !snapshot.view.rewound || snapshot.view.lesson) return null;
  return h(
    "div",
    { class: "notice row spread" },
    "The computer waits while you undo.",
    button("Let it play", () => game.playComputer()),
  );
}

/**
 * @param {Snapshot} snapshot
 * @param {BoardGame} game
 */
export function lessonCard(snapshot, game) {
  const { lesson } = snapshot.view;
  if (!lesson) return null;
  const goOn = h("button", { class: "button primary", onclick: () => game.playComputer() }, lesson.line ? "Go on" : "Play on");
  return h(
    "div",
    { class: "notice good stack lesson", id: "lesson" },
    h("p", {}, h("b", {}, lesson.title), h("span", { class: "small" }, ` · ${lesson.number} of ${lesson.of}`)),
    h("p", {}, lesson.text),
    isComputersTurn(snapshot) && h("div", { class: "row" }, goOn),
  );
}

/** Leaves only the choice that the lesson asks for. @param {HTMLElement} panel @param {string} line of a record */
export function keepToScript(panel, line) {
  for (const each of panel.querySelectorAll("button")) {
    const { line: split, outcome, rank, key } = each.dataset;
    const isAsked = (split ?? outcome) === line || (rank && line.endsWith(` ${rank}`));
    if (isAsked) each.classList.add("primary");
    else if (key !== "r" && !each.closest("#lesson")) each.disabled = true;
  }
}
