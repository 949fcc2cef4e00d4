// The table page, for the shared screen and for each player's phone.

import { offerToConcede } from "../conceding.js";
import { byId, fill, h, isShortcut } from "../dom.js";
import { keep, kept } from "../kept.js";
import { gameId } from "../live-game.js";
import { showInvitations } from "../phones.js";
import { Announcer } from "../speech.js";
import { Board } from "./board.js";
import { showHand } from "./dealt-cards.js";
import { BoardGame, isSolo } from "./game.js";
import { matchTheTable } from "./match.js";
import { showPrompt } from "./prompt.js";
import { turnRow } from "./turn-log.js";

let board, announcer;

const game = new BoardGame((snapshot, previous) => {
  const { view, seat } = snapshot;
  if (!previous) begin(snapshot);
  board.show(view.position, view.position.mover, "to play");
  showPrompt(snapshot, previous, game, board);
  if (view.hand) showHand(snapshot, previous);
  fill(byId("log"), view.log.map((turn) => turnRow(turn, view.colours)).reverse());
  byId("match").hidden = seat !== null || snapshot.result !== null;
  byId("concede").hidden = snapshot.result !== null || !mayConcede(snapshot).length;
  const next = view.lesson && !view.die ? view.lesson.text : view.undo_request ? "" : view.awaits;
  announcer.announce(snapshot.revision, view.caption, `${view.spoken} ${next}`.trim());
});

function begin(snapshot) {
  const { view, seat, revision } = snapshot;
  board = new Board(byId("board"), view);
  announcer = new Announcer({ muted: seat !== null && !isSolo(snapshot) });
  if (view.cards === "dealt" && seat === null && view.computers.includes(null) && byId("phones") && !snapshot.result) {
    const codes = h("button", { class: "button", onclick: showInvitations }, "Show the codes");
    fill(byId("hand"), h("div", { class: "row spread" }, h("span", { class: "muted" }, "The hands are on your phones."), codes)).hidden = false;
  }
  // Nobody can see their cards until they have joined, so a new dealt game opens with the QR codes.
  const isNewDeal = view.cards === "dealt" && revision === 0 && kept("sessionStorage", "invited") !== Number(gameId);
  if (isNewDeal && seat === null && view.computers.includes(null) && byId("phones")) {
    keep("sessionStorage", "invited", Number(gameId));
    showInvitations();
  }
}

const mayConcede = ({ seat, view }) =>
  view.position.players.filter(({ pieces }, each) => pieces.length && !view.computers[each] && [null, each].includes(seat));

byId("concede").addEventListener("click", () =>
  offerToConcede(
    "Their hand goes to the pile, their pieces and houses leave the board, and the last player left wins.",
    mayConcede(game.snapshot).map(({ name }) => ({ name, concede: () => game.act({ lines: [`concede ${name}`] }) })),
  ),
);
byId("match").addEventListener("click", () => matchTheTable(game));

addEventListener("keydown", (event) => {
  if (isShortcut(event))
    byId("prompt")
      .querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)
      ?.click();
});
