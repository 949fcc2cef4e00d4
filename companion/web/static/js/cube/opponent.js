// A game that may have the computer in it: asks the server for its move, and undoes and redoes a whole round.

import { ApiError, post } from "../api.js";
import { LiveGame } from "../live-game.js";
import { pause } from "./stage.js";

/** @import { Snapshot } from "./types.js" */

const REPLY_MS = 700; // so that players see their own move before the answer to it
const OVERTAKEN = ["stale", "not-your-turn"]; // by another screen, or by an undo

export class CubeGame extends LiveGame {
  /** The `moved` of the position in which the computer was last asked, and of the one in which that failed. */
  #asked = -1;
  #failed = -1;
  #redraw;

  /** @param {(snapshot: any, previous: any) => void} render @param {() => void} redraw */
  constructor(render, redraw) {
    super(render);
    this.#redraw = redraw;
  }

  get #now() {
    return /** @type {Snapshot} */ (/** @type {unknown} */ (this.snapshot));
  }

  /** Whether it is the computer's turn, and it waits to be told: in the lesson, after an undo, or after a failure. */
  get computerWaits() {
    const { view, can_redo } = this.#now;
    if (!view.computers_turn || (view.plan && view.mode !== "taps")) return false;
    if (this.#asked === view.moved) return this.#failed === view.moved;
    const change = view.log[view.moved - 1]?.type;
    return Boolean(view.lesson) || change === "undo" || (change === "redo" && can_redo);
  }

  /** To be called on each snapshot. */
  replyIfDue() {
    const { view } = this.#now;
    if (view.computers_turn && !view.plan && this.#asked !== view.moved && !this.computerWaits) this.reply(REPLY_MS);
  }

  async reply(delay = 0) {
    const { id, revision, view } = this.#now;
    [this.#asked, this.#failed] = [view.moved, -1];
    this.#redraw();
    if (view.mode === "taps") await pause(delay);
    try {
      await post(`/api/cube/${id}/reply`, { revision });
    } catch (error) {
      if (error instanceof ApiError && OVERTAKEN.includes(error.code)) return;
      this.#failed = view.moved;
      this.#redraw();
      throw error;
    }
  }

  hint() {
    return this.change(`/api/cube/${this.#now.id}/hint`);
  }

  async undo() {
    await super.undo();
    if (this.#isMidRound && this.#now.can_undo) await super.undo();
  }

  async redo() {
    await super.redo();
    if (this.#isMidRound && this.#now.can_redo) await super.redo();
  }

  /** On a real cube each turn has to be taken back by hand, so there it goes a turn at a time. */
  get #isMidRound() {
    const { mode, computers_turn, lesson } = this.#now.view;
    return mode === "taps" && computers_turn && !lesson;
  }
}
