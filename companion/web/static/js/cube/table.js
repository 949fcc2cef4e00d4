// The table page: a game before the camera, a game of taps, or a recorded video as it is refereed.

import { post, remove, seated } from "../api.js";
import { saveReport } from "../camera/report.js";
import { TableCamera } from "../camera/table.js";
import { offerToConcede } from "../conceding.js";
import { byId, fill } from "../dom.js";
import { gameId } from "../live-game.js";
import { toast } from "../notices.js";
import "../phones.js";
import { acceptCube } from "./accept.js";
import { Announcements } from "./announcements.js";
import { PLAYERS } from "./art.js";
import { FACES } from "./geometry.js";
import { logRow } from "./log.js";
import { offerNextPlayers } from "./next-players.js";
import { CubeGame } from "./opponent.js";
import { Picker } from "./picker.js";
import { showPrompt } from "./prompt.js";
import { showReset } from "./reset.js";
import { advisedMove, sceneOf } from "./scenes.js";
import { setScheme } from "./scheme.js";
import { setStickers } from "./stickers.js";
import { showStanding } from "./scoreboard.js";
import { Stage, openCells } from "./stage.js";

const SOLVED = FACES.map((face) => face.repeat(9)).join("");
const onHost = "host" in byId("table").dataset;

const announcements = new Announcements({ muted: !onHost });
const stage = new Stage(pick);
const picker = new Picker(stage, { verb: "Play", onConfirm: play, onCancel: () => draw() });
const camera = byId("camera") && new TableCamera({ say: (text) => announcements.say(text) });
const commands = {
  onHost,
  watch: camera?.watch,
  reset: camera && reset,
  openSolved: () => game.act({ type: "open", colours: SOLVED }),
  accept: () => acceptCube(game, referee()),
  swap: () => game.act({ type: "swap" }),
  hint: () => game.hint(),
  reply: () => game.reply(),
  computerWaits: () => game.computerWaits,
  actOut: ({ story }) => actOut(story),
  play: ({ story }) => play(story),
};
let tapping = false; // the players are entering a move over the referee's head
let acting = null; // the turn that the solid cube is acting out
let grip = ""; // how the solid cube was last turned, so that one which the players have dragged round stays so

const game = new CubeGame((snapshot, previous) => {
  const { view, live } = snapshot;
  const hasMoved = view.moved !== previous?.view.moved;
  setScheme(view.start ? view.scheme : live?.scheme);
  setStickers(view.stickers);
  if (snapshot.revision !== previous?.revision) {
    picker.close();
    fill(byId("log"), view.log.map((entry) => logRow(entry)).reverse());
    byId("house-rules").textContent = view.house_rules.join(" ");
    linkToLastRuling(view.log);
    showEnd(snapshot, previous);
  }
  if (hasMoved) [tapping, acting, grip] = [false, null, ""];
  if (live?.phase === "video") byId("undo").disabled = byId("redo").disabled = true;
  announcements.update(snapshot, previous);
  camera?.update(snapshot, previous);
  draw(snapshot.revision === previous?.revision);
  const hasReplied = previous?.view.computers_turn && view.position.turns === previous.view.position.turns + 1;
  if (hasReplied && view.mode === "taps" && view.last) actOut(view.last);
  game.replyIfDue();
}, draw);

function linkToLastRuling(log) {
  const last = log.findLast((row) => row.fault || (row.move && !row.taken_back));
  if (!byId("show-me")) return;
  byId("show-me").hidden = !last;
  if (last) byId("show-me").href = seated(`/cube/${gameId}/review?ruling#${last.fault ? `entry-${last.revision}` : `turn-${last.turn}`}`);
}

function showEnd({ id, result, view }, previous) {
  const isAtTable = ["taps", "camera"].includes(view.mode);
  byId("concede").hidden = Boolean(result) || !isAtTable;
  if (!onHost) return;
  byId("next-players").hidden = !(result && isAtTable && !view.computer);
  if (!byId("next-players").hidden && !previous?.result) offerNextPlayers(id);
}

function concede() {
  const { names, computer } = game.snapshot.view;
  const people = PLAYERS.filter((player) => player !== computer?.player);
  offerToConcede(
    "The other player wins.",
    people.map((player) => ({ name: names[player], concede: () => game.act({ type: "concede", player }) })),
  );
}

/** The referee's status, unless it is behind the log or is not watching. */
function referee() {
  const { live, view } = game.snapshot;
  return live?.revision >= view.moved ? live : null;
}

function pick(cell) {
  const { view } = game.snapshot;
  const advised = advisedMove(view)?.story;
  if (view.lesson && view.mode === "taps" && cell !== advised.frames[0].cell)
    return toast("In a game you could play there. For the lesson, tap the ringed cell.");
  acting = null;
  return picker.pick(cell, view.position, { step: view.step }, advised?.move, Boolean(view.lesson && view.mode === "taps"));
}

function play({ move }) {
  return game.act({ type: "move", move });
}

async function actOut(story) {
  acting = story;
  await stage.actOut(story, scene());
  if (acting !== story) return;
  [acting, grip] = [null, ""];
  draw();
}

/** The camera is off meanwhile, or the referee would take the twists for faults. */
async function reset() {
  const { reset: frames, scheme } = game.snapshot.view;
  await remove(`/api/cube/${gameId}/watch`);
  const dialog = showReset(frames);
  await new Promise((closed) => dialog.addEventListener("close", closed));
  if (dialog.returnValue === "done") await game.act({ type: "open", colours: frames.at(-1).colours, scheme });
  await camera.watch();
}

function scene() {
  const { view, live } = game.snapshot;
  const status = tapping ? null : referee();
  const isPlayersTurn = !(view.mode === "taps" && view.computers_turn);
  const mayTap = view.start && isPlayersTurn && live?.phase !== "video" && (!status || ["waiting", "lost"].includes(status.phase));
  return { ...sceneOf(view, status), pickable: mayTap ? openCells(view.position) : null };
}

function draw(isUnprompted = false) {
  const { view } = game.snapshot;
  const status = tapping ? null : referee();
  showStanding(view.names, view.position, view.rules.faces);
  showPrompt(game.snapshot, status, commands, isUnprompted);
  showOverrides(view, referee());
  byId("table").classList.toggle("lesson", Boolean(view.lesson) && view.mode === "taps");
  if (picker.isOpen || acting) return;
  const shown = scene();
  stage.show(shown);
  const [face, top] = status?.holding ?? [shown.face ?? status?.show ?? view.position.must_play, shown.top];
  if (face && face + top !== grip) stage.solid.hold(face, top);
  grip = face + top;
}

function showOverrides({ position, start }, status) {
  if (!byId("overrides")) return;
  const inPlay = start && !position.result;
  const isRead = status?.phase === "asking" || (inPlay && status && !status.colours.includes("?"));
  byId("enter").disabled = !inPlay;
  byId("enter").textContent = tapping ? "Leave it to the referee" : "Tap a move";
  byId("rescan").disabled = !isRead;
  byId("accept").disabled = !isRead || (status.colours === position.colours && status.marks === position.marks);
}

byId("enter")?.addEventListener("click", () => {
  tapping = !tapping;
  picker.close();
  draw();
});
byId("rescan")?.addEventListener("click", () => post(`/api/cube/${gameId}/rescan`));
byId("report")?.addEventListener("click", () => saveReport(`/api/cube/${gameId}/reports`));
byId("concede").addEventListener("click", concede);
byId("accept")?.addEventListener("click", commands.accept);
