// The spaces in our own art: colour bands, stations, utilities and corners, as on the board that lies on the table.

import { svg } from "../dom.js";
import { boxes, isCorner, middle } from "./geometry.js";

/** @import { Space } from "./types.js" */

// Line drawings about 24 units across, centred on the origin.
/** @type {Record<string, string>} */
const DRAWINGS = {
  station: "M-11 5V-8h8v6H9v7zM-12-8h10M4-2v-6h3v6M9 5l3 3M-9 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M2 8.5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  chest: "M-11 8V-3q0-5 5-5H6q5 0 5 5V8zM-11-1h9m4 0h9M-2-3h4v5h-4z",
  tax: "M-4-10h8L2-6q8 5 8 11 0 5-10 5t-10-5q0-6 8-11zM-3-6h6M-3 6l6-6M-3 1h.1M3 5h.1",
  power: "M3-12-8 2h7l-2 10L8-2H1z",
  water: "M0-12Q9-1 9 3A9 9 0 0 1-9 3Q-9-1 0-12zM-5 3q0 4 4 5",
  go: "M11 8H-11l4-3m-4 3 4 3",
  jail: "M-10-10h20v20h-20zM-5-10v20M0-10v20M5-10v20",
  "free parking": "M-10-10h20v20h-20zM-3 6V-6h4a3.5 3.5 0 0 1 0 7h-4",
  "go to jail": "M-12 0h12v12h-12zM-8 0v12M-4 0v12M11-11 3-3m0-6v6h6",
};
const POWER_SPACE = 12; // the other utility is water
const LETTERS_A_LINE = 10; // more are squeezed to fit
const LINE_HEIGHT = 25;

/**
 * @param {Space} space
 * @param {number} number
 */
export function tile({ kind, name, own }, number) {
  const { whole, band, face } = boxes(number);
  const drawing = DRAWINGS[kind === "utility" ? (number === POWER_SPACE ? "power" : "water") : kind];
  const [x, y] = middle(whole);
  const sign = { go: "GO", "question mark": "?" }[kind];
  const isStreet = !drawing && !sign;
  return svg(
    "g",
    { class: `space ${isCorner(number) ? "corner" : ""}`, "data-kind": kind },
    svg("title", {}, title(name)),
    svg("rect", { ...whole, rx: 8 }),
    isStreet && svg("rect", { ...band, rx: 8, class: "band" }),
    isStreet && own && streetName(name, face),
    drawing && svg("path", { d: drawing, transform: `translate(${x} ${y}) scale(${isCorner(number) ? 4.4 : 2.9})` }),
    sign && svg("text", { class: "sign", x, y: kind === "go" ? y - 18 : y }, sign),
  );
}

/**
 * A name that stands alone, in a list or on a button: "First red".
 * @param {string} name
 */
export const title = (name) => name.replace(/^the (.)/, (_, initial) => initial.toUpperCase());

/**
 * Written along the space's longer side, in up to three lines.
 * @param {string} name
 * @param {{ x: number, y: number, width: number, height: number }} box
 */
function streetName(name, box) {
  const [first, second, ...rest] = name.match(new RegExp(`\\S.{0,${LETTERS_A_LINE - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  const lines = [first, second, rest.join(" ")].filter((line) => typeof line === "string" && line !== "");
  const room = Math.max(box.width, box.height) - 8;
  return svg(
    "g",
    { class: "street-name", transform: `translate(${middle(box).join(" ")}) rotate(${box.height > box.width ? -90 : 0})` },
    lines.map((line = "", index) => {
      const squeeze = line.length >= LETTERS_A_LINE && { textLength: room, lengthAdjust: "spacingAndGlyphs" };
      return svg("text", { y: (index - (lines.length - 1) / 2) * LINE_HEIGHT, ...squeeze }, line);
    }),
  );
}
