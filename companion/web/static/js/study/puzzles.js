// The puzzles page: which puzzle is shown, the list from the players' own games, and which have been solved.

import { get } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { keep, kept } from "../kept.js";
import { guardTaps } from "../taps.js";
import { Solving } from "./solving.js";

const SOLVED = "puzzles-solved";

/** @typedef {{ name: string, title: string, origin: import("./solving.js").Origin }} Listed */

/** @type {Set<string>} */
const solved = new Set(kept("localStorage", SOLVED) ?? []);
/** @type {Listed[] | null} */
let own = null;

const isGenerated = (/** @type {string} */ name) => !name.includes("-");
const named = () => new URLSearchParams(location.search).get("puzzle");

/** The first generated puzzle after `number` that is unsolved. */
function unsolvedAfter(number = 0) {
  let next = number + 1;
  while (solved.has(String(next))) next++;
  return String(next);
}

/** @param {string} name */
function nextAfter(name) {
  if (isGenerated(name)) return unsolvedAfter(Number(name) || 0);
  const later = own?.slice(own.findIndex((puzzle) => puzzle.name === name) + 1);
  return later?.find((puzzle) => !solved.has(puzzle.name))?.name ?? unsolvedAfter();
}

/** @param {string} name */
function open(name) {
  history.pushState(null, "", `?puzzle=${name}`);
  return showNamed();
}

function showNamed() {
  if (!named()) history.replaceState(null, "", `?puzzle=${unsolvedAfter()}`);
  showProgress();
  return solving.start(named() ?? "");
}

function showProgress() {
  fill(byId("solved"), solved.size > 0 && `You have solved ${solved.size} on this device.`);
  if (!own) return;
  const none = "When someone misses a win in two or the only defence in a cube game, it turns up here.";
  fill(byId("own"), own.length > 0 ? own.map(row) : h("li", {}, h("p", { class: "muted" }, none)));
}

/** @param {Listed} puzzle */
function row({ name, title, origin }) {
  const link = h(
    "a",
    { class: "log-row", href: `?puzzle=${name}`, "aria-current": name === named() && "page" },
    h("span", {}, solved.has(name) && h("span", { role: "img", "aria-label": "Solved" }, "✓")),
    h("span", {}, title, h("span", { class: "said" }, `${origin.name} in game ${origin.game}, turn ${origin.turn}`)),
  );
  return h("li", {}, link);
}

const solving = new Solving({
  onNext: (name) => open(nextAfter(name)),
  onSolved(name) {
    keep("localStorage", SOLVED, [...solved.add(name)]);
    showProgress();
  },
});

guardTaps();
addEventListener("popstate", showNamed);
await showNamed();
own = (await get("/api/puzzles")).puzzles;
showProgress();
