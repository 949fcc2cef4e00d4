// What a review says of the whole game: its result, its turns in words, the graph, the marks and the turning point.

import { get } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { gameId } from "../live-game.js";
import { mistakeBadge } from "./advice.js";
import { Graph } from "./graph.js";
import { logRow, spoils } from "./log.js";
import { NAMES } from "./scheme.js";

const RETRY_MS = 2000;

/** @typedef {import("./graph.js").Verdict} Verdict */
/** @typedef {{ revision: number, pending: number, turns: Verdict[], turning_point: ?Verdict }} Analysis */

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));

export class Overview {
  #review;
  #graph;
  #isClosed = false;

  /**
   * @param {any} review as the server gives it
   * @param {any[]} stops as `stopsOf` gives them
   */
  constructor(review, stops) {
    this.#review = review;
    const { result, text, turns } = stops.findLast((stop) => stop.position)?.position ?? review.opening;
    fill(element("result"), result ? text : `Unfinished after ${turns} ${turns === 1 ? "turn" : "turns"}.`);
    fill(element("turning-point"));
    fill(element("notation"), notationHelp());
    const rows = stops.filter(({ id, row = id }) => id === row);
    fill(
      element("log"),
      rows.map((stop) => this.#row(stop)),
    );
    const played = rows.filter(({ entry }) => entry?.story && entry.step).map(({ entry }) => entry.turn);
    this.#graph = new Graph(element("graph"), review.names, played);
  }

  /** Stops the analysis, because the game has changed. */
  close() {
    this.#isClosed = true;
  }

  /**
   * Has the turns searched from the last back to the first, and shows the verdicts as they come.
   * @param {number} revision of the game that is shown
   * @param {(turn: number) => void} onTurningPoint called once, if there is one
   */
  async analyse(revision, onTurningPoint) {
    fill(element("search"), "Searching…");
    let found = null;
    for (let last = 1, pending = Infinity; pending > 0; last++) {
      // oxlint-disable-next-line no-await-in-loop -- each answer is drawn before the next is asked for
      const analysis = await this.#ask(last);
      if (this.#isClosed || analysis.revision !== revision) return;
      this.#show(analysis);
      if (analysis.turning_point && !found) onTurningPoint(analysis.turning_point.turn);
      [found, pending] = [analysis.turning_point, analysis.pending];
    }
  }

  /**
   * A search that outlasts its request is still kept by the server, so asking again gets further.
   * @param {number} last how many turns, counting from the end
   * @returns {Promise<Analysis>}
   */
  #ask(last) {
    return get(`/api/cube/${gameId}/analysis?last=${last}`).catch(async (error) => {
      if (!["offline", "interrupted"].includes(error.code)) throw error;
      await new Promise((resume) => {
        setTimeout(resume, RETRY_MS);
      });
      return this.#ask(last);
    });
  }

  /** @param {Analysis} analysis */
  #show({ pending, turns, turning_point: point }) {
    this.#graph.show(turns);
    for (const verdict of turns) fill(element(`mistake-${verdict.step}`), mistakeBadge(verdict));
    const marked = turns.filter(({ mistake }) => mistake).length;
    fill(element("search"), pending ? `Searching turn ${pending}…` : `${marked} of ${turns.length} turns marked`);
    const slot = element("turning-point");
    if (!point) fill(slot, pending ? "Looking for the turning point…" : "The search finds no turning point.");
    else if (!slot.querySelector("a")) {
      const name = this.#review.names[point.player];
      const link = h("a", { href: `#turn-${point.turn}` }, `Turning point: turn ${point.turn}`);
      fill(slot, link, `. ${name} ${point.label?.toLowerCase()}.`);
    }
  }

  /** @param {{ id: string, entry?: any }} stop */
  #row({ id, entry = { type: "open", text: "The opening." } }) {
    const { story, step, text } = entry;
    const mark = story && step && h("span", { id: `mistake-${step}` });
    const said = story && h("span", { class: "said" }, story.frames[0].text);
    const link = { href: `#${id}`, body: story ? [" ", spoils(entry, this.#review.names), mark, said] : text };
    return logRow(entry, link);
  }
}

function notationHelp() {
  const letters = [..."WRGYOB"].map((letter) => `${letter} is ${NAMES[letter]}`).join(", ");
  return (
    `It is the ${NAMES.G} face, cell 3, held with ${NAMES.R} on top. Cells count from 1 at the top left to 9 at the ` +
    `bottom right, row by row. A letter is always a face's colour: ${letters}. Without the last letter, the face ` +
    "is held as in the flat picture of the cube."
  );
}
