// The dialog that accepts the cube as the referee sees it, and asks who goes on.

import { h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";
import { PLAYERS } from "./art.js";
import { FACES, NAMES } from "./geometry.js";
import { holdersForm, select } from "./holders.js";
import { Net } from "./net.js";

const countMarkers = (marks) => marks.replaceAll(".", "").length;

/** When the referee cannot tell how the cube came about, the dialog also asks who holds which face. */
export function acceptCube(game, { colours, marks, phase, scheme }) {
  const { view, revision } = game.snapshot;
  const { position, names } = view;
  const players = PLAYERS.map((each) => [each, `${names[each]} (${each})`]);
  // A new marker most likely means that the turn was taken.
  const passed = countMarkers(marks) > countMarkers(position.marks);
  const holders = phase === "asking" && holdersForm(names, marks, position.won);
  const turns = holders ? countMarkers(marks) : position.turns + passed;
  const player = select(players, PLAYERS[turns % 2]);
  const faces = [["", "any face"], ...FACES.map((face) => [face, NAMES[face]])];
  const face = select(faces, (!passed && position.must_play) || "");
  const net = h("div", { class: "felt accepted" });
  new Net(net).show({ colours, marks, won: position.won });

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
    h("p", {}, `Play goes on from this cube${scoring}. If it is not what you hold, rescan first.`),
    net,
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
}
