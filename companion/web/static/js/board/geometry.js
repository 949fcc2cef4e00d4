// Where things lie on the board, in SVG units. Go is at the bottom right, and the spaces run clockwise from it.

const WIDTH = 100; // of a space, along its side of the board
const DEPTH = 165; // from the rim to the felt; also a corner's side
const BAND = 42; // a street's strip of colour, next to the felt
const HOUSE = 56; // the strip of felt where houses stand
const RIM = 12;

const INNER = 9 * WIDTH + 2 * DEPTH;
export const VIEW_BOX = `${-RIM} ${-RIM} ${INNER + 2 * RIM} ${INNER + 2 * RIM}`;
export const SPACES = 40;

export const isCorner = (space) => space % 10 === 0;
export const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];

/** A space's boxes: its `whole` tile, its colour `band`, the `face` below that, and room for `pieces` and `houses`. */
export function boxes(space) {
  // Laid out as if on the bottom side, and then turned to its own.
  const x = DEPTH + (9 - (space % 10)) * WIDTH;
  const y = INNER - DEPTH;
  const width = isCorner(space) ? DEPTH : WIDTH;
  // A corner touches no felt, so its houses stand on the tile, and leave less room for pieces.
  const [housesY, piecesY] = isCorner(space) ? [y + 4, y + HOUSE] : [y - HOUSE + 10, y + BAND - 10];
  const parts = {
    whole: { x: x + 3, y: y + 3, width: width - 6, height: DEPTH - 6 },
    band: { x: x + 3, y: y + 3, width: width - 6, height: BAND },
    face: { x: x + 3, y: y + 3 + BAND, width: width - 6, height: DEPTH - 6 - BAND },
    pieces: { x: x + 5, y: piecesY, width: width - 10, height: INNER - 6 - piecesY },
    houses: { x: x + 2, y: housesY, width: width - 4, height: HOUSE },
  };
  const quarters = Math.floor(space / 10);
  return Object.fromEntries(Object.entries(parts).map(([name, box]) => [name, turned(box, quarters)]));
}

function turned(box, quarters) {
  if (quarters === 0) return box;
  return turned({ x: INNER - box.y - box.height, y: box.x, width: box.height, height: box.width }, quarters - 1);
}

/** Places for `count` things in a box, as large as fits and at most `largest`: a list of `{ x, y, size }`. */
export function arrange(box, count, largest) {
  const grids = Array.from({ length: count }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(count / columns);
    return { columns, rows, size: Math.min(box.width / columns, box.height / rows, largest) };
  });
  const { columns, rows, size } = grids.reduce((best, grid) => (grid.size > best.size ? grid : best));
  const [centreX, centreY] = middle(box);
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    return {
      x: centreX + ((index % columns) - (inRow - 1) / 2) * size,
      y: centreY + (row - (rows - 1) / 2) * size,
      size,
    };
  });
}
