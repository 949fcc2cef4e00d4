// Where the 54 cells are, in CSS's axes: x right (red), y down (yellow), z toward the viewer (green).

export { NAMES } from "./scheme.js";

export const FACES = [..."WRGYOB"];
export const NORMALS = { W: [0, -1, 0], R: [1, 0, 0], G: [0, 0, 1], Y: [0, 1, 0], O: [-1, 0, 0], B: [0, 0, -1] };
export const NET_TOP = { W: "B", R: "W", G: "W", Y: "G", O: "W", B: "W" };

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const scaled = (vector, factor) => vector.map((part) => part * factor);
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

export const faceOf = (cell) => FACES[Math.floor(cell / 9)];
export const cellsOf = (face) => Array.from({ length: 9 }, (_, index) => 9 * FACES.indexOf(face) + index);
export const neighbours = (face) => FACES.filter((other) => !dot(NORMALS[face], NORMALS[other]));

/** A cell's middle on its face, which spans 0 to 3 each way. */
export const middleOf = (cell) => [(cell % 3) + 0.5, Math.floor((cell % 9) / 3) + 0.5];

/** The directions that are right, down and out when `face` is toward you and `top` is up. */
export function axesOf(face, top = NET_TOP[face]) {
  const [down, out] = [scaled(NORMALS[top], -1), NORMALS[face]];
  return { right: cross(down, out), down, out };
}

/** Where a cell's piece is, from -1 to 1 along each axis. */
export function pieceOf(cell) {
  const { right, down, out } = axesOf(faceOf(cell));
  const [x, y] = middleOf(cell);
  return out.map((part, axis) => part + right[axis] * (x - 1.5) + down[axis] * (y - 1.5));
}

/** How far along its axis a twist's layer lies. */
export const depthOf = (twist) => (twist.middle ? 0 : 1);
export const isTurned = (cell, twist) => dot(pieceOf(cell), NORMALS[twist.face]) === depthOf(twist);

/** The middles of the first and last cell of the strip that a twist drags across a face; null if there is none. */
export function strip(face, twist) {
  const cells = cellsOf(face).filter((cell) => isTurned(cell, twist));
  if (cells.length !== 3) return null;
  const way = scaled(cross(NORMALS[twist.face], NORMALS[face]), twist.clockwise ? 1 : -1);
  cells.sort((a, b) => dot(pieceOf(a), way) - dot(pieceOf(b), way));
  return [middleOf(cells[0]), middleOf(cells[2])];
}
