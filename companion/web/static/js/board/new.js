// The set-up form: names, colours, corners, the coin for a third player, and the roll for first.

import { post } from "../api.js";
import { byId, fill, h, icon } from "../dom.js";
import { guardTaps } from "../taps.js";
import { COLOURS, die, rollDie, token } from "./art.js";
import { choices, forgetDraft, keepDraft, restoreDraft, spaceNames } from "./draft.js";

const CORNERS = { 0: "Go", 10: "Jail", 20: "Free Parking", 30: "Go to Jail" };
const PLAYED_BY = { "": "A person", easy: "Easy computer", medium: "Medium computer", hard: "Hard computer" };
const SEATING = {
  2: "Two players start on opposite corners.",
  3: "Two players start opposite each other, and a coin has picked the third's corner.",
  4: "Every corner is taken.",
};
const HOW_TO_START = "The highest roll starts, and turns go clockwise.";

const draft = restoreDraft();
let players = draft?.players ?? [
  { name: "", colour: COLOURS[0], corner: 0 },
  { name: "", colour: COLOURS[1], corner: 20 },
];
let first = players[draft?.first ?? 0];
let rounds = []; // of the roll for first, while its result stands

const nameOf = (player) => player.name.trim() || `Player ${players.indexOf(player) + 1}`;
const unused = (key, values) => values.filter((value) => !players.some((player) => player[key] === value));
const freeCorners = () => unused("corner", Object.keys(CORNERS).map(Number));
const toss = (options) => options[Math.floor(Math.random() * options.length)];

/** Gives a player a colour or corner; whoever had it gets theirs in exchange. */
function assign(player, key, value) {
  const holder = players.find((other) => other[key] === value);
  if (holder) holder[key] = player[key];
  player[key] = value;
  seatOpposite(player);
  render();
}

function setComputer(player, level) {
  player.computer = level || undefined;
  if (level) {
    player.name ||= unused("name", ["Computer", "Computer B", "Computer C", "Computer D"])[0];
    byId("setup").elements.cards.value = "dealt";
  }
  render();
}

function seatOpposite(player) {
  if (players.length === 2) players.find((other) => other !== player).corner = (player.corner + 20) % 40;
}

function add() {
  rounds = [];
  players.push({ name: "", colour: unused("colour", COLOURS)[0], corner: toss(freeCorners()) });
  render();
  byId(`name-${players.length - 1}`).focus();
}

function leave(player) {
  rounds = [];
  players = players.filter((other) => other !== player);
  if (first === player) first = players[0];
  seatOpposite(players[0]);
  render();
}

function tossAgain() {
  const third = players[2];
  third.corner = toss([third.corner, ...freeCorners()]);
  render();
  byId("seating").textContent = `The coin puts ${nameOf(third)} on ${CORNERS[third.corner]}.`;
}

function rollForFirst() {
  rounds = [];
  let contenders = players;
  while (contenders.length > 1) {
    const rolls = contenders.map(rollDie);
    const highest = contenders.filter((_, index) => rolls[index] === Math.max(...rolls));
    rounds.push({ contenders, rolls, highest });
    contenders = highest;
  }
  [first] = contenders;
  renderFirst();
}

function row(player, index) {
  const field = (label, control) => h("label", { class: "field" }, label, control);
  const picker = (key, labels, parse) =>
    h(
      "select",
      { id: `${key}-${index}`, onchange: (event) => assign(player, key, parse(event.target.value)) },
      labels.map(([value, label]) => h("option", { value, selected: parse(value) === player[key] }, label)),
    );
  const name = h("input", {
    id: `name-${index}`,
    value: player.name,
    maxlength: 40,
    required: true,
    autocomplete: "off",
  });
  name.addEventListener("input", () => {
    player.name = name.value;
    renderFirst();
  });
  const removal = {
    class: "button quiet",
    type: "button",
    "aria-label": `Remove player ${index + 1}`,
    disabled: players.length === 2,
  };
  return h(
    "div",
    { class: "seat" },
    token(player.colour),
    field(`Player ${index + 1}`, name),
    field(
      "Colour",
      picker(
        "colour",
        COLOURS.map((colour) => [colour, colour]),
        String,
      ),
    ),
    field("Corner", picker("corner", Object.entries(CORNERS), Number)),
    field(
      "Played by",
      h(
        "select",
        { id: `computer-${index}`, onchange: (event) => setComputer(player, event.target.value) },
        Object.entries(PLAYED_BY).map(([value, label]) =>
          h("option", { value, selected: value === player.computer }, label),
        ),
      ),
    ),
    h("button", { ...removal, onclick: () => leave(player) }, icon("close")),
  );
}

function render() {
  const focused = document.activeElement.id;
  fill(byId("players"), players.map(row));
  byId("add").hidden = players.length === COLOURS.length;
  byId("toss").hidden = players.length !== 3;
  byId("seating").textContent = SEATING[players.length];
  renderFirst();
  if (focused) byId(focused)?.focus();
}

function renderFirst() {
  fill(
    byId("first"),
    players.map((player) => h("option", { selected: player === first }, nameOf(player))),
  );
  fill(byId("rolls"), rounds.length ? rounds.map(round) : h("p", { class: "muted small" }, HOW_TO_START));
}

function round({ contenders, rolls, highest }) {
  const shown = contenders.map((player, index) => h("span", { class: "throw" }, die(rolls[index]), nameOf(player)));
  const verdict = highest.length > 1 ? "A tie: roll again." : `${nameOf(highest[0])} goes first.`;
  return h("p", { class: "row" }, shown, h("strong", {}, verdict));
}

async function start(event) {
  event.preventDefault();
  const { cards, draw_and_toll, ...rules } = choices();
  byId("start").disabled = true;
  try {
    const game = await post("/api/games", {
      game: "board",
      setup: { players, first: players.indexOf(first), rules, cards, draw_and_toll, spaces: spaceNames() },
    });
    forgetDraft();
    location.replace(`/board/${game.id}`);
  } catch (error) {
    Object.assign(byId("problem"), { hidden: false, textContent: error.message });
    byId("start").disabled = false;
  }
}

byId("add").addEventListener("click", add);
byId("toss").addEventListener("click", tossAgain);
byId("roll").addEventListener("click", rollForFirst);
byId("first").addEventListener("change", (event) => {
  first = players[event.target.selectedIndex];
  rounds = [];
  renderFirst();
});
byId("setup").addEventListener("submit", start);
keepDraft(() => ({ players, first: players.indexOf(first) }));
guardTaps();
render();
