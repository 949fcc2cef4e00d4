// The set-up page.

import { get, post, upload } from "../api.js";
import { CameraPanel } from "../camera/panel.js";
import { byId } from "../dom.js";
import { Solid } from "./solid.js";
import { actOut, twistArrows } from "./stage.js";

const SLICE_BYTES = 4 * 2 ** 20;
const LINGER_MS = 1500; // on the end of a turn that was acted out
const RULES = ["second-twist", "grip", "third-face"];

const form = byId("setup");
const camera = new CameraPanel({ wake: true });
const nameOf = (seat) => byId(`name-${seat}`).value.trim() || byId(`name-${seat}`).placeholder;

function refresh() {
  const mode = form.elements.mode.value;
  for (const part of form.querySelectorAll("[data-modes]")) part.hidden = !part.dataset.modes.includes(mode);
  for (const seat of [0, 1])
    form.querySelector(`[name=first][value="${seat}"] + span strong`).textContent = nameOf(seat);
  byId("video").required = mode === "video";
  byId("start").textContent = mode === "video" ? "Referee the video" : "Start the game";
  camera.on = mode === "camera";
}

function readSetup() {
  const { mode, first, profile } = form.elements;
  const players = [nameOf(0), nameOf(1)];
  return {
    players: first.value === "0" ? players : players.reverse(),
    rules: Object.fromEntries(RULES.map((rule) => [rule, form.elements[rule].value])),
    mode: mode.value,
    profile: (mode.value !== "taps" && profile?.value) || null,
  };
}

async function sendVideo(file, setup) {
  const { token } = await post("/api/cube/videos", { name: file.name, size: file.size });
  byId("sending").hidden = false;
  for (let offset = 0; offset < file.size; offset += SLICE_BYTES) {
    byId("sent").value = offset / file.size;
    await upload(`/api/cube/videos/${token}/${offset}`, file.slice(offset, offset + SLICE_BYTES));
  }
  return post(`/api/cube/videos/${token}`, { setup });
}

async function start(event) {
  event.preventDefault();
  byId("start").disabled = byId("problem").hidden = true;
  const setup = readSetup();
  try {
    const isVideo = setup.mode === "video";
    const game = await (isVideo
      ? sendVideo(byId("video").files[0], setup)
      : post("/api/games", { game: "cube", setup }));
    location.assign(`/cube/${game.id}`);
  } catch (error) {
    Object.assign(byId("problem"), { textContent: error.message, hidden: false });
  } finally {
    byId("start").disabled = false;
    byId("sending").hidden = true;
  }
}

/** Each reading of a corner's second twist, with both its arrows, and acted out when it is chosen. */
async function showReadings() {
  for (const [reading, story] of Object.entries(await get("/api/cube/second-twists"))) {
    const solid = new Solid(byId(`reading-${reading}`));
    const [first, second] = twistArrows(story);
    const arrows = [
      { ...first, letter: "1" },
      { ...second, way: 1, letter: "2", face: reading === "held" ? "R" : second.face },
    ];
    const rest = () => {
      solid.show({ ...story.frames[0], arrows });
      solid.hold(story.face, story.top);
    };
    let runs = 0;
    form.querySelector(`[name="second-twist"][value=${reading}]`).addEventListener("click", async () => {
      const run = ++runs;
      await actOut(solid, story, () => run === runs);
      setTimeout(() => run === runs && rest(), LINGER_MS);
    });
    rest();
  }
}

form.addEventListener("input", refresh);
form.addEventListener("submit", start);
addEventListener("pageshow", refresh); // the browser may have restored the form
refresh();
showReadings();
