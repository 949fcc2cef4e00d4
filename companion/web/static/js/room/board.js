// A board game as the room sees it.

import { token } from "../board/art.js";
import { h } from "../dom.js";

/**
 * @typedef {object} View
 * @property {{ players: { name: string, pieces: number[], pairs: unknown[] }[], chooser: ?number, winner: ?number }} position
 * @property {string[]} colours
 * @property {{ pairs: string }} rules
 * @property {string} awaits
 * @property {string} caption
 */

/** @param {{ view: View }} snapshot @returns {import("./page.js").Large} */
export function boardInLarge({ view: { position, colours, rules, awaits, caption } }) {
  const { chooser, winner } = position;
  const players = position.players.map(({ name, pieces, pairs }, seat) =>
    h(
      "div",
      { class: `contender ${seat === (winner ?? chooser) ? "active" : ""}` },
      h("p", { class: "name" }, token(colours[seat]), " ", name),
      h("p", { class: "tally" }, h("b", {}, pairs.length), h("small", {}, pieces.length ? `of ${rules.pairs}` : "conceded")),
    ),
  );
  if (winner !== null) return { players, tone: "good", headline: h("h1", {}, `${position.players[winner].name} wins!`) };
  return { players, headline: [h("h1", {}, awaits || `${position.players[chooser ?? 0].name} to move.`), h("p", {}, caption)] };
}
