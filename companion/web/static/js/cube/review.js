// The review page: step through a game, see the camera's pictures, and try other moves.

import { get, isSaved, post } from "../api.js";
import { byId, fill, h, isShortcut } from "../dom.js";
import { follow } from "../follow.js";
import { gameId, gamePath } from "../live-game.js";
import { toast } from "../notices.js";
import { Stepper } from "../stepper.js";
import { guardTaps } from "../taps.js";
import { adviceAt, adviceNote, adviceOn, forgetAdvice } from "./advice.js";
import { setScheme } from "./scheme.js";
import { setStickers } from "./stickers.js";
import { badgeOf, notation } from "./log.js";
import { Overview } from "./overview.js";
import { Picker } from "./picker.js";
import { RulingView } from "./ruling.js";
import { showScore, showStanding } from "./scoreboard.js";
import { Stage, focusOf, openCells } from "./stage.js";
import { stopsOf } from "./stops.js";

let review, revision, names, toWin, stops, overview;

function take(game, itsRevision) {
  [review, revision] = [game.review, itsRevision];
  [names, toWin] = [review.names, Number(review.rules.faces)];
  setScheme(review.scheme);
  setStickers(review.stickers);
  stops = stopsOf(review);
  overview?.close();
  overview = new Overview(review, stops);
  byId("standing").hidden = !review.may_be_advised;
  byId("no-advice").hidden = review.may_be_advised || isSaved;
}

// The revision is read first, so that a change in between is noticed like any other.
let newest = (await get(gamePath)).revision;
take(await get(`${gamePath}/review`), newest);

let stop = null;
let line = null; // moves being tried: `{ step, stories }`
let mistaken = null; // at a marked turn, `{ step, position, move }`: before it, and the better move
let shown = 0; // counts what has been shown, so that late advice is dropped

const stage = new Stage((cell) => {
  picker.pick(cell, line?.stories.at(-1).after ?? (mistaken ?? stop).position, placeOf(lineHere()), mistaken?.move);
});
const ruling = new RulingView(isSaved || "host" in byId("review").dataset);
const picker = new Picker(stage, { verb: "Try it", onConfirm: tryMove, onCancel: () => showLine(line) });

const lineHere = () => line ?? { step: (mistaken ?? stop).step, stories: [] };
const placeOf = ({ step, stories }) => ({ step, moves: stories.map((story) => story.move) });

function tryMove(story) {
  const from = lineHere();
  showLine({ ...from, stories: [...from.stories, story] });
}

function showStop(index, previous) {
  const from = line || picker.isOpen ? null : previous;
  const isSame = Boolean(stop?.entry) && stop.entry.revision === stops[index].entry?.revision && previous === null;
  const isRulingWanted = isSame ? ruling.isOpen : !stop && new URLSearchParams(location.search).has("ruling");
  [stop, line, mistaken] = [stops[index], null, null];
  picker.close();
  const { entry, position, face, top } = stop;
  const scene = { ...stop.scene, pickable: position && !isSaved ? openCells(position) : null };
  const undone = from === index + 1 && stops[from].scene.twist;
  const twist = undone ? { ...undone, clockwise: !undone.clockwise } : from === index - 1 && scene.twist;
  const aim = () => face && (top ? stage.solid.hold(face, top) : stage.solid.reveal(face));
  if (twist) stage.twist(twist, scene).then((isShown) => isShown && aim());
  else {
    stage.show(scene);
    aim();
  }

  if (position || !stop.row) showStanding(entry?.names ?? names, position ?? scene, toWin);
  else showScore(entry.names, scene.won, entry.player, "moving", toWin);
  const repair = entry?.repair.length > 0 && h("ol", {}, ...entry.repair.map((step) => h("li", {}, step)));
  describe([stop.label, " ", entry && badgeOf(entry)], stop.text, scene.lines, repair, stop.row && entry.story);
  ruling.show(entry ?? null, isRulingWanted || (!isSame && Boolean(entry?.fault)));
  if (!(entry?.story && entry.step && review.may_be_advised)) return;
  const mayRetry = "host" in byId("review").dataset && entry.player !== review.computer?.player;
  const onRetry = mayRetry && (() => tryAgain(entry));
  advise(() => adviceOn(entry), { judged: true, onShow: (best) => instead(entry, best), onRetry }, pointAtBetter);
}

/** The net goes back to before a marked turn, so that a tap tries another move in its place. */
function pointAtBetter({ mistake, best }) {
  if (!mistake || stop.scene.twist || picker.isOpen) return;
  const step = stop.entry.step - 1;
  const { position } = stops.find((each) => each.position && each.step === step) ?? { position: review.opening };
  mistaken = { step, position, move: best.move };
  stage.showOnNet({ ...position, cell: best.frames[0].cell, face: best.face, pickable: openCells(position) });
  byId("stage").classList.add("before");
}

/** Opens a new game from just before the turn, in which the computer replies. */
async function tryAgain(entry) {
  const level = review.computer?.level ?? "hard";
  location.assign((await post(`/api/cube/${gameId}/branch`, { step: entry.step - 1, level })).url);
}

/** Starts a line of tries with another move in place of a turn. */
function instead(entry, story) {
  showLine({ step: entry.step - 1, stories: [story] });
  byId("views").scrollIntoView({ block: "nearest" });
  stage.actOut(story, lineScene());
}

function lineScene() {
  const { frames, after } = line.stories.at(-1);
  return { ...frames.at(-1), must_play: after.must_play, pickable: openCells(after) };
}

function showLine(next) {
  if (!next?.stories.length) return showStop(stops.indexOf(stop), null);
  [line, mistaken] = [next, null];
  picker.close();
  const [story, scene] = [line.stories.at(-1), lineScene()];
  stage.show(scene);
  stage.solid.reveal(focusOf(scene));
  showStanding(names, story.after, toWin);
  const takeBack = () => showLine({ ...line, stories: line.stories.slice(0, -1) });
  const buttons = h(
    "div",
    { class: "row" },
    h("button", { class: "button", onclick: takeBack }, "Take back"),
    h("button", { class: "button", onclick: () => showLine(null) }, "Back to the game"),
  );
  describe(`Trying another turn ${story.after.turns}`, story.outcome, scene.lines, buttons, story);
  ruling.show(null, false);
  if (!story.after.result && review.may_be_advised) advise(() => adviceAt(placeOf(next)), { judged: false, onShow: tryMove });
}

function describe(title, text, lines = [], extra = null, story = null) {
  shown++;
  const hadFocus = document.activeElement.closest(".account");
  fill(byId("heading"), title);
  const verdicts = lines.map((each) => h("p", { class: each.outcome === "scored" ? "scored" : "muted" }, each.text));
  const placed = story?.frames[0].text;
  const move = story && h("p", {}, placed, " ", h("b", { class: "move" }, notation(story.move)));
  const said = text !== placed && h("p", {}, text);
  fill(byId("story"), move, text.endsWith(":") ? [said, verdicts] : [verdicts, said], extra);
  fill(byId("advice"));
  byId("stage").classList.toggle("trying", line !== null);
  byId("stage").classList.remove("before");
  if (hadFocus) byId("heading").focus({ preventScroll: true });
}

let asking = Promise.resolve();

// One question at a time, and only about what is still shown, so that a dragged slider starts no queue of searches.
async function advise(ask, options, onAdvice) {
  const wanted = shown;
  fill(byId("advice"), h("p", { class: "muted" }, "Searching…"));
  const answer = asking.then(() => wanted === shown && ask());
  asking = answer.catch(() => {});
  const note = await answer.then(
    (advice) => {
      if (advice && wanted === shown) onAdvice?.(advice);
      return advice && adviceNote(advice, options);
    },
    (error) => h("p", { class: "muted" }, error.message),
  );
  if (wanted === shown) fill(byId("advice"), note);
}

async function catchUp(snapshot) {
  if (snapshot.revision <= newest) return;
  newest = snapshot.revision;
  const game = await get(`${gamePath}/review`);
  if (snapshot.revision < newest) return;
  const wasAtEnd = stop === stops.at(-1) && !line && !(isLinked && stop.entry?.revision === linkedEntry);
  const { id, entry } = stop;
  take(game, newest);
  forgetAdvice();
  // A turn that has been taken back is still there, under another name.
  const sameEntry = stops.filter((each) => each.entry?.revision === entry?.revision);
  stepper.replace(stops, (sameEntry.find((each) => each.id === id) ?? sameEntry[0])?.id);
  if (wasAtEnd) stepper.show(stops.length - 1);
  toast("The game has changed, and this review with it.");
  if (review.may_be_advised) overview.analyse(revision, () => {});
}

// Without a link to a step, the review opens on the result, and goes to the turning point unless someone is reading.
const isLinked = stops.some(({ id }) => location.hash === `#${id}`);
if (!isLinked) history.replaceState(null, "", `#${stops.at(-1).id}`);
const stepper = new Stepper(stops, showStop);
const opened = shown;
const linkedEntry = stop.entry?.revision;

function goToTurningPoint(turn) {
  if (!isLinked && shown === opened && !picker.isOpen) stepper.show(stops.findIndex(({ id }) => id === `turn-${turn}`));
}

// Left and right go by steps, up and down by whole turns.
addEventListener("keydown", (event) => {
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!way || !isShortcut(event)) return;
  event.preventDefault();
  let index = stepper.index + way;
  while (stops[index]?.row && stops[index].row !== stops[index].id) index += way;
  stepper.show(index);
});
// The row of the stop from which a line was tried leads back to it, although the address does not change.
byId("review").addEventListener("click", ({ target }) => line && target.closest("a") && showLine(null));

guardTaps();
if (!isSaved) follow(gamePath, catchUp);
if (review.may_be_advised) overview.analyse(revision, goToTurningPoint);
