// "Match the table": a form over the position. Only what was changed is sent, as the record's `set` lines.

import { h } from "../dom.js";
import { closeButton, openDialog } from "../notices.js";
import { PIECE_NAMES, token } from "./art.js";
import { title } from "./spaces.js";

const DECK_SIZE = 52;

export function matchTheTable(game) {
  const { revision, view } = game.snapshot;
  const playing = view.position.players.filter(({ pieces }) => pieces.length);
  const rows = playing.map((player) => playerRow(player, view.colours[view.position.players.indexOf(player)], view));
  const landed = h("input", { type: "checkbox", checked: true });
  const turn = h(
    "select",
    {},
    h("option", { value: "" }, "Leave the turn as it is"),
    playing.map(({ name }) => h("option", { value: `set ${name} turn` }, `${name} to roll`)),
  );
  const pile = h("p", { class: "muted", role: "status" });
  const problem = h("p", { class: "notice danger", role: "alert", hidden: true });

  const orphaned = view.position.players.flatMap(({ pieces, pairs }) => (pieces.length ? [] : pairs)).length;

  function count() {
    const left = rows.reduce((cards, row) => cards - row.cards(), DECK_SIZE - 2 * orphaned);
    pile.textContent = `That leaves ${left} in the pile. Each house stands for one pair.`;
  }

  async function save(event) {
    event.preventDefault();
    const lines = [...rows.flatMap((row) => row.changes(landed.checked)), turn.value].filter(Boolean);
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
    h(
      "label",
      { class: "choice" },
      landed,
      h(
        "span",
        {},
        h("strong", {}, "The last roll really ended here"),
        h("small", {}, "What the wrong spaces caused is taken back, and the true ones give what they give. Leave the cards as they are."),
      ),
    ),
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

function playerRow(player, colour, { spaces, cards, rules }) {
  const isDealt = cards === "dealt";
  const picker = (chosen, none) =>
    h(
      "select",
      {},
      none && h("option", { value: "" }, none),
      spaces.map(({ name }, space) => h("option", { value: space, selected: space === chosen }, title(name))),
    );
  const picked = (pickers) => pickers.filter(({ value }) => value).map(({ value }) => Number(value));
  const pieces = player.pieces.map((space) => picker(space));
  const limits = { min: 0, max: DECK_SIZE, required: true, disabled: isDealt };
  const hand = h("input", { type: "number", value: player.hand, ...limits });
  const built = player.houses.map((house) => house.space);
  const houses = [];
  const element = h(
    "fieldset",
    { class: "correction", oninput: offerAnotherHouse },
    h("legend", {}, token(colour), " ", player.name),
    pieces.map((input, piece) => field(PIECE_NAMES[piece], input)),
    field("Cards", hand),
  );

  function addHouse(space) {
    houses.push(picker(space, !isDealt && "No house"));
    element.append(field(`House ${houses.length}`, houses.at(-1)));
  }

  function offerAnotherHouse() {
    if (!isDealt && picked(houses).length === houses.length && houses.length < Number(rules.pairs)) addHouse();
  }

  built.forEach(addHouse);
  offerAnotherHouse();
  const change = (what, now, was) => now.join() !== was.join() && `set ${player.name} ${what} ${now.join(" ")}`;
  return {
    element,
    cards: () => Number(hand.value) + 2 * picked(houses).length,
    changes: (landed) => [
      change(landed ? "recounted" : "pieces", picked(pieces), player.pieces),
      change("hand", [hand.valueAsNumber], [player.hand]),
      change("houses", picked(houses), built),
    ],
  };
}
