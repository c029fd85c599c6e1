// Turns a grid of labels into smooth outlines. Each corner of the staircase moves only within the square
// between its four cells' centres, so every centre stays on the side that Python gave it.

const ROUNDS = 24;
const FARTHEST = 0.47;
// The grid is continued this far, so that outlines close out of sight.
const BORDER = 2;
const OUTSIDE = -1;

/**
 * The staircase between labels. Edges come in pairs, 2n and 2n + 1, which run opposite ways: so `edge ^ 1`
 * is an edge's twin, and starts where it ends.
 * @typedef {object} Staircase
 * @property {number[]} corners x, y, x, y, ...
 * @property {number[]} starts each edge's first corner
 * @property {number[]} labels the label on each edge's left
 */

/**
 * Returns closed loops for each label, as x, y, x, y, ... in cells from the bottom left.
 * @param {Uint8Array} cells row by row @param {number} columns @param {(cell: number) => number} labelOf
 */
export function outlines(cells, columns, labelOf) {
  const stairs = staircase(cells, columns, labelOf);
  const [{ starts, labels }, corners] = [stairs, relaxed(stairs)];
  // At most four edges leave a corner.
  const leaving = new Int32Array(2 * corners.length).fill(-1);
  for (let edge = 0; edge < starts.length; edge++) leaving[leaving.indexOf(-1, 4 * starts[edge])] = edge;
  const isTaken = new Uint8Array(starts.length);
  /** @type {Map<number, Float32Array[]>} */
  const loops = new Map();
  for (let first = 0; first < starts.length; first++) {
    const label = labels[first];
    if (isTaken[first] || label === OUTSIDE) continue;
    const loop = [];
    for (let edge = first; ; ) {
      isTaken[edge] = 1;
      loop.push(corners[2 * starts[edge]], corners[2 * starts[edge] + 1]);
      if (starts[edge ^ 1] === starts[first]) break;
      let way = 4 * starts[edge ^ 1];
      while (isTaken[leaving[way]] || labels[leaving[way]] !== label) way++;
      edge = leaving[way];
    }
    if (!loops.has(label)) loops.set(label, []);
    loops.get(label)?.push(new Float32Array(loop));
  }
  return loops;
}

/** @param {Uint8Array} cells @param {number} columns @param {(cell: number) => number} labelOf */
function staircase(cells, columns, labelOf) {
  const [rows, width] = [cells.length / columns, columns + 2 * BORDER];
  const byCell = Int16Array.from({ length: 256 }, (_, cell) => labelOf(cell));
  /** @type {Staircase} */
  const { corners, starts, labels } = { corners: [], starts: [], labels: [] };
  // For each x, the corner last made on an even line and on an odd one.
  const lastCorners = new Int32Array(2 * (width + 1));
  /** @param {number} x @param {number} y @param {number} label */
  function addEdge(x, y, label) {
    const slot = 2 * x + (y & 1);
    const known = 2 * lastCorners[slot];
    if (corners[known] !== x - BORDER || corners[known + 1] !== y - BORDER)
      lastCorners[slot] = corners.push(x - BORDER, y - BORDER) / 2 - 1;
    starts.push(lastCorners[slot]);
    labels.push(label);
  }
  let [below, row] = [new Int16Array(width + 1).fill(OUTSIDE), new Int16Array(width + 1)];
  for (let y = 0; y <= rows + 2 * BORDER; y++) {
    const start = Math.max(0, Math.min(rows - 1, y - BORDER)) * columns;
    row.fill(OUTSIDE);
    if (y < rows + 2 * BORDER) {
      for (let x = 0; x < columns; x++) row[x + BORDER] = byCell[cells[start + x]];
      row.fill(row[BORDER], 0, BORDER).fill(row[width - BORDER - 1], width - BORDER, width);
    }
    for (let x = 0, before = OUTSIDE; x <= width; before = row[x++]) {
      if (row[x] !== below[x]) {
        addEdge(x, y, row[x]);
        addEdge(x + 1, y, below[x]);
      }
      if (row[x] !== before) {
        addEdge(x, y, before);
        addEdge(x, y + 1, row[x]);
      }
    }
    [below, row] = [row, below];
  }
  return { corners, starts, labels };
}

/** Moves the corners as a string would lie, pulled tight between the cells' centres. @param {Staircase} stairs */
function relaxed({ corners, starts, labels }) {
  const home = new Float32Array(corners);
  const [moved, sums, counts] = [home.slice(), home.slice(), new Uint8Array(home.length / 2)];
  const ends = new Int32Array(
    starts.filter((_, edge) => labels[edge] !== OUTSIDE && labels[edge ^ 1] !== OUTSIDE),
  );
  for (let edge = 0; edge < ends.length; edge++) counts[ends[edge]]++;
  for (let round = 0; round < ROUNDS; round++) {
    sums.set(moved);
    for (let edge = 0; edge < ends.length; edge++) {
      sums[2 * ends[edge]] += moved[2 * ends[edge ^ 1]];
      sums[2 * ends[edge] + 1] += moved[2 * ends[edge ^ 1] + 1];
    }
    for (let index = 0; index < moved.length; index++) {
      const mean = sums[index] / (counts[index >> 1] + 1);
      moved[index] = Math.max(home[index] - FARTHEST, Math.min(home[index] + FARTHEST, mean));
    }
  }
  return moved;
}
