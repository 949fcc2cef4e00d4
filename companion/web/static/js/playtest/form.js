// The form that says what to compare.

import { byId } from "../dom.js";
import { SETS } from "./figures.js";

export const form = /** @type {HTMLFormElement} */ (byId("plan"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * @param {string} game
 * @param {string} set
 * @returns {HTMLSelectElement[]}
 */
const ruleFields = (game, set) => [
  ...(form.querySelector(`[data-game="${game}"] [data-set="${set}"]`)?.querySelectorAll("select") ?? []),
];

/**
 * @param {string} game
 * @param {string} set
 */
const chosenRules = (game, set) =>
  Object.fromEntries(ruleFields(game, set).map(({ dataset, value }) => [dataset.rule, value]));

/**
 * A house rule as the form words it.
 * @param {string} game
 * @param {string} rule
 * @param {string} value
 */
export function ruleInWords(game, rule, value) {
  const select = ruleFields(game, SETS[0]).find(({ dataset }) => dataset.rule === rule);
  const option = [...(select?.options ?? [])].find((each) => each.value === value);
  return `${select?.dataset.title}: ${option?.text.toLowerCase()}.`;
}

export function readPlan() {
  const game = field("game").value;
  const seats = game === "board" ? Number(field("seats").value) : 2;
  return {
    game,
    players: Array.from({ length: seats }, () => field("level").value),
    rules: SETS.map((set) => chosenRules(game, set)),
    games: Number(field("games").value),
    seed: Number(field("seed").value),
    variety: game === "cube" ? Number(field("variety").value) : null,
  };
}

/**
 * Sets the form to a comparison that was begun before this page was opened.
 * @param {import("./figures.js").Report} report
 */
export function restorePlan({ figures, total, ranking }) {
  const [{ game, players, seed, variety }] = figures;
  const values = { game, seats: players.length, level: players[0], games: total / figures.length, seed };
  for (const [name, value] of Object.entries(values)) field(name).value = String(value);
  if (game === "cube") field("variety").value = String(variety);
  (ranking ? [] : figures).forEach(({ rules }, index) => {
    for (const select of ruleFields(game, SETS[index])) select.value = rules[select.dataset.rule ?? ""];
  });
  showFields();
}

function showFields() {
  const { game, players } = readPlan();
  for (const part of form.querySelectorAll("[data-game]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-game") !== game);
  }
  byId("slow")?.toggleAttribute("hidden", !(game === "cube" && players[0] === "hard"));
}

form.addEventListener("change", showFields);
addEventListener("pageshow", showFields); // by then the browser has put back what was chosen before
