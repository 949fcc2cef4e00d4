// Fills the result panels from a report.

import { byId, fill, h } from "../dom.js";
import { barChart } from "./bars.js";
import { SETS, percent, times } from "./figures.js";
import { ruleInWords } from "./form.js";
import { lengthCharts } from "./lengths.js";
import { spaceCharts } from "./spaces.js";

/** @typedef {import("./figures.js").Figures} Figures */

const SEATS = ["First player", "Second player", "Third player", "Fourth player"];

const results = /** @type {HTMLElement} */ (byId("results"));
const measure = /** @type {HTMLSelectElement} */ (byId("measure"));
/** @type {Record<string, [name: string, meaning: string][]>} */
const EVENTS = JSON.parse(results.dataset.events ?? "");
/** @type {import("./spaces.js").Space[]} */
const SPACES = JSON.parse(results.dataset.spaces ?? "");

/** @param {import("./figures.js").Report} report */
export function showResults({ figures: sets, first_player_change: change }) {
  results.hidden = !change;
  if (!change) return;
  fill(byId("compared"), compared(sets));
  fill(byId("verdict"), verdict(sets, change));
  fill(byId("wins"), barChart(winRows(sets)));
  fill(byId("lengths"), lengthCharts(sets));
  fill(byId("events"), barChart(eventRows(sets)));
  fill(byId("commands"), sets.map(command));

  const onBoard = measure.value in sets[0].spaces;
  /** @type {HTMLElement} */ (byId("spaces-panel")).hidden = !onBoard;
  measure.onchange = () => showSpaces(sets);
  if (onBoard) showSpaces(sets);
}

/** @param {Figures[]} sets */
function showSpaces(sets) {
  const means = sets.map((figures) => figures.spaces[measure.value]);
  fill(byId("spaces"), spaceCharts(means, SPACES));
}

/**
 * Says what the results are of, since the form may have been changed since.
 * @param {Figures[]} sets
 */
function compared(sets) {
  const [{ game, players, rules }, other] = sets;
  const differing = Object.keys(rules).filter((rule) => rules[rule] !== other.rules[rule]);
  const lines = sets.map((figures, index) => {
    const words = differing.map((rule) => ruleInWords(game, rule, figures.rules[rule])).join(" ");
    const name = [h("span", { class: "set-colour" }), h("b", {}, ` Rules ${SETS[index]}. `)];
    return h("p", { "data-set": SETS[index] }, name, words);
  });
  return [
    h("h2", {}, `The ${game} game, with ${players.length} ${[...new Set(players)].join(" and ")} players`),
    differing.length ? lines : h("p", {}, "Rules A and B are the same, so both played the same games."),
  ];
}

/**
 * @param {Figures[]} sets
 * @param {number[]} change
 */
function verdict(sets, [low, high]) {
  const [a, b] = sets.map(({ wins, games }) => percent(wins[0] / games));
  const shares = `The first player wins ${a} of games under rules A, and ${b} under rules B.`;
  if (low <= 0 && high >= 0) return `${shares} With this many games, a gap of that size could be luck.`;
  return `${shares} Going first is worth ${low > 0 ? "more" : "less"} under B, by more than luck would explain.`;
}

/** @param {Figures[]} sets */
function winRows(sets) {
  /** @type {(count: number, games: number, interval: number[]) => import("./bars.js").Bar} */
  const bar = (count, games, interval) => ({ share: count / games, text: percent(count / games), interval });
  const seats = sets[0].players.map((_, seat, players) => ({
    label: SEATS[seat],
    bars: sets.map(({ wins, games, intervals }) => bar(wins[seat], games, intervals.wins[seat])),
    mark: 1 / players.length,
  }));
  const drawn = { label: "Draw", bars: sets.map(({ draws, games, intervals }) => bar(draws, games, intervals.draws)) };
  return sets.some(({ draws }) => draws) ? [...seats, drawn] : seats;
}

/** @param {Figures[]} sets */
function eventRows(sets) {
  const most = Math.max(...sets.flatMap(({ events }) => Object.values(events).map((event) => event.per_game)));
  return EVENTS[sets[0].game].map(([name, label]) => ({
    label,
    bars: sets.map(({ events }) => {
      const { share, per_game: mean } = events[name];
      return { share: mean / most, text: `${times(mean)} (${percent(share)})` };
    }),
  }));
}

/**
 * @param {Figures} figures
 * @param {number} index
 */
function command({ game, games, players, rules, seed }, index) {
  const settings = Object.entries(rules).map(([name, value]) => `${name}=${value}`);
  const line = `companion simulate ${game} --games ${games} --players ${players} --rules ${settings} --seed ${seed}`;
  return h("p", {}, h("b", {}, `Rules ${SETS[index]}: `), h("code", {}, line));
}
