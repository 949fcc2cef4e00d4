// The shapes that /api/playtest returns, and how their numbers are written.

/**
 * What one set of rules came to. It is what `companion simulate --json` prints.
 * @typedef {object} Figures
 * @property {string} game
 * @property {string[]} players
 * @property {Record<string, string>} rules
 * @property {number} games
 * @property {number} seed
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
 * @property {number[] | null} first_player_change The interval for B's share of first-player wins, less A's.
 */

export const SETS = ["A", "B"];

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {number} count */
export const whole = (count) => count.toLocaleString("en");

/** @param {number} mean */
export const times = (mean) => (mean > 0 && mean < 0.005 ? "<0.01" : mean.toFixed(mean < 10 ? 2 : 1));
