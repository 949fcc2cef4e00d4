// The panel that says what the table is waiting for, and takes the taps.

import { post, seated } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { gameId, gamePath } from "../live-game.js";
import { toast } from "../notices.js";
import { PIECE_NAMES, token } from "./art.js";
import { askPrompt } from "./dealt-cards.js";
import { outcomePrompt, pairButtons } from "./real-cards.js";
import { rollPrompt } from "./roll.js";

let tappedRevision = null;

export function showPrompt(snapshot, previous, game, board) {
  const { view } = snapshot;
  const { mover, winner } = view.position;
  const panel = byId("prompt");
  const hadFocus = panel.contains(document.activeElement);
  const act = (action) => {
    tappedRevision = snapshot.revision;
    game.act(action);
  };
  const send = (lines, event) => act({ lines }, event);
  const preview = (landings) => board.preview(mover, landings);

  const wasChoosing = panel.querySelector(".split") && tappedRevision !== previous.revision;
  if (wasChoosing && snapshot.turns > previous.turns) toast("Someone else has entered that turn.");

  const duty = view.prompt?.duty;
  preview(duty ? [{ space: duty.space }] : []);
  if (winner !== null) {
    fill(panel, victory(snapshot));
  } else {
    fill(
      panel,
      h("h2", {}, token(view.colours[mover]), " ", headline(snapshot)),
      duty && h("p", { class: "muted" }, situation(duty, snapshot.players)),
      view.prompt && !duty && rollPrompt(view, send, preview),
      duty && (view.cards === "real" ? outcomePrompt(view, send) : askPrompt(view, act)),
      view.waivable.map((owner, index) => waiver(owner, (event) => act({ waive: index }, event))),
      view.cards === "real" && pairButtons(view, snapshot.turns === 0, send),
    );
  }
  if (hadFocus) panel.querySelector("button, a")?.focus({ preventScroll: true });
}

function headline({ seat, players, view: { position, prompt } }) {
  const verb = position.waiting === "toll" ? "pay a toll" : position.waiting;
  if (seat === position.mover) return `Your turn to ${verb}`;
  return `${prompt ? "" : "Waiting for "}${players[position.mover]} to ${verb}`;
}

function situation({ kind, piece, space, opponents }, names) {
  const who = opponents.map((seat) => names[seat]).join(" and ");
  const detail = { ask: ` with ${who}`, toll: `, where ${who} has a house`, draw: "" }[kind];
  return `${PIECE_NAMES[piece]} is on ${space}${detail}.`;
}

function waiver(owner, waive) {
  const button = h("button", { class: "button", "aria-label": `Waive ${owner}'s toll`, onclick: waive }, "Waive");
  return h("div", { class: "notice warning row spread" }, `${owner} takes a toll of one card.`, button);
}

function victory({ players, turns, view }) {
  const { winner } = view.position;
  const onHost = "host" in byId("prompt").dataset;
  return h(
    "div",
    { class: "stack victory" },
    token(view.colours[winner]),
    h("h2", {}, `${players[winner]} wins!`),
    h("p", { class: "muted" }, `Six pairs after ${turns} ${turns === 1 ? "turn" : "turns"}.`),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: seated(`/board/${gameId}/review`) }, "Review the game"),
      onHost && h("button", { class: "button", onclick: rematch }, "Rematch"),
    ),
  );
}

async function rematch() {
  location.assign(`/board/${(await post(`${gamePath}/rematch`)).id}`);
}
