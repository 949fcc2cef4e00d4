// The panel that says what the table is waiting for, and takes the taps.

import { seated } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { gameId } from "../live-game.js";
import { toast } from "../notices.js";
import { die, token } from "./art.js";
import { dutyPrompt } from "./dealt-cards.js";
import { followRematch, onHost, startRematch } from "./game.js";
import { computerWaiting, keepToScript, lessonCard, undoRequest } from "./interruptions.js";
import { outcomePrompt, pairButtons } from "./real-cards.js";
import { rollPrompt } from "./roll.js";

let tappedRevision = null;

export function showPrompt(snapshot, previous, game, board) {
  const { view } = snapshot;
  const { mover, chooser, winner } = view.position;
  const panel = byId("prompt");
  const focused = panel.contains(document.activeElement) && document.activeElement;
  const act = (action) => {
    tappedRevision = snapshot.revision;
    game.act(action);
  };
  const send = (lines) => act({ lines });
  const preview = (landings) => board.preview(mover, landings);

  const wasChoosing = panel.querySelector('.dice [aria-pressed="true"]') && !previous.view.die;
  if (wasChoosing && tappedRevision !== previous.revision && snapshot.turns > previous.turns)
    toast("Someone else has entered that turn.");

  const duty = view.prompt?.duty;
  const isDeal = snapshot.turns === 0;
  preview(duty ? [{ space: duty.space }] : []);
  if (winner !== null) {
    fill(panel, undoRequest(snapshot, game), victory(snapshot));
  } else {
    fill(
      panel,
      undoRequest(snapshot, game),
      lessonCard(snapshot, game),
      h("h2", { tabindex: -1 }, token(view.colours[chooser]), " ", headline(snapshot)),
      computerWaiting(snapshot, game),
      duty && h("p", { class: "muted" }, situation(duty, snapshot)),
      !view.prompt && view.die && die(view.die),
      view.prompt && !duty && rollPrompt(snapshot, { send, preview, throwDie: () => game.throwDie() }),
      duty && (view.cards === "real" ? outcomePrompt(view, send) : dutyPrompt(snapshot, act)),
      view.waivable.map((owner, index) => waiver(owner, () => act({ waive: index }))),
      view.cards === "real" && pairButtons(view, isDeal, isDeal ? (lines) => game.actNext({ lines }) : send),
    );
  }
  if (view.lesson?.line) keepToScript(panel, view.lesson.line);
  if (focused) refocus(panel, focused);
}

/** To the same control if it is still there. Otherwise to the heading, where a stray Enter plays nothing. */
function refocus(panel, was) {
  const name = ["data-line", "data-repeats"].find((attribute) => was.hasAttribute(attribute));
  const same = name && panel.querySelector(`[${name}="${CSS.escape(was.getAttribute(name))}"]:enabled`);
  (same || panel.querySelector("h2")).focus({ preventScroll: true });
}

function headline({ seat, players, view: { position, prompt, cards, die: thrown } }) {
  const isPaying = position.waiting === "toll" && cards === "real";
  const verbs = { toll: `${isPaying ? "pay" : "take"} a toll`, roll: thrown ? "move" : "roll" };
  const verb = verbs[position.waiting] ?? position.waiting;
  if (seat === position.chooser) return `Your turn to ${verb}`;
  return `${prompt ? "" : "Waiting for "}${players[isPaying ? position.mover : position.chooser]} to ${verb}`;
}

function situation({ kind, piece, space, opponents }, { players, view }) {
  const who = opponents.map((seat) => players[seat]).join(" and ");
  const detail = { ask: ` with ${who}`, toll: `, where ${who} has a house`, draw: "" }[kind];
  return `${players[view.position.mover]}'s ${piece ? "helper" : "main piece"} is on ${view.spaces[space].name}${detail}.`;
}

function waiver(owner, waive) {
  const button = h("button", { class: "button", "aria-label": `Waive ${owner}'s toll`, onclick: waive }, "Waive");
  return h("div", { class: "notice warning row spread" }, `${owner} takes a toll of one card.`, button);
}

function victory({ players, turns, view, live }) {
  const { winner } = view.position;
  const isByPairs = view.position.players[winner].pairs.length === Number(view.rules.pairs);
  const how = isByPairs ? `${{ 4: "Four", 5: "Five", 6: "Six" }[view.rules.pairs]} pairs` : "The last one left";
  return h(
    "div",
    { class: "stack victory" },
    token(view.colours[winner]),
    h("h2", { tabindex: -1 }, `${players[winner]} wins!`),
    h("p", { class: "muted" }, `${how} after ${turns} ${turns === 1 ? "turn" : "turns"}.`),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: seated(`/board/${gameId}/review`) }, "Review the game"),
      live
        ? h("button", { class: "button", onclick: () => followRematch(live.rematch) }, "Go to the rematch")
        : onHost && h("button", { class: "button", onclick: (event) => startRematch(event.target) }, "Rematch"),
    ),
  );
}
