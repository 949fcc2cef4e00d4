// "Match the table": a form over the position. Only what was changed is sent, as the record's `set` lines.

import { h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";
import { PIECE_NAMES, token } from "./art.js";
import { SPACES } from "./geometry.js";

const DECK_SIZE = 52;

export function matchTheTable(game) {
  const { revision, view } = game.snapshot;
  const rows = view.position.players.map((player, seat) =>
    playerRow(player, view.colours[seat], view.cards === "dealt"),
  );
  const turn = h(
    "select",
    {},
    h("option", { value: "" }, "Leave the turn as it is"),
    view.position.players.map(({ name }) => h("option", { value: `set ${name} turn` }, `${name} to roll`)),
  );
  const pile = h("p", { class: "muted", role: "status" });
  const problem = h("p", { class: "notice danger", role: "alert", hidden: true });

  function count() {
    const left = rows.reduce((cards, row) => cards - row.cards(), DECK_SIZE);
    pile.textContent = `That leaves ${left} in the pile. Each house stands for one pair.`;
  }

  async function save(event) {
    event.preventDefault();
    const lines = [...rows.flatMap((row) => row.changes()), turn.value].filter(Boolean);
    try {
      if (lines.length) await game.act({ lines }, revision);
      dialog.close();
    } catch (error) {
      const moved = "The game has moved on meanwhile. Cancel, and open this again.";
      Object.assign(problem, { hidden: false, textContent: error.code === "stale" ? moved : error.message });
    }
  }

  const form = h(
    "form",
    { class: "stack", oninput: count, onsubmit: save },
    rows.map((row) => row.element),
    field("Turn", turn),
    pile,
    problem,
    h(
      "div",
      { class: "row end" },
      closeButton("Cancel"),
      h("button", { class: "button primary" }, "Save the correction"),
    ),
  );
  const dialog = openDialog("Match the table", form, { wide: true });
  count();
}

const field = (label, input) => h("label", { class: "field" }, label, input);
const number = (value, max, disabled = false) =>
  h("input", { type: "number", min: 0, max, required: true, value, disabled });

function playerRow(player, colour, isDealt) {
  const pieces = player.pieces.map((space) => number(space, SPACES - 1));
  const hand = number(player.hand, DECK_SIZE, isDealt);
  const built = player.houses.map((house) => house.space);
  const houses = h("input", { value: built.join(" "), pattern: "[0-9 ,]*", title: "Space numbers, such as 0 7 22" });
  const houseSpaces = () => (houses.value.match(/\d+/g) ?? []).map(Number);
  const change = (what, now, was) => now.join() !== was.join() && `set ${player.name} ${what} ${now.join(" ")}`;
  return {
    element: h(
      "fieldset",
      { class: "correction" },
      h("legend", {}, token(colour), " ", player.name),
      pieces.map((input, piece) => field(PIECE_NAMES[piece], input)),
      field("Cards", hand),
      field("Houses on", houses),
    ),
    cards: () => Number(hand.value) + 2 * houseSpaces().length,
    changes: () => [
      change(
        "pieces",
        pieces.map((input) => input.valueAsNumber),
        player.pieces,
      ),
      change("hand", [hand.valueAsNumber], [player.hand]),
      change("houses", houseSpaces(), built),
    ],
  };
}
