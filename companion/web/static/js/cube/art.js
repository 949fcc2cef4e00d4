// What the flat net and the solid cube both draw. A cell is one unit wide.
//
// A scene is `{ colours, marks }`, 54 characters each, with any of:
//   won        { face: player }
//   must_play  the face to frame
//   cell       the cell to ring
//   lines      [{ cells, outcome }]
//   arrows     [{ twist, way, face }]: `way`, 0 or 1, picks the colour; without `face` it goes all the way round
//   pickable   (cell) => whether it can be tapped

import { fill, h, svg } from "../dom.js";
import { NAMES, faceOf, middleOf, strip } from "./geometry.js";
import { initialOf } from "./scheme.js";
import { ownSticker } from "./stickers.js";

export const PLAYERS = ["X", "O"];
export const WAY_LETTERS = ["A", "B"];

/** A disc of radius 1 with a player's symbol, like a printed marker. */
function markerShapes(player) {
  const own = ownSticker(player);
  if (own) return own;
  const symbol = player === "X" ? svg("path", { d: "M-.45-.45l.9.9m0-.9l-.9.9" }) : svg("circle", { r: 0.54 });
  symbol.classList.add("symbol");
  return svg("g", { class: `marker marker-${player}` }, svg("circle", { r: 1 }), symbol);
}

export const token = (player) =>
  svg("svg", { class: "mark", viewBox: "-1.1 -1.1 2.2 2.2", role: "img", "aria-label": player }, markerShapes(player));

export const swatch = (face) =>
  h("span", { class: "swatch", "data-colour": NAMES[face], role: "img", "aria-label": NAMES[face] }, initialOf(face));

/** The referee's status comes several times a second, and most of the cube is then as it was. */
export function redraw(element, shapes) {
  const fresh = [shapes].flat(Infinity).filter(Boolean);
  const drawn = element.children;
  if (fresh.length !== drawn.length || fresh.some((shape, at) => !shape.isEqualNode(drawn[at]))) fill(element, fresh);
}

export function cellShapes(colour, mark) {
  return svg(
    "g",
    { "data-colour": NAMES[colour] },
    svg("rect", { class: "sticker", x: 0.05, y: 0.05, width: 0.9, height: 0.9, rx: 0.12 }),
    // Browsers lay out tiny text badly, so the letter is set large and scaled down.
    svg("text", { class: "letter", transform: "translate(.2 .29) scale(.02)" }, initialOf(colour)),
    PLAYERS.includes(mark) && svg("g", { transform: "translate(.53 .53) scale(.29)" }, markerShapes(mark)),
  );
}

/** All that lies over a face's cells. */
export function overlayShapes(face, { won = {}, must_play, cell, lines = [], arrows = [] }) {
  const frame = (kind) => svg("rect", { class: `frame ${kind}`, width: 3, height: 3, rx: 0.14 });
  const [cx, cy] = middleOf(cell ?? 0);
  return [
    won[face] && [frame("won"), trophy(won[face])],
    must_play === face && frame("required"),
    lines.filter(({ cells }) => faceOf(cells[0]) === face).map(lineShape),
    faceOf(cell ?? -1) === face && svg("circle", { class: "ring", cx: cx + 0.03, cy: cy + 0.03, r: 0.38 }),
    arrows.filter((arrow) => (arrow.face ?? face) === face).map((arrow) => arrowShape(face, arrow, cell)),
  ];
}

// A tab on the frame, with a crown: anything round on a face would pass for a marker.
const trophy = (player) =>
  svg(
    "g",
    { class: "trophy", transform: "translate(1.5 -.06) scale(.02)" },
    svg("rect", { x: -25, y: -10, width: 50, height: 20, rx: 3 }),
    svg("path", { d: "M-18 6l-2-11 5.5 5 4-7 4 7 5.5-5-2 11z" }),
    svg("text", { x: 11, y: 6 }, player),
  );

function lineShape({ cells, outcome }) {
  const [[x1, y1], [x2, y2]] = [middleOf(cells[0]), middleOf(cells[2])];
  const [length, degrees] = [Math.hypot(x2 - x1, y2 - y1), (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI];
  const loop = (kind) => svg("rect", { class: kind, x: -0.41, y: -0.41, width: length + 0.82, height: 0.82, rx: 0.41 });
  const transform = `translate(${x1 + 0.03} ${y1 + 0.03}) rotate(${degrees})`;
  return svg("g", { class: `line ${outcome === "scored" ? "lit" : "dead"}`, transform }, loop("casing"), loop("core"));
}

function arrowShape(face, { twist, way = 0, letter, face: only }, cell) {
  const ends = strip(face, twist);
  if (!ends && (twist.middle || twist.face !== face)) return null;
  let d = "M.5 1.5a1 1 0 1 1 1 1m.28-.26l-.3.26.3.26";
  let transform = twist.clockwise ? null : "matrix(-1 0 0 1 3 0)";
  if (ends) {
    const [[x1, y1], [x2, y2]] = ends;
    // An arrow for one face points at the new marker. None hides the ringed one.
    const [isFrom, isTo] = ends.map((end) => faceOf(cell ?? -1) === face && `${end}` === `${middleOf(cell)}`);
    d = `M${isFrom && !only ? 0.55 : -0.15} 0H${only || isTo ? 1.5 : 2.2}m-.32-.28l.32.28-.32.28`;
    transform = `matrix(${[(x2 - x1) / 2, (y2 - y1) / 2, (y1 - y2) / 2, (x2 - x1) / 2, x1, y1]})`;
  }
  const paths = ["casing", "core"].map((kind) => svg("path", { class: kind, d, transform }));
  return svg("g", { class: `arrow way-${way}` }, paths, letter && ends && arrowLabel(ends, letter));
}

function arrowLabel([[x1, y1], [x2, y2]], letter) {
  const transform = `translate(${x1 + (x2 - x1) / 5} ${y1 + (y2 - y1) / 5}) scale(.025)`;
  return svg("g", { class: "label", transform }, svg("circle", { r: 9 }), svg("text", { y: 4 }, letter));
}
