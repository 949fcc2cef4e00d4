// Small drawings. Each colour has a shape of its own, so nobody has to tell red from green.

import { h, svg } from "../dom.js";

// About 20 units across, centred on the origin.
const SHAPES = {
  red: "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0z",
  blue: "M-7-9H7l2 2V7L7 9H-7l-2-2V-7z",
  yellow: "M0-12 11.5 8.5h-23z",
  green: "M0-11.5 11.5 0 0 11.5-11.5 0z",
};
const STAR = "M0-6 1.6-2l4.3.3-3.3 2.8 1 4.2L0 3l-3.6 2.3 1-4.2-3.3-2.8L-1.6-2z";
// Cells of a three by three grid, row by row.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const AS_TEXT = "\ufe0e"; // keeps phones from drawing a suit as an emoji

export const COLOURS = Object.keys(SHAPES);
export const PIECE_NAMES = ["Main piece", "Helper", "Other helper"];

export const shape = (colour, attributes) => svg("path", { class: "shape", d: SHAPES[colour], ...attributes });

/** Piece 0, the main piece, wears a star. The helpers look alike, as real ones do. */
export function pieceArt(colour, piece) {
  const drop = colour === "yellow" ? 1.8 : 0; // a triangle is widest below its middle
  return [shape(colour), piece === 0 && svg("path", { class: "mark", d: STAR, transform: `translate(0 ${drop})` })];
}

export const houseArt = (colour) => [
  svg("path", { d: "M-9 9V-2L0-10 9-2V9z" }),
  shape(colour, { transform: "translate(0 2.5) scale(0.42)" }),
];

/** A player's shape, to stand beside their name. */
export const token = (colour) =>
  svg("svg", { class: "token", viewBox: "-12 -12 24 24", "data-colour": colour, "aria-hidden": "true" }, shape(colour));

export function die(value) {
  const pips = PIPS[value].map((cell) =>
    svg("circle", { cx: 6 + (cell % 3) * 6, cy: 6 + Math.floor(cell / 3) * 6, r: 2.1 }),
  );
  const face = svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 4.5 });
  return svg("svg", { class: "die", viewBox: "0 0 24 24", role: "img", "aria-label": value }, face, pips);
}

export const rollDie = () => 1 + Math.floor(Math.random() * 6);

export const rankOf = (card) => card.slice(0, -1);

/** A hand of cards such as "10H". Those in `fresh` stand out. */
export function hand(cards, fresh = []) {
  const drawn = cards.map((card) => {
    const [symbol, suit] = SUITS[card.at(-1)];
    const look = `card ${"HD".includes(card.at(-1)) ? "red" : ""} ${fresh.includes(card) ? "new" : ""}`;
    const attributes = { class: look, "data-card": card, "aria-label": `${rankOf(card)} of ${suit}` };
    return h("li", attributes, h("span", {}, rankOf(card)), h("span", {}, symbol + AS_TEXT));
  });
  return h("ul", { class: "cards" }, drawn);
}
