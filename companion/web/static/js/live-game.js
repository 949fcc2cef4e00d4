// The game that a page plays: its newest snapshot, and the way to change it.

import { get, post } from "./api.js";
import { byId } from "./dom.js";
import { follow } from "./follow.js";

export const gameId = byId("main").dataset.game;
export const gamePath = `/api/games/${gameId}`;

export class LiveGame {
  snapshot = null;
  #render;
  #sending = null;

  /** Calls `render(snapshot, previous)` whenever something has changed; `previous` is null at first. */
  constructor(render) {
    this.#render = render;
    byId("undo")?.addEventListener("click", () => this.undo());
    byId("redo")?.addEventListener("click", () => this.redo());
    follow(gamePath, (snapshot) => this.#show(snapshot, { streamed: true }));
  }

  /** Rejects with an ApiError if refused. A form that stays open passes the revision that it was filled in from. */
  act(action, revision = this.snapshot.revision) {
    return this.#send("actions", { action, revision });
  }

  undo() {
    return this.#send("undo", { revision: this.snapshot.revision });
  }

  redo() {
    return this.#send("redo", { revision: this.snapshot.revision });
  }

  async #send(route, body) {
    // While this revision's change is on its way, a second tap could only be refused as stale.
    if (this.#sending === body.revision) return;
    this.#sending = body.revision;
    try {
      this.#show(await post(`${gamePath}/${route}`, body));
    } catch (error) {
      if (error.code === "stale") this.#show(await get(gamePath));
      throw error;
    } finally {
      if (this.#sending === body.revision) this.#sending = null;
    }
  }

  // Replies and events race each other. Only events come in order, so only they can bring news within a revision.
  #show(snapshot, { streamed = false } = {}) {
    const previous = this.snapshot;
    if (previous && snapshot.revision <= previous.revision) {
      const liveChanged = JSON.stringify(snapshot.live) !== JSON.stringify(previous.live);
      if (!(streamed && liveChanged && snapshot.revision === previous.revision)) return;
    }
    this.snapshot = snapshot;
    byId("undo")?.toggleAttribute("disabled", !snapshot.can_undo);
    byId("redo")?.toggleAttribute("disabled", !snapshot.can_redo);
    this.#render(snapshot, previous);
    byId("main").dataset.revision = snapshot.revision;
  }
}
