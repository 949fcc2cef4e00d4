// The camera of the table page: it starts the referee, keeps it going, and says aloud whenever it stops.

import { onGone } from "../alerts.js";
import { remove } from "../api.js";
import { keepAwake } from "../cube/awake.js";
import { byId } from "../dom.js";
import { followWhileHidden } from "../follow.js";
import { showCameraInvitation } from "../invitations.js";
import { gameId } from "../live-game.js";
import { CameraPanel } from "./panel.js";
import { takeCamera } from "./taking.js";

/** @typedef {{ phase: string, text: string, lost?: boolean, warning?: string | null }} Live */
/** @typedef {{ view: { mode: string }, live: Live | null, result: string | null, revision: number }} Snapshot */

const ROUTE = `/api/cube/${gameId}`;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));

export class TableCamera {
  #say;
  #panel = new CameraPanel({
    frames: `${ROUTE}/frames`,
    invitePhone: async () => (this.#invitation = await showCameraInvitation(Number(gameId))),
    onHealth: () => this.#panel.health?.source === "phone" && this.#invitation?.close(),
  });
  /** @type {HTMLDialogElement | null} */
  #invitation = null;
  #warned = "";
  /** @type {string | null | undefined} */
  #noticed;
  #watching = false;

  /** @param {{ say: (text: string) => void }} options */
  constructor({ say }) {
    this.#say = say;
    byId("pause")?.addEventListener("click", () => remove(`${ROUTE}/watch`));
    onGone(() => this.#hold(false));
  }

  /** For the button "Use the camera". */
  watch = () => this.#take(`${ROUTE}/watch`);

  /** @param {string} politely */
  #take(politely) {
    return takeCamera(`${ROUTE}/watch`, { politely, chooseAnother: this.#panel.choose });
  }

  /** @param {Snapshot} snapshot @param {Snapshot | null} previous */
  update(snapshot, previous) {
    const { view, live, result } = snapshot;
    const isWatched = live !== null && live.phase !== "away";
    this.#hold(isWatched);
    element("camera").hidden = !isWatched && (Boolean(result) || view.mode === "demo");
    Object.assign(element("camera-notice"), { textContent: live?.warning, hidden: !live?.warning });
    byId("pause")?.toggleAttribute("hidden", !isWatched);
    keepThisPageOpen(isWatched && !result && view.mode === "camera");
    if (previous && !result) this.#warn(live, previous.live);
    if (needsReferee(snapshot, previous)) this.#take(`${ROUTE}/resume`);
  }

  /** @param {boolean} isWatched */
  #hold(isWatched) {
    this.#panel.on = isWatched;
    if (isWatched === this.#watching) return;
    this.#watching = isWatched;
    keepAwake(isWatched);
    followWhileHidden(isWatched);
  }

  /** @param {Live | null} live @param {Live | null} before */
  #warn(live, before) {
    if (live?.warning && live.warning !== this.#noticed) this.#say(live.warning);
    if (live?.phase !== "blind") this.#noticed = live?.warning;
    if (!live || live.text === before?.text) return;
    const warning = live.phase === "blind" || live.lost ? live.text : "";
    if (warning) this.#say(warning);
    else if (this.#warned && before?.phase === "blind" && live.phase !== "away") this.#say("The camera is back.");
    this.#warned = warning;
  }
}

/**
 * On opening the page, after a restart, and after an undo of the end; but never to take the camera back unasked.
 * The server leaves the camera off if the players turned it off.
 * @param {Snapshot} snapshot @param {Snapshot | null} previous
 */
function needsReferee({ view, live, result, revision }, previous) {
  const canWatch = view.mode === "camera" || (view.mode === "demo" && revision === 0);
  return canWatch && !result && (!previous || !live || Boolean(previous.result));
}

/** This page is the camera and the voice, so other pages open beside it. @param {boolean} keep */
function keepThisPageOpen(keep) {
  for (const link of document.querySelectorAll('.bar a.button:not([target="room"]), #show-me'))
    link.setAttribute("target", keep ? "_blank" : "_self");
}
