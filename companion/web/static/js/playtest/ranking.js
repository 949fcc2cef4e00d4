// The table of every house rule against the default.

import { byId, fill, h } from "../dom.js";
import { difference, percent, whole } from "./figures.js";
import { ruleInWords } from "./form.js";

/** @type {[measure: string, title: string, digits: number | null][]} A share has no digits of its own. */
const COLUMNS = [
  ["first_player", "First player wins", null],
  ["turns", "Turns", 1],
  ["stronger_player", "Stronger player wins", null],
  ["lead_changes", "Lead changes", 2],
  ["loser_progress", "Loser gets to", null],
];

/** @param {import("./figures.js").Report} report */
export function showRanking({ ranking, figures }) {
  /** @type {HTMLElement} */ (byId("ranked")).hidden = !ranking;
  if (!ranking) return;
  const [{ game, games, players }] = figures;
  const rows = ranking.map(({ rules, measures, unused }) => {
    const [rule] = Object.entries(rules);
    const cells = COLUMNS.map(([name, , digits]) => {
      const { a, b, low, high, real } = measures[name];
      const change = rule && h("small", {}, difference([b - a, low, high], digits ?? 0, digits ? 1 : 100));
      return h("td", { class: real && "real" }, digits ? b.toFixed(digits) : percent(b), change);
    });
    const title = rule ? ruleInWords(game, ...rule) : "The default rules";
    return h("tr", {}, h("th", { scope: "row" }, title, unused && h("small", {}, `These players ${unused}.`)), cells);
  });
  const heads = ["Rule", ...COLUMNS.map(([, title]) => title)].map((title) => h("th", { scope: "col" }, title));
  fill(byId("ranking-title"), `Every house rule of the ${game} game, in ${whole(games)} games of ${players[0]} players`);
  fill(byId("ranking"), h("table", { class: "ranking" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows)));
}
