// The table page: a game before the camera, a game of taps, or a recorded video as it is refereed.

import { post, remove } from "../api.js";
import { CameraPanel } from "../camera/panel.js";
import { byId, fill } from "../dom.js";
import { LiveGame, gameId } from "../live-game.js";
import "../phones.js";
import { acceptCube } from "./accept.js";
import { Announcements } from "./announcements.js";
import { WAY_LETTERS } from "./art.js";
import { keepAwake } from "./awake.js";
import { FACES, faceOf } from "./geometry.js";
import { logRow } from "./log.js";
import { Picker } from "./picker.js";
import { showPrompt } from "./prompt.js";
import { showReset } from "./reset.js";
import { showStanding } from "./scoreboard.js";
import { Stage, focusOf, openCells } from "./stage.js";

const SOLVED = FACES.map((face) => face.repeat(9)).join("");
const onHost = "host" in byId("table").dataset;

const announcements = new Announcements({ muted: !onHost });
const stage = new Stage((cell) => picker.pick(cell, game.snapshot.view.position, { step: game.snapshot.view.step }));
const picker = new Picker(stage, {
  verb: "Play",
  onConfirm: ({ move }) => game.act({ type: "move", move }),
  onCancel: () => draw(),
});
const camera = byId("camera") && new CameraPanel({ onHealth });
const commands = {
  watch: onHost && (() => post(`/api/cube/${gameId}/watch`)),
  openSolved: () => game.act({ type: "open", colours: SOLVED }),
};
let tapping = false; // the players are entering a move over the referee's head
let facing = null;
let resetDialog = null;

const game = new LiveGame((snapshot, previous) => {
  const { view, live } = snapshot;
  if (view.moved !== previous?.view.moved) {
    picker.close();
    tapping = false;
    facing = null;
  }
  if (snapshot.revision !== previous?.revision) fill(byId("log"), view.log.map((entry) => logRow(entry)).reverse());
  if (camera) showCamera(snapshot);
  if (needsReferee(snapshot, previous)) commands.watch();
  if (view.start) resetDialog?.close();
  else if (view.reset && !previous && onHost) resetDialog = showReset(view.reset);
  announcements.update(snapshot, previous);
  draw();
});

function showCamera({ view, live, result }) {
  const isWatched = Boolean(live) && live.phase !== "away";
  camera.on = isWatched;
  byId("camera").hidden = !isWatched && (Boolean(result) || view.mode === "demo");
  byId("pause")?.toggleAttribute("hidden", !isWatched);
  keepAwake(isWatched);
}

/** On opening the page, after a restart, and after an undo of the end; but never to take the camera back unasked. */
function needsReferee({ view, live, result, revision }, previous) {
  const canWatch = view.mode === "camera" || (view.mode === "demo" && revision === 0);
  return onHost && canWatch && !result && (!previous || !live || Boolean(previous.result));
}

/** The referee's status, unless it is behind the log or the camera has failed. */
function referee() {
  const { live, view } = game.snapshot;
  const isBlind = ["missing", "stalled", "ended"].includes(camera?.health?.state);
  return live?.revision >= view.moved && !isBlind ? live : null;
}

function draw() {
  const { view, live } = game.snapshot;
  const status = tapping ? null : referee();
  showStanding(view.names, view.position);
  showPrompt(game.snapshot, status, commands);
  showOverrides(view, referee());
  if (picker.isOpen) return;
  const mayTap = view.start && live?.phase !== "video" && (!status || status.phase === "waiting");
  const scene = { ...sceneOf(view, status), pickable: mayTap ? openCells(view.position) : null };
  stage.show(scene);
  const face = scene.face ?? status?.show ?? view.position.must_play;
  if (face && face !== facing) stage.solid.hold(face);
  facing = face;
}

function sceneOf({ position, last, start }, status) {
  const { colours, marks, due = [], repair: [step] = [] } = status ?? {};
  const seen = { colours, marks, won: position.won };
  if (status?.phase === "opening") return { ...seen, must_play: status.show };
  if (status?.phase === "fault") {
    const face = step && (step.twist?.face ?? faceOf(step.cell));
    return { ...seen, cell: step?.cell, arrows: step?.twist ? [{ twist: step.twist }] : [], face };
  }
  if (status?.phase === "twisting") {
    // Until the first twist, the new marker is the only difference from the position.
    const cell = colours === position.colours ? [...marks].findIndex((mark, at) => mark !== position.marks[at]) : -1;
    const face = faceOf(cell);
    const arrows = due.map(([twist], way) => ({ twist, way, face, letter: due.length > 1 && WAY_LETTERS[way] }));
    return { ...seen, cell, arrows, face };
  }
  if (!start) return { colours: "?".repeat(54), marks: position.marks };
  const { cell, lines } = last?.frames.at(-1) ?? {};
  const winning = position.result && last && focusOf(last.frames.at(-1));
  return { ...position, cell, lines: lines?.filter((line) => line.outcome === "scored"), face: winning };
}

function showOverrides({ position, start }, status) {
  if (!byId("overrides")) return;
  const inPlay = start && !position.result;
  byId("enter").disabled = !inPlay;
  byId("enter").setAttribute("aria-pressed", tapping);
  byId("rescan").disabled = !(inPlay && status);
  byId("accept").disabled =
    !(inPlay && status) || (status.colours === position.colours && status.marks === position.marks);
}

function onHealth(health, previous) {
  const [is, was] = [health.state, previous?.state];
  if (was && (is === "stalled" || is === "missing")) announcements.say(health.text);
  else if (was === "stalled" && is === "running") announcements.say("The camera is back.");
  draw();
}

byId("enter")?.addEventListener("click", () => {
  tapping = !tapping;
  picker.close();
  draw();
});
byId("rescan")?.addEventListener("click", () => post(`/api/cube/${gameId}/rescan`));
byId("pause")?.addEventListener("click", () => remove(`/api/cube/${gameId}/watch`));
byId("accept")?.addEventListener("click", () => acceptCube(game, referee()));
