// Fills the result panels from a report.

import { byId, fill, h } from "../dom.js";
import { barChart } from "./bars.js";
import { SETS, difference, isReal, percent, times, whole } from "./figures.js";
import { ruleInWords } from "./form.js";
import { lengthCharts } from "./lengths.js";
import { spaceCharts } from "./spaces.js";

/** @import { Change, Changes, Figures } from "./figures.js" */

const SEATS = ["First player", "Second player", "Third player", "Fourth player"];

const results = /** @type {HTMLElement} */ (byId("results"));
const measure = /** @type {HTMLSelectElement} */ (byId("measure"));
/** @type {Record<string, [name: string, meaning: string][]>} */
const EVENTS = JSON.parse(results.dataset.events ?? "");
/** @type {Record<string, [name: string, meaning: string][]>} */
const OPENINGS = JSON.parse(results.dataset.openings ?? "");
/** @type {import("./spaces.js").Space[]} */
const SPACES = JSON.parse(results.dataset.spaces ?? "");

/** @param {import("./figures.js").Report} report */
export function showResults({ figures: sets, verdicts = [], notes = [], changes }) {
  results.hidden = !changes;
  if (!changes) return;
  fill(byId("compared"), compared(sets));
  fill(byId("verdict"), verdicts.map(verdict));
  fill(
    byId("notes"),
    notes.map((note) => h("li", {}, note)),
  );
  fill(byId("wins"), barChart(winRows(sets, changes)));
  fill(byId("openings"), barChart(openingRows(sets, changes)));
  fill(byId("length-change"), "The mean under B less that under A, in turns: ", changeOf(changes.turns_mean, 1));
  fill(byId("lengths"), lengthCharts(sets));
  fill(byId("events"), barChart(eventRows(sets, changes)));
  fill(byId("commands"), command(sets));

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

/** @param {{ topic: string, real: boolean, text: string }} found */
function verdict({ topic, real, text }) {
  const mark = h("span", { class: `badge ${real ? "good" : ""}` }, real ? "Real" : "Within luck");
  return [h("dt", {}, h("b", {}, topic), " ", mark), h("dd", {}, text)];
}

/** @param {Change | undefined} change @param {number} digits @param {number} [scale] */
const changeOf = (change, digits, scale) =>
  change && h("small", { class: isReal(change) ? "real" : "muted" }, difference(change, digits, scale));

/** @param {Figures[]} sets @param {Changes} changes */
function winRows(sets, changes) {
  /** @type {(count: number, games: number, interval: number[]) => import("./bars.js").Bar} */
  const bar = (count, games, interval) => ({ share: count / games, text: percent(count / games), interval });
  const seats = sets[0].players.map((_, seat, players) => ({
    label: SEATS[seat],
    bars: sets.map(({ wins, games, intervals }) => bar(wins[seat], games, intervals.wins[seat])),
    mark: 1 / players.length,
    change: changeOf(changes.wins[seat], 1, 100),
  }));
  const drawn = { label: "Draw", bars: sets.map(({ draws, games, intervals }) => bar(draws, games, intervals.draws)) };
  return sets.some(({ draws }) => draws) ? [...seats, { ...drawn, change: changeOf(changes.draws, 1, 100) }] : seats;
}

/** @param {Figures[]} sets @param {Changes} changes */
function eventRows(sets, changes) {
  const most = Math.max(...sets.flatMap(({ events }) => Object.values(events).map((event) => event.per_game)));
  return EVENTS[sets[0].game].map(([name, label]) => ({
    label,
    change: changeOf(changes.events[name], 2),
    bars: sets.map(({ events }) => {
      const { share, per_game: mean } = events[name];
      return { share: mean / most, text: `${times(mean)} (${percent(share)})` };
    }),
  }));
}

/** @param {Figures[]} sets @param {Changes} changes */
function openingRows(sets, changes) {
  const played = OPENINGS[sets[0].game].filter(([name]) => sets.some(({ openings }) => name in openings));
  return played.map(([name, label]) => ({
    label,
    bars: sets.map(({ openings: { [name]: found } }) => {
      if (!found) return { share: 0, text: "never played" };
      const share = found.first_wins / found.games;
      return { share, text: `${percent(share)} of ${whole(found.games)}`, interval: found.interval };
    }),
    mark: 1 / sets[0].players.length,
    change: changeOf(changes.openings[name], 1, 100),
  }));
}

/** @param {Figures[]} sets */
function command(sets) {
  const [{ game, games, players, seed, variety }] = sets;
  const [a, b] = sets.map(({ rules }) => Object.entries(rules).map(([name, value]) => `${name}=${value}`));
  const how = `--games ${games} --players ${players} --variety ${variety} --seed ${seed}`;
  return h("p", {}, h("code", {}, `companion simulate ${game} ${how} --rules ${a} --against ${b}`));
}
