// Draws a position: the track with pieces and houses, and the scores in the middle. It knows no rules.

import { fill, h, svg } from "../dom.js";
import { PIECE_NAMES, houseArt, pieceArt, token } from "./art.js";
import { VIEW_BOX, arrange, boxes } from "./geometry.js";
import { tile } from "./spaces.js";

const ART_SIZE = 22; // the room that one of art.js's drawings needs at scale 1
const PIECE_SIZE = 84;
const HELPER_SIZE = 62;
const HOUSE_SIZE = 56;

export class Board {
  #colours;
  #game;
  #pieces;
  #houses = svg("g");
  #ghosts = svg("g");
  #scores = h("div", { class: "scores" });

  constructor(root, game) {
    const { colours, spaces } = game;
    this.#game = game;
    this.#colours = colours;
    // Pieces stay in the document from one position to the next, so that they glide.
    this.#pieces = colours.map((colour) =>
      PIECE_NAMES.map((_, piece) => svg("g", { class: "piece", "data-colour": colour }, pieceArt(colour, piece))),
    );
    const layers = [spaces.map(tile), this.#ghosts, this.#houses, this.#pieces];
    fill(root, svg("svg", { class: "track", viewBox: VIEW_BOX, "aria-hidden": "true" }, layers), this.#scores);
  }

  /** `active` is the seat to mark, with a word on why. */
  show({ players, pile, winner }, active, why) {
    this.#pieces.forEach((drawn, seat) => drawn.forEach((each) => each.toggleAttribute("hidden", !players[seat].pieces.length)));
    const pieces = players.flatMap((player, seat) => player.pieces.map((space, piece) => ({ seat, piece, space })));
    for (const { seat, piece, space, x, y, size } of placed(pieces, "pieces", PIECE_SIZE)) {
      const scale = Math.min(size, piece ? HELPER_SIZE : PIECE_SIZE) / ART_SIZE;
      this.#pieces[seat][piece].style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      this.#pieces[seat][piece].dataset.space = space;
    }
    const houses = players.flatMap((player, seat) => player.houses.map(({ space }) => ({ seat, space })));
    fill(
      this.#houses,
      placed(houses, "houses", HOUSE_SIZE).map((house) => this.#house(house)),
    );
    const status = (seat) => (winner === null ? seat === active && why : seat === winner && "wins");
    fill(
      this.#scores,
      players.map((player, seat) => score(player, seat, status(seat), this.#game)),
      h("p", { class: "pile" }, h("span", {}, h("b", { id: "pile" }, pile), " in the pile")),
    );
  }

  /** Outlines each `{ space }` of `landings`. One that also has a `piece` shows that piece of the seat's, faintly. */
  preview(seat, landings) {
    const colour = this.#colours[seat];
    const ghosts = placed(landings, "pieces", HELPER_SIZE).map((ghost) =>
      svg(
        "g",
        { class: "ghost", "data-colour": colour },
        svg("rect", { ...boxes(ghost.space).whole, rx: 12 }),
        "piece" in ghost && svg("g", { transform: at(ghost) }, pieceArt(colour, ghost.piece)),
      ),
    );
    fill(this.#ghosts, ghosts);
  }

  #house(house) {
    const colour = this.#colours[house.seat];
    return svg("g", { class: "house", "data-colour": colour, transform: at(house) }, houseArt(colour));
  }
}

const at = ({ x, y, size }) => `translate(${x} ${y}) scale(${size / ART_SIZE})`;

/** Gives each thing a place of its own in one part of its space. */
function placed(things, part, largest) {
  return things.map((thing) => {
    const together = things.filter((other) => other.space === thing.space);
    return { ...thing, ...arrange(boxes(thing.space)[part], together.length, largest)[together.indexOf(thing)] };
  });
}

function score({ name, hand, pieces, houses, pairs }, seat, status, { colours, computers, rules, spaces }) {
  const [colour, toWin] = [colours[seat], Number(rules.pairs)];
  const slots = Array.from({ length: toWin }, (_, index) =>
    h(
      "span",
      { class: `pair ${index < pairs.length ? "laid" : ""}` },
      index < pairs.length && h("small", {}, pairs[index] ?? "✓"),
    ),
  );
  const named = (numbers) => numbers.map((space) => spaces[space].name).join(", ") || "no space";
  const whereabouts = `Pieces on ${named(pieces)}. Houses on ${named(houses.map((house) => house.space))}.`;
  const remark = (!pieces.length && "conceded") || status || (computers[seat] && computers[seat]);
  return h(
    "div",
    { class: `score ${status ? "active" : ""}`, "data-colour": colour },
    token(colour),
    h("p", { class: "score-name" }, h("b", {}, name), remark && h("small", {}, remark)),
    h(
      "p",
      { class: "pairs", role: "img", "aria-label": `${pairs.length} of ${toWin} pairs` },
      slots,
      h("b", {}, `${pairs.length}/${toWin}`),
    ),
    h("p", { class: "score-hand" }, h("b", {}, hand), h("small", {}, hand === 1 ? "card" : "cards")),
    h("p", { class: "unseen" }, whereabouts),
  );
}
