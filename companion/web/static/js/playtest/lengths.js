// How long games last: a histogram for each set of rules, on shared scales.

import { h } from "../dom.js";
import { SETS, percent } from "./figures.js";

const MAX_COLUMNS = 30;
const MAX_TICKS = 7;
const ROUND_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];

/**
 * The smallest round step that covers a span in so many steps.
 * @param {number} span
 * @param {number} steps
 */
const roundStep = (span, steps) => ROUND_STEPS.find((step) => step * steps >= span) ?? Math.ceil(span / steps);

/** @param {import("./figures.js").Figures[]} sets */
export function lengthCharts(sets) {
  const lengths = sets.flatMap((figures) => figures.lengths.map(([turns]) => turns));
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const width = roundStep(longest - shortest, MAX_COLUMNS);
  const first = Math.floor(shortest / width) * width;
  const starts = Array.from({ length: Math.floor((longest - first) / width) + 1 }, (_, index) => first + index * width);
  const tickEvery = width * Math.ceil(starts.length / MAX_TICKS);

  const shares = sets.map((figures) => {
    const columns = starts.map(() => 0);
    for (const [turns, games] of figures.lengths) columns[Math.floor((turns - first) / width)] += games / figures.games;
    return columns;
  });
  const tallest = Math.max(...shares.flat());

  return sets.map((figures, index) => {
    const columns = starts.map((start, column) => {
      const share = shares[index][column];
      const title = `${width === 1 ? start : `${start} to ${start + width - 1}`} turns: ${percent(share)} of games`;
      const tick = start % tickEvery === 0 && h("span", { style: { "--at": 0.5 / width } }, start);
      return h("div", { title, style: { "--height": share / tallest } }, tick);
    });
    const [low, high] = figures.intervals.turns_median;
    const caption = `median ${figures.turns_median} turns${low === high ? "" : ` (${low} to ${high})`}`;
    return h(
      "figure",
      { "data-set": SETS[index] },
      h("figcaption", {}, h("b", {}, `Rules ${SETS[index]}: `), caption),
      h("div", { class: "histogram", role: "img", "aria-label": "Games by their number of turns" }, columns),
    );
  });
}
