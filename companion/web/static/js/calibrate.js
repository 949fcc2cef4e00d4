// The calibration page: show the cube, tap any misread cell and then its colour, and save the profile.

import { get, post } from "./api.js";
import { CameraPanel } from "./camera/panel.js";
import { takeCamera } from "./camera/taking.js";
import { swatch } from "./cube/art.js";
import { FACES, NAMES } from "./cube/geometry.js";
import { Net } from "./cube/net.js";
import { setScheme } from "./cube/scheme.js";
import { byId, fill, h } from "./dom.js";
import { confirmed } from "./notices.js";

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

async function change(reply) {
  edits += 1;
  cell = null;
  const state = await reply;
  if (state) show(state);
  else if (!draft) byId("request").textContent = "A game has the camera. Press Start again to take it.";
}

async function save(name) {
  try {
    return await post("/api/calibration/profile", { name });
  } catch (error) {
    if (error.code !== "exists") throw error;
    const agreed = await confirmed("Replace the profile?", error.message, "Replace it");
    return agreed && post("/api/calibration/profile", { name, replace: true });
  }
}

function show(state) {
  if (JSON.stringify(state.scheme) !== JSON.stringify(draft?.scheme)) {
    setScheme(state.scheme);
    fill(byId("colours"), FACES.map(colourButton));
  }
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
  const state = draft?.watching && (await get("/api/calibration").catch(() => null));
  if (state && edits === before && JSON.stringify(state) !== JSON.stringify(draft)) show(state);
  setTimeout(poll, POLL_MS);
}

const colourButton = (colour) =>
  h(
    "button",
    { class: "button", onclick: () => change(post("/api/calibration/cell", { cell, colour })) },
    swatch(colour),
    NAMES[colour],
  );

byId("again").addEventListener("click", () => change(takeCamera("/api/calibration")));
byId("save").addEventListener("submit", async (event) => {
  event.preventDefault();
  const saved = await save(byId("name").value);
  if (saved) byId("request").textContent = `Saved as ${saved.profile}. Choose it when you set up a game.`;
});
await change(takeCamera("/api/calibration"));
poll();
