// Bar charts in plain HTML, so that their words stay readable at any width.

import { h } from "../dom.js";
import { SETS } from "./figures.js";

/**
 * @typedef {{ share: number, text: string, interval?: number[] }} Bar Its share of the track, from 0 to 1.
 * @typedef {{ label: string, bars: Bar[], mark?: number, change?: Node }} Row A bar for each set of rules, and a line to judge by.
 */

/** @param {Row[]} rows */
export function barChart(rows) {
  const pairs = rows.map(({ label, bars, mark, change }) =>
    h(
      "div",
      {},
      h("dt", {}, label, " ", change),
      bars.map((bar, index) => barOf(SETS[index], bar, mark)),
    ),
  );
  return h("dl", { class: "bars" }, pairs);
}

/**
 * @param {string} set
 * @param {Bar} bar
 * @param {number} [mark]
 */
function barOf(set, { share, text, interval }, mark) {
  const parts = [
    span("filled", 0, share),
    interval && span("interval", interval[0], interval[1]),
    mark === undefined ? null : span("level-line", mark, mark),
  ];
  return h("dd", { "data-set": set }, h("b", {}, set), h("span", { class: "bar-track" }, parts), h("span", {}, text));
}

/**
 * @param {string} kind
 * @param {number} from
 * @param {number} to
 */
const span = (kind, from, to) => h("span", { class: kind, style: { "--from": from, "--to": to } });
