// The shapes that /api/playtest returns, and how their numbers are written.

/**
 * What one set of rules came to. It is what `companion simulate --json` prints.
 * @typedef {object} Figures
 * @property {string} game
 * @property {string[]} players
 * @property {Record<string, string>} rules
 * @property {number} games
 * @property {number} seed
 * @property {number} variety
 * @property {Record<string, { games: number, first_wins: number, interval: number[] }>} openings
 * @property {number[]} wins
 * @property {number} draws
 * @property {number} turns_median
 * @property {{ wins: number[][], draws: number[], turns_median: number[] }} intervals
 * @property {[turns: number, games: number][]} lengths
 * @property {Record<string, { per_game: number, share: number }>} events
 * @property {Record<string, number[]>} spaces
 */

/**
 * @typedef {object} Report
 * @property {"idle" | "running" | "finished" | "stopped" | "failed"} state
 * @property {string | null} error
 * @property {number} played
 * @property {number} total
 * @property {Figures[]} figures Those of A and B, once each has played a game.
 * @property {{ topic: string, real: boolean, text: string }[]} [verdicts]
 * @property {string[]} [notes]
 * @property {Changes} [changes]
 * @property {Ranked[]} [ranking] In place of the three before, when every house rule is tried.
 */

/** @typedef {[change: number, low: number, high: number]} Change B's figure less A's */
/** @typedef {Record<string, Change>} Named */
/** @typedef {{ wins: Change[], draws: Change, turns_mean: Change, events: Named, openings: Named }} Changes */
/** @typedef {{ a: number, b: number, low: number, high: number, real: boolean }} Measure */
/** @typedef {{ rules: Record<string, string>, measures: Record<string, Measure>, unused: string | null }} Ranked */

export const SETS = ["A", "B"];

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {number} count */
export const whole = (count) => count.toLocaleString("en");

/** @param {number} mean */
export const times = (mean) => (mean > 0 && mean < 0.005 ? "<0.01" : mean.toFixed(mean < 10 ? 2 : 1));

/** @param {Change} change @param {number} digits @param {number} scale 100 gives a share's in points */
export function difference(change, digits, scale = 1) {
  const [middle, low, high] = change.map((each) => `${each < 0 ? "−" : "+"}${Math.abs(scale * each).toFixed(digits)}`);
  return `${middle} (${low} to ${high})`;
}

/** @param {Change} change */
export const isReal = ([, low, high]) => low > 0 || high < 0;
