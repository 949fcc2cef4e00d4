// The review page: step through a game, see its evidence, and try other moves.

import { get } from "../api.js";
import { byId, fill, h, isShortcut } from "../dom.js";
import { gamePath } from "../live-game.js";
import { Stepper } from "../stepper.js";
import { adviceAt, adviceNote, adviceOn, mistakeBadge } from "./advice.js";
import { badgeOf, logRow, spoils } from "./log.js";
import { Picker } from "./picker.js";
import { showScore, showStanding } from "./scoreboard.js";
import { Stage, focusOf, openCells } from "./stage.js";
import { stopsOf } from "./stops.js";

const { review } = await get(`${gamePath}/review`);
const { names } = review;
const stops = stopsOf(review);

let stop = null;
let line = null; // moves being tried: `{ step, stories }`
let shown = 0; // counts what has been shown, so that late advice is dropped

const stage = new Stage((cell) => {
  picker.pick(cell, line?.stories.at(-1).after ?? stop.position, placeOf(lineHere()));
});
const picker = new Picker(stage, { verb: "Try it", onConfirm: tryMove, onCancel: () => showLine(line) });

const lineHere = () => line ?? { step: stop.step, stories: [] };
const placeOf = ({ step, stories }) => ({ step, moves: stories.map((story) => story.move) });

function tryMove(story) {
  const from = lineHere();
  showLine({ ...from, stories: [...from.stories, story] });
}

function showStop(index, previous) {
  const from = line || picker.isOpen ? null : previous;
  [stop, line] = [stops[index], null];
  picker.close();
  const { entry, position, face, top } = stop;
  const scene = { ...stop.scene, pickable: position && openCells(position) };
  const undone = from === index + 1 && stops[from].scene.twist;
  const twist = undone ? { ...undone, clockwise: !undone.clockwise } : from === index - 1 && scene.twist;
  const aim = () => face && (top ? stage.solid.hold(face, top) : stage.solid.reveal(face));
  if (twist) stage.twist(twist, scene).then((isShown) => isShown && aim());
  else {
    stage.show(scene);
    aim();
  }

  if (position || !stop.row) showStanding(names, position ?? scene);
  else showScore(names, scene.won, entry.player, "moving");
  const repair = entry?.repair.length > 0 && h("ol", {}, ...entry.repair.map((step) => h("li", {}, step)));
  describe([stop.label, " ", entry && badgeOf(entry)], stop.text, scene.lines, repair);
  showEvidence(entry);
  if (entry?.story && entry.step) advise(adviceOn(entry), { judged: true, onShow: (best) => instead(entry, best) });
}

/** Starts a line of tries with another move in place of a turn. */
function instead(entry, story) {
  showLine({ step: entry.step - 1, stories: [story] });
  stage.actOut(story, lineScene());
}

function lineScene() {
  const { frames, after } = line.stories.at(-1);
  return { ...frames.at(-1), must_play: after.must_play, pickable: openCells(after) };
}

function showLine(next) {
  if (!next?.stories.length) return showStop(stops.indexOf(stop), null);
  line = next;
  picker.close();
  const [story, scene] = [line.stories.at(-1), lineScene()];
  stage.show(scene);
  stage.solid.reveal(focusOf(scene));
  showStanding(names, story.after);
  const takeBack = () => showLine({ ...line, stories: line.stories.slice(0, -1) });
  const buttons = h(
    "div",
    { class: "row" },
    h("button", { class: "button", onclick: takeBack }, "Take back"),
    h("button", { class: "button", onclick: () => showLine(null) }, "Back to the game"),
  );
  describe(`Trying ${placeOf(line).moves.join(" ")}`, story.outcome, scene.lines, buttons);
  showEvidence(null);
  if (!story.after.result) advise(adviceAt(placeOf(line)), { judged: false, onShow: tryMove });
}

function describe(title, text, lines = [], extra = null) {
  shown++;
  fill(byId("heading"), title);
  const verdicts = lines.map((each) => h("p", { class: each.outcome === "scored" ? "scored" : "muted" }, each.text));
  fill(byId("story"), text.endsWith(":") ? [h("p", {}, text), verdicts] : [verdicts, h("p", {}, text)], extra);
  fill(byId("advice"));
  byId("stage").classList.toggle("trying", line !== null);
}

async function advise(answer, options) {
  const wanted = shown;
  const advice = await answer;
  if (wanted === shown) fill(byId("advice"), adviceNote(advice, options));
}

function showEvidence(entry) {
  const figure = byId("evidence");
  if (!figure) return; // pictures stay on the host computer
  figure.hidden = !entry?.picture;
  if (entry?.picture) figure.querySelector("img").src = `${gamePath}/pictures/${entry.revision}`;
}

function twistNames({ frames }) {
  const twists = frames.flatMap(({ twist }) => twist?.name ?? []);
  return h("span", { class: "twists", title: "The twists, with white up and green in front" }, twists.join(" "));
}

function listEntries() {
  const rows = stops
    .filter(({ id, row = id }) => id === row)
    .map(({ id, entry }) => {
      if (!entry) return logRow({ type: "open", text: "The opening." }, { href: `#${id}` });
      const slot = h("span", { id: `mistake-${entry.revision}` });
      return logRow(entry, {
        href: `#${id}`,
        body: entry.story ? [twistNames(entry.story), spoils(entry, names), slot] : entry.text,
      });
    });
  fill(byId("log"), rows);
}

/** One turn at a time, so that stepping never waits behind more than one search. */
async function markMistakes() {
  const turns = review.log.filter((entry) => entry.story && entry.step);
  let mistakes = 0;
  for (const [index, entry] of turns.entries()) {
    byId("search").textContent = `Searching turn ${index + 1} of ${turns.length}…`;
    const advice = await adviceOn(entry);
    fill(byId(`mistake-${entry.revision}`), mistakeBadge(advice));
    mistakes += Boolean(advice.mistake);
  }
  byId("search").textContent = `The search marks ${mistakes} of ${turns.length} turns.`;
}

listEntries();
const stepper = new Stepper(stops, showStop);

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
byId("log").addEventListener("click", () => line && showLine(null));

markMistakes();
