// The dialog that accepts the cube as the referee sees it, and asks who goes on.

import { h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";
import { PLAYERS } from "./art.js";
import { FACES, NAMES } from "./geometry.js";
import { holdersForm, select } from "./holders.js";
import { Net } from "./net.js";

const NEXT_MARK = { ".": "X", X: "O", O: "." };

const countMarkers = (marks) => marks.replaceAll(".", "").length;

/** When the referee cannot tell how the cube came about, the dialog also asks who holds which face. */
export function acceptCube(game, { colours, marks, phase, scheme }) {
  const { view, revision } = game.snapshot;
  const { position, names } = view;
  const players = PLAYERS.map((each) => [each, `${names[each]} (${each})`]);
  // A new marker most likely means that the turn was taken.
  const passed = countMarkers(marks) > countMarkers(position.marks);
  const holders = phase === "asking" && holdersForm(names, marks, position.won);
  const player = select(players, position.player);
  const faces = [["", "any face"], ...FACES.map((face) => [face, NAMES[face]])];
  const face = select(faces, (!passed && position.must_play) || "");
  const net = h("div", { class: "felt accepted" });
  const count = h("p", { class: "muted small", role: "status" });
  const drawn = new Net(net, (cell) => {
    marks = marks.slice(0, cell) + NEXT_MARK[marks[cell]] + marks.slice(cell + 1);
    show();
  });

  function show() {
    const [x, o] = PLAYERS.map((each) => marks.split(each).length - 1);
    const turns = holders ? x + o : position.turns + (x + o > countMarkers(position.marks));
    const doubt = holders && x !== o && x !== o + 1 ? " No game has those numbers, so one is missing or wrong." : "";
    player.value = PLAYERS[turns % 2];
    count.textContent = `${x} X and ${o} O.${doubt} A marker on the white centre can be taken for the maker's logo.`;
    drawn.show({ colours, marks, won: position.won, pickable: () => true });
  }

  function submit(event) {
    event.preventDefault();
    dialog.close();
    const late = holders && { won: holders.read(), scheme: view.start ? null : scheme };
    game.act({ type: "accept", colours, marks, player: player.value, face: face.value || null, ...late }, revision);
  }

  const scoring = holders ? "" : ", and any new line on it scores";
  const form = h(
    "form",
    { class: "stack", onsubmit: submit },
    h("p", {}, `Play goes on from this cube${scoring}. Tap a cell to change its marker. If a colour is wrong, rescan first.`),
    net,
    count,
    holders?.fields,
    h(
      "div",
      { class: "holders" },
      h("label", { class: "field" }, "Who plays next", player),
      h("label", { class: "field" }, "On which face", face),
    ),
    h("div", { class: "row end" }, closeButton("Cancel"), h("button", { class: "button primary" }, "Accept")),
  );
  const dialog = openDialog(holders ? "Who holds which face?" : "Accept the cube as it is", form);
  show();
}
