// The live board game: beside moves it has a shared die, undo by agreement, a computer to wait for, and a rematch.

import { post, seated } from "../api.js";
import { byId } from "../dom.js";
import { keep } from "../kept.js";
import { LiveGame, gameId, gamePath } from "../live-game.js";
import { confirmed } from "../notices.js";

/** @import { Snapshot } from "./types.js" */

/** Before the computer moves, people get time to take in the last move: longer if more was said of it. */
export const pace = { leastMs: 1200, perLetterMs: 35, mostMs: 6000 };

const HANDS_OPEN = "Every hand has been open in the review since the game ended, and may have been seen.";

export const onHost = byId("prompt")?.hasAttribute("data-host") ?? false;

/**
 * Whether this is the seat of the only person in the game, on the host computer. That person is the host too.
 * @param {Snapshot} snapshot
 */
export const isSolo = ({ seat, view }) => onHost && seat !== null && view.computers.filter((level) => !level).length === 1;

/** @param {Snapshot} snapshot */
export const isComputersTurn = ({ view: { computers, position } }) =>
  position.chooser !== null && Boolean(computers[position.chooser]);

export class BoardGame extends LiveGame {
  #thinking = 0;

  /** @param {(snapshot: any, previous: any) => void} render */
  constructor(render) {
    super((/** @type {Snapshot} */ snapshot, /** @type {Snapshot | null} */ previous) => {
      if (snapshot.view.may_ask_undo) byId("undo")?.removeAttribute("disabled");
      if (snapshot.view.rewound && isSolo(snapshot)) byId("redo")?.removeAttribute("disabled");
      render(snapshot, previous);
      this.#awaitComputer(snapshot);
      if (snapshot.result && snapshot.live && previous && !previous.live) followRematch(snapshot.live.rematch);
    });
  }

  /** @returns {Snapshot} */
  get #now() {
    return /** @type {any} */ (this.snapshot);
  }

  throwDie() {
    return this.change(`/api/board/${gameId}/die`);
  }

  declineUndo() {
    return this.change(`/api/board/${gameId}/decline-undo`);
  }

  /** @override */
  async undo() {
    const { result, view } = this.#now;
    const mayShowHands = result && view.cards === "dealt" && !view.undo_request && !isSolo(this.#now);
    if (mayShowHands && !(await confirmed("Take back the win?", HANDS_OPEN, view.may_ask_undo ? "Ask to undo" : "Undo"))) return;
    if (!this.#now.view.may_ask_undo) return super.undo();
    return isSolo(this.#now) ? this.#asHost("undo") : this.change(`/api/board/${gameId}/ask-undo`);
  }

  /** @override */
  redo() {
    return isSolo(this.#now) ? this.#asHost("redo") : super.redo();
  }

  async playComputer() {
    try {
      this.receive(await post(`/api/board/${gameId}/computer`, { revision: this.#now.revision }));
    } catch (error) {
      // Every screen asks, so all but the first are stale. A server that is away is asked again.
      const { code } = /** @type {{ code: string }} */ (error);
      if (code === "offline") this.#awaitComputer(this.#now);
      else if (code !== "stale") throw error;
    }
  }

  /**
   * The computer holds back while people are undoing, or it would make its move again at once.
   * @param {Snapshot} snapshot
   */
  #awaitComputer(snapshot) {
    const { rewound, undo_request: request, spoken, lesson } = snapshot.view;
    clearTimeout(this.#thinking);
    if (!isComputersTurn(snapshot) || rewound || request || lesson) return;
    const pause = Math.min(pace.leastMs + pace.perLetterMs * spoken.length, pace.mostMs);
    this.#thinking = setTimeout(() => this.playComputer(), pause);
  }

  /** @param {string} route */
  #asHost(route) {
    return this.change(`${gamePath}/${route}?seat=table`, false);
  }
}

/** @param {HTMLButtonElement} button */
export async function startRematch(button) {
  button.disabled = true;
  try {
    followRematch((await post(`${gamePath}/rematch?seat=table`)).id);
  } catch (error) {
    button.disabled = false;
    throw error;
  }
}

let isLeaving = false; // the screen that starts a rematch hears of it twice, by reply and by event

/** @param {number} id */
export function followRematch(id) {
  if (isLeaving) return;
  isLeaving = true;
  addEventListener("pagehide", () => (isLeaving = false));
  keep("sessionStorage", "invited", id); // the phones come along, so nobody needs the codes
  location.assign(seated(`/board/${gameId}/rematch`));
}
