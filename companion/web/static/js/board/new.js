// The set-up form: names, colours, corners, the coin for a third player, and the roll for first.

import { post } from "../api.js";
import { byId, fill, h, icon } from "../dom.js";
import { COLOURS, die, rollDie, token } from "./art.js";

const CORNERS = { 0: "0 (Go)", 10: "10", 20: "20", 30: "30" };
const SEATING = {
  2: "Two players start on opposite corners.",
  3: "Two players start opposite each other, and a coin has picked the third's corner.",
  4: "Every corner is taken.",
};

let players = [
  { name: "", colour: COLOURS[0], corner: 0 },
  { name: "", colour: COLOURS[1], corner: 20 },
];
let first = players[0];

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

function seatOpposite(player) {
  if (players.length === 2) players.find((other) => other !== player).corner = (player.corner + 20) % 40;
}

function add() {
  players.push({ name: "", colour: unused("colour", COLOURS)[0], corner: toss(freeCorners()) });
  render();
  byId(`name-${players.length - 1}`).focus();
}

function leave(player) {
  players = players.filter((other) => other !== player);
  if (first === player) first = players[0];
  seatOpposite(players[0]);
  render();
}

function tossAgain() {
  const third = players[2];
  third.corner = toss([third.corner, ...freeCorners()]);
  render();
  byId("seating").textContent = `The coin puts ${nameOf(third)} on corner ${third.corner}.`;
}

function rollForFirst() {
  const rounds = [];
  let contenders = players;
  while (contenders.length > 1) {
    const rolls = contenders.map(rollDie);
    const shown = contenders.map((player, index) => h("span", { class: "throw" }, die(rolls[index]), nameOf(player)));
    contenders = contenders.filter((_, index) => rolls[index] === Math.max(...rolls));
    const verdict = contenders.length > 1 ? "A tie: roll again." : `${nameOf(contenders[0])} goes first.`;
    rounds.push(h("p", { class: "row" }, shown, h("strong", {}, verdict)));
  }
  [first] = contenders;
  fill(byId("rolls"), rounds);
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
}

async function start(event) {
  event.preventDefault();
  const { cards, ...rules } = Object.fromEntries(new FormData(event.target));
  byId("start").disabled = true;
  try {
    const game = await post("/api/games", {
      game: "board",
      setup: { players, first: players.indexOf(first), rules, cards },
    });
    location.replace(`/board/${game.id}`);
  } catch (error) {
    Object.assign(byId("problem"), { hidden: false, textContent: error.message });
    byId("start").disabled = false;
  }
}

byId("add").addEventListener("click", add);
byId("toss").addEventListener("click", tossAgain);
byId("roll").addEventListener("click", rollForFirst);
byId("first").addEventListener("change", (event) => (first = players[event.target.selectedIndex]));
byId("setup").addEventListener("submit", start);
render();
