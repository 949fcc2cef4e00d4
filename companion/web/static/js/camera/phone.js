// The page of a phone that is a game's camera.

import { keepAwake } from "../cube/awake.js";
import { byId, fill, h } from "../dom.js";
import { speak } from "../speech.js";
import { Capture } from "./capture.js";
import { listDevices } from "./devices.js";

/** @import { Reply } from "./sender.js" */

const UNWANTED_MS = 3000; // the server takes a moment to change over to the phone
const FILMING = "Filming. Stand the phone still, and leave this page in front.";
const STARTING = "Starting…";
const BETWEEN_GAMES = "The game is over. Leave this page open, and it will film the next one at this table.";
const SHUT_OUT = "This game has been deleted, or its code renewed. Scan a new code on the computer.";
const UNWANTED = "The computer is not using this camera. Turn the game's camera on there, or tap Stop and Start here.";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));
const lenses = /** @type {HTMLSelectElement} */ (byId("lenses"));
const capture = new Capture(`/api/cube/${element("main").dataset.game}/frames`, {
  video: /** @type {HTMLVideoElement} */ (byId("viewfinder")),
  onReply,
});
let takenAt = 0;
let wasFilming = false;

/** @param {Reply} reply */
function onReply({ taken, advice, code, error, is_over: isOver, next }) {
  if (next) return goOnTo(next);
  if (isOver) {
    [takenAt, wasFilming] = [performance.now(), false];
    return show("", BETWEEN_GAMES);
  }
  if (code === "forbidden") {
    film(false);
    show("warning", SHUT_OUT);
    return speak("This camera has stopped.");
  }
  if (taken) takenAt = performance.now();
  const isUnwanted = performance.now() - takenAt > UNWANTED_MS;
  if (taken) show("good", FILMING);
  else if (advice || isUnwanted) show("warning", advice ?? error ?? UNWANTED);
  if ((taken && !wasFilming) || (capture.problem === "gone" && !lenses.length)) listLenses();
  if (wasFilming && isUnwanted) speak("This camera has stopped.");
  wasFilming = taken || (wasFilming && !isUnwanted);
}

/** Without leaving the page, which would stop the camera. @param {{ id: number, join: string }} game */
async function goOnTo({ id, join }) {
  const page = await fetch(join).catch(() => null);
  if (!page) return;
  [capture.route, takenAt] = [`/api/cube/${id}/frames`, performance.now()];
  if (page.ok) history.replaceState(null, "", page.url);
}

/** @param {string} tone @param {string} text */
function show(tone, text) {
  const status = element("status");
  if (status.textContent !== text) Object.assign(status, { className: `notice ${tone}`, textContent: text });
}

async function listLenses() {
  const devices = await listDevices();
  const isInUse = (/** @type {string} */ id) => id === capture.device?.id;
  fill(
    lenses,
    devices.map(({ id, name }) => h("option", { value: id, selected: isInUse(id) }, name)),
  );
  if (!capture.device) lenses.selectedIndex = -1;
  element("lens").hidden = devices.length < (capture.device ? 2 : 1);
}

lenses.addEventListener("change", () => capture.choose({ id: lenses.value, name: lenses.selectedOptions[0].text }));

/** @param {boolean} on */
function film(on) {
  capture.on = on;
  keepAwake(capture.on);
  [takenAt, wasFilming] = [performance.now(), false];
  element("film").textContent = capture.on ? "Stop" : "Start filming";
  element("placement").hidden = capture.on;
  element("picture").hidden = !capture.on;
  show("", capture.on ? STARTING : "This phone is not filming.");
}

element("film").addEventListener("click", () => film(!capture.on));
// A tap before this script has loaded would be lost.
element("film").removeAttribute("disabled");
