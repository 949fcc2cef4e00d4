// The game that a page plays: its newest snapshot, and the way to change it.

import { ApiError, get, post } from "./api.js";
import { byId } from "./dom.js";
import { follow } from "./follow.js";
import { guardTaps, holdTaps, shield } from "./taps.js";

export const gameId = byId("main").dataset.game;
export const gamePath = `/api/games/${gameId}`;

export class LiveGame {
  snapshot = null;
  #render;
  #sending = null;
  #queued = null;

  /** Calls `render(snapshot, previous)` whenever something has changed; `previous` is null at first. */
  constructor(render) {
    this.#render = render;
    guardTaps();
    byId("undo")?.addEventListener("click", () => this.#inTurn(() => this.#mayUse("undo") && this.undo()));
    byId("redo")?.addEventListener("click", () => this.#inTurn(() => this.#mayUse("redo") && this.redo()));
    follow(gamePath, (snapshot) => this.#show(snapshot, { streamed: true }));
  }

  /** Rejects with an ApiError if refused. A form that stays open passes the revision that it was filled in from. */
  act(action, revision = this.snapshot.revision) {
    return this.#send(`${gamePath}/actions`, { action, revision });
  }

  /** For a control that may be tapped twice in a row: the action waits for the one before, and builds on it. */
  actNext(action) {
    return this.#inTurn(() => this.act(action));
  }

  #mayUse(button) {
    return !byId(button).disabled;
  }

  #inTurn(job) {
    const queued = this.#queued ? this.#queued.then(job) : Promise.resolve(job());
    this.#queued = queued;
    return queued.finally(() => this.#queued === queued && (this.#queued = null));
  }

  /** Shows the snapshot with which one of the page's own routes replied. */
  receive(snapshot) {
    this.#show(snapshot);
  }

  undo() {
    return this.change(`${gamePath}/undo`);
  }

  redo() {
    return this.change(`${gamePath}/redo`);
  }

  /** Posts the revision on show to a route that adds one entry to the log. `isOwnView` is false if its reply is another seat's. */
  change(path, isOwnView = true) {
    return this.#send(path, { revision: this.snapshot.revision }, isOwnView);
  }

  async #send(path, body, isOwnView = true) {
    // While this revision's change is on its way, a second tap could only be refused as stale.
    if (this.#sending === body.revision) return;
    this.#sending = body.revision;
    try {
      const reply = await post(path, body);
      this.#show(isOwnView ? reply : await get(gamePath));
    } catch (error) {
      if (error.code === "offline") return await this.#findOutcome(body.revision);
      if (error.code === "stale") {
        holdTaps();
        this.#show(await get(gamePath));
      }
      throw error;
    } finally {
      if (this.#sending === body.revision) this.#sending = null;
    }
  }

  // A reply can be lost after the move was stored, so the game itself is asked what happened.
  async #findOutcome(revision) {
    const reached = await get(gamePath).then(
      (snapshot) => (this.#show(snapshot), true),
      () => false,
    );
    if (this.snapshot.revision > revision) return;
    const unsure = "The companion did not answer. When it is back, this screen will show whether that was saved.";
    throw new ApiError("offline", reached ? "That did not reach the companion. Please try again." : unsure);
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
    if (previous && snapshot.revision > previous.revision) {
      const isOwn = this.#sending === previous.revision && snapshot.revision === previous.revision + 1;
      if (isOwn) shield();
      else holdTaps();
    }
    this.#render(snapshot, previous);
    byId("main").dataset.revision = snapshot.revision;
  }
}
