// The set-up form outlives a visit to the rules. The names of the spaces are kept for later games too.

import { byId } from "../dom.js";
import { keep, kept } from "../kept.js";

/** @typedef {{ players: object[], first: number }} Seating */

const DRAFT = "board-draft";
const EDITION = "board-spaces";

const form = /** @type {HTMLFormElement} */ (byId("setup"));
const spaceInputs = [...form.querySelectorAll("input")].filter((input) => "space" in input.dataset);
let isStarted = false;

/** The value of each group of radio buttons. */
export const choices = () => Object.fromEntries(new FormData(form));

/** The names that were typed, by the space's number. */
export const spaceNames = () =>
  Object.fromEntries(spaceInputs.filter(({ value }) => value.trim()).map(({ dataset, value }) => [dataset.space, value]));

/**
 * Fills in the form as it was left.
 * @returns {Seating | null}
 */
export function restoreDraft() {
  const names = kept("localStorage", EDITION) ?? {};
  for (const input of spaceInputs) input.value = names[input.dataset.space ?? ""] ?? "";
  const draft = kept("sessionStorage", DRAFT);
  for (const [name, value] of Object.entries(draft?.choices ?? {}))
    /** @type {RadioNodeList} */ (form.elements.namedItem(name)).value = value;
  return draft;
}

/** @param {() => Seating} seating */
export function keepDraft(seating) {
  addEventListener("pagehide", () => {
    keep("localStorage", EDITION, spaceNames());
    keep("sessionStorage", DRAFT, isStarted ? null : { ...seating(), choices: choices() });
  });
}

export function forgetDraft() {
  isStarted = true;
}
