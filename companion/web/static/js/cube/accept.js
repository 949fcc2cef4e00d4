// The dialog that accepts the cube as the referee sees it, and asks who goes on.

import { h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";
import { PLAYERS } from "./art.js";
import { FACES, NAMES } from "./geometry.js";
import { Net } from "./net.js";

const countMarkers = (marks) => marks.replaceAll(".", "").length;

export function acceptCube(game, { colours, marks }) {
  const { view, revision } = game.snapshot;
  const { position, names } = view;
  const players = PLAYERS.map((each) => [each, `${names[each]} (${each})`]);
  // A new marker most likely means that the turn was taken.
  const passed = countMarkers(marks) > countMarkers(position.marks);
  const player = select(players, passed ? { X: "O", O: "X" }[position.player] : position.player);
  const faces = [["", "any face"], ...FACES.map((face) => [face, NAMES[face]])];
  const face = select(faces, (!passed && position.must_play) || "");
  const net = h("div", { class: "felt accepted" });
  new Net(net).show({ colours, marks, won: position.won });

  function submit(event) {
    event.preventDefault();
    dialog.close();
    game.act({ type: "accept", colours, marks, player: player.value, face: face.value || null }, revision);
  }

  const form = h(
    "form",
    { class: "stack", onsubmit: submit },
    h("p", {}, "Play goes on from this cube, and any new line on it scores. If it is not what you hold, rescan first."),
    net,
    h("label", { class: "field" }, "Who plays next", player),
    h("label", { class: "field" }, "On which face", face),
    h("div", { class: "row end" }, closeButton("Cancel"), h("button", { class: "button primary" }, "Accept")),
  );
  const dialog = openDialog("Accept the cube as it is", form);
}

function select(options, chosen) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", {}, items);
}
