// A tap does what the finger aimed at, or nothing. Two things can put another control under a finger on its way down:
// this screen's own last tap, which `shield` answers, and news from elsewhere, which `holdTaps` answers.
//
// A page marks its exceptions. `data-steady` is for a control that means the same whatever happens in the game.
// `data-repeats="KEY"` is for one that is meant to be tapped twice in a row, and that keeps its key when redrawn.

import { h } from "./dom.js";
import { keep, kept } from "./kept.js";
import { toast } from "./notices.js";

/** `reactionMs` is how long a finger stays committed to what its owner saw. It also spans a slow double tap. */
export const timing = { reactionMs: 700 };

const FINGER_PX = 48;
const STEADY = "[data-steady], .caption, .stepper";
const NEVER_HELD = `${STEADY}, dialog, .bar :is(a, button, summary, label):not(#undo, #redo)`;
const NEVER_SHIELDED = `${STEADY}, input, select, textarea, label, summary`;
const SIDES = /** @type {const} */ (["left", "top", "width", "height"]);
const LAST_TAP = "last-tap";

/** @typedef {{ left: number, top: number, width: number, height: number, repeats?: string | null }} Spot */

const cover = h("div", { id: "shield", hidden: true, style: { position: "fixed", "z-index": "15" } });
/** @type {Spot | null} null if the last control was worked by keyboard */
let spot = null;
let shieldedUntil = 0;
let heldUntil = 0;
let pressedAt = 0;
let uncovering = 0;
let releasing = 0;

/** Guards the page's taps from now on. */
export function guardTaps() {
  if (cover.isConnected) return;
  document.body.append(cover);
  cover.addEventListener("mousedown", (/** @type {Event} */ event) => event.preventDefault());
  addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp), true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  // The first half of a double click may have opened this page.
  const last = kept("sessionStorage", LAST_TAP);
  if (last && Date.now() - last.time < timing.reactionMs) {
    spot = last.spot;
    shield();
  }
}

/** Call when controls were redrawn by anything but this screen's own tap. For a moment, the game takes no tap. */
export function holdTaps() {
  heldUntil = performance.now() + timing.reactionMs;
  letPointerIn(false);
  clearTimeout(releasing);
  releasing = setTimeout(() => letPointerIn(true), timing.reactionMs);
}

/** Covers the place of the last tap for a moment. Call again if the tap's result is drawn later. */
export function shield() {
  shieldedUntil = performance.now() + timing.reactionMs;
  cover.hidden = !spot;
  if (spot) for (const side of SIDES) cover.style[side] = `${spot[side]}px`;
  clearTimeout(uncovering);
  uncovering = setTimeout(() => (cover.hidden = true), timing.reactionMs);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  const byPointer = event.detail > 0;
  if ((byPointer ? pressedAt : event.timeStamp) < heldUntil && !target.closest(NEVER_HELD)) {
    swallow(event);
    toast("The game moved on just as you tapped, so that tap was not played.");
  } else if (target === cover) {
    swallow(event);
    if (spot?.repeats) repeated(spot.repeats)?.click();
  } else if (event.isTrusted && !target.closest(NEVER_SHIELDED)) {
    spot = byPointer ? spotOf(event, target) : null;
    keep("sessionStorage", LAST_TAP, { spot, time: Date.now() });
    shield();
  }
}

/**
 * Enter or Space, held down or pressed twice, would work whichever control has the focus by then.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (!["Enter", " "].includes(event.key)) {
    if (!spot) shieldedUntil = 0; // another key in between shows that the next is meant
  } else if (target.closest("button, a") && !target.closest(`${STEADY}, [data-repeats]`)) {
    if (event.repeat || (!spot && event.timeStamp < shieldedUntil)) swallow(event);
  }
}

/**
 * @param {MouseEvent} event
 * @param {Element} target
 * @returns {Spot}
 */
function spotOf({ clientX, clientY }, target) {
  const control = target.closest("[data-repeats]");
  const finger = new DOMRect(clientX - FINGER_PX / 2, clientY - FINGER_PX / 2, FINGER_PX, FINGER_PX);
  const { left, top, width, height } = control?.getBoundingClientRect() ?? finger;
  return { left, top, width, height, repeats: control?.getAttribute("data-repeats") };
}

/** @type {(key: string) => HTMLElement | null} */
const repeated = (key) => document.querySelector(`[data-repeats="${CSS.escape(key)}"]`);

/** @param {boolean} allowed */
function letPointerIn(allowed) {
  /** @type {(selector: string) => NodeListOf<HTMLElement>} */
  const all = (selector) => document.querySelectorAll(selector);
  for (const held of all("main, #undo, #redo")) held.style.pointerEvents = allowed ? "" : "none";
  for (const steady of all(STEADY)) steady.style.pointerEvents = allowed ? "" : "auto";
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}
