// The set-up page.

import { get, post, upload } from "../api.js";
import { CameraSetup } from "../camera/setup.js";
import { byId } from "../dom.js";
import { keep, kept } from "../kept.js";
import { remember, setFields } from "../remembered.js";
import { PLAYERS } from "./art.js";
import { Solid } from "./solid.js";
import { actOut, twistArrows } from "./stage.js";
import "../starters.js";

const SLICE_BYTES = 4 * 2 ** 20;
const LINGER_MS = 1500; // on the end of a turn that was acted out
const RULES = ["faces", "second-twist", "grip", "third-face", "opening"];

const form = byId("setup");
const camera = new CameraSetup();
const save = remember(form, "cube-setup");
const nameFields = [byId("name-0"), byId("name-1")];

/** The computer's seat, 0 for X and 1 for O, or -1 if two people play. */
const computerSeat = ({ opponent, seat, mode } = form.elements) =>
  opponent.value === "computer" && mode.value !== "video" ? Number(seat.value) : -1;

function refresh() {
  const mode = form.elements.mode.value;
  for (const part of form.querySelectorAll("[data-modes]")) part.hidden = !part.dataset.modes.includes(mode);
  nameFields.forEach((field, seat) => {
    field.closest("label").hidden = seat === computerSeat();
    byId(`level-${seat}`).hidden = seat !== computerSeat();
  });
  byId("with-hints").hidden = mode === "video" || computerSeat() >= 0;
  if (computerSeat() >= 0) byId(`level-${computerSeat()}`).append(form.elements.level);
  const changed = RULES.filter((rule) => form.elements[rule].value !== form.elements[rule][0].value).length;
  Object.assign(byId("changed"), { textContent: `${changed} in force`, hidden: !changed });
  byId("video").required = mode === "video";
  byId("start").textContent = mode === "video" ? "Referee the video" : "Start the game";
  camera.on = mode === "camera";
}

function swap() {
  [nameFields[0].value, nameFields[1].value] = [nameFields[1].value, nameFields[0].value];
  form.elements.seat.value = 1 - form.elements.seat.value;
  save();
  refresh();
}

function readSetup() {
  const { mode, level, profile } = form.elements;
  const players = nameFields.map((field, seat) =>
    seat === computerSeat() ? "Computer" : field.value.trim() || PLAYERS[seat],
  );
  return {
    players,
    computer: computerSeat() < 0 ? null : { player: PLAYERS[computerSeat()], level: level.value },
    rules: Object.fromEntries(RULES.map((rule) => [rule, form.elements[rule].value])),
    mode: mode.value,
    hints: form.elements.hints.checked,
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

// After a game in front of the camera the next is one too, until somebody chooses otherwise.
if (form.dataset.lastFilmed && form.dataset.lastFilmed !== kept("localStorage", "last-filmed")) {
  keep("localStorage", "last-filmed", form.dataset.lastFilmed);
  form.elements.mode.value = "camera";
}
setFields(form, new URLSearchParams(location.search));
save();
history.replaceState(null, "", location.pathname); // or coming back would undo later choices
byId("swap").addEventListener("click", swap);
form.addEventListener("input", refresh);
form.addEventListener("submit", start);
addEventListener("pageshow", refresh); // the browser may have restored the form
refresh();
showReadings();
