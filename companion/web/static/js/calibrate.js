// The calibration page: show the cube, tap any misread cell and then its colour, and save the profile.

import { get, post } from "./api.js";
import { CameraPanel } from "./camera/panel.js";
import { swatch } from "./cube/art.js";
import { FACES, NAMES } from "./cube/geometry.js";
import { Net } from "./cube/net.js";
import { byId, fill, h } from "./dom.js";

const POLL_MS = 400;
const panel = new CameraPanel();
const net = new Net(byId("net"), pick);
let draft = null;
let cell = null;
let edits = 0; // so that a poll that was sent before a correction cannot paint over it

function pick(picked) {
  cell = picked;
  show(draft);
  byId("colours").firstChild.focus();
}

async function change(path, body) {
  edits += 1;
  cell = null;
  show(await post(path, body));
}

function show(state) {
  draft = state;
  panel.on = draft.watching;
  net.show({ colours: draft.colours, marks: ".".repeat(54), cell, pickable: () => draft.whole });
  byId("request").textContent = requestText();
  byId("colours").hidden = cell === null;
  byId("keep").disabled = draft.problems.length > 0;
  fill(byId("findings"), draft.whole && findings());
}

function requestText() {
  if (cell !== null) return "Which colour is that cell?";
  if (draft.watching) return draft.request;
  return draft.whole ? "Compare this with your cube, and tap any cell that is wrong." : "The camera has stopped.";
}

function findings() {
  const notice = (tone, text) => h("p", { class: `notice ${tone}` }, text);
  if (draft.problems.length) return notice("danger", `No cube looks like this: ${draft.problems.slice(0, 3).join("; ")}.`);
  return draft.advice.length ? draft.advice.map((text) => notice("warning", text)) : notice("good", "Nothing is weak.");
}

async function poll() {
  const before = edits;
  const state = draft.watching && (await get("/api/calibration").catch(() => null));
  if (state && edits === before && JSON.stringify(state) !== JSON.stringify(draft)) show(state);
  setTimeout(poll, POLL_MS);
}

const colourButton = (colour) =>
  h(
    "button",
    { class: "button", onclick: () => change("/api/calibration/cell", { cell, colour }) },
    swatch(colour),
    NAMES[colour],
  );

fill(byId("colours"), FACES.map(colourButton));
byId("again").addEventListener("click", () => change("/api/calibration"));
byId("save").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { profile } = await post("/api/calibration/profile", { name: byId("name").value });
  byId("request").textContent = `Saved as ${profile}. Choose it when you set up a game.`;
});
await change("/api/calibration");
poll();
