// Turns a grid of labels into smooth outlines. Each corner of the staircase moves only within the square
// between its four cells' centres, so every centre stays on the side that Python gave it.

const ROUNDS = 24;
const FARTHEST = 0.47;
// The grid is continued this far, so that outlines close out of sight.
const BORDER = 2;

/**
 * Closed loops for each label, as x, y, x, y, ... in cells from the bottom left.
 * @param {Uint8Array} cells row by row
 * @param {(cell: number) => number} labelOf
 * @returns {Map<number, Float32Array[]>}
 */
export function outlines(cells, columns, labelOf) {
  const { corners, edges } = staircase(cells, columns, labelOf);
  const places = relaxed(corners, edges);
  const loops = new Map();
  const leaving = corners.map(() => []);
  for (const [from, to, left, right] of edges) {
    leaving[from].push([to, left]);
    leaving[to].push([from, right]);
  }
  for (const [start, ways] of leaving.entries()) {
    while (ways.length) {
      const label = ways[0][1];
      const loop = [];
      let at = start;
      do {
        loop.push(places[2 * at], places[2 * at + 1]);
        const way = leaving[at].findIndex((each) => each[1] === label);
        at = leaving[at].splice(way, 1)[0][0];
      } while (at !== start);
      if (label < 0) continue;
      if (!loops.has(label)) loops.set(label, []);
      loops.get(label).push(Float32Array.from(loop));
    }
  }
  return loops;
}

// An edge runs between two corners, and has a label on its left and another on its right. Outside is -1.
function staircase(cells, columns, labelOf) {
  const rows = cells.length / columns;
  const width = columns + 2 * BORDER;
  const labels = Int16Array.from({ length: 256 }, (_, cell) => labelOf(cell));
  const [corners, edges, known] = [[], [], new Map()];
  const corner = (x, y) => {
    const key = y * (width + 1) + x;
    if (!known.has(key)) known.set(key, corners.push([x - BORDER, y - BORDER]) - 1);
    return known.get(key);
  };
  let [below, row] = [new Int16Array(width + 1).fill(-1), new Int16Array(width + 1)];
  for (let y = 0; y <= rows + 2 * BORDER; y++) {
    const start = Math.max(0, Math.min(rows - 1, y - BORDER)) * columns;
    row.fill(-1);
    if (y < rows + 2 * BORDER) {
      for (let x = 0; x < columns; x++) row[x + BORDER] = labels[cells[start + x]];
      row.fill(row[BORDER], 0, BORDER).fill(row[width - BORDER - 1], width - BORDER, width);
    }
    for (let x = 0, before = -1; x <= width; before = row[x++]) {
      if (row[x] !== below[x]) edges.push([corner(x, y), corner(x + 1, y), row[x], below[x]]);
      if (row[x] !== before) edges.push([corner(x, y), corner(x, y + 1), before, row[x]]);
    }
    [below, row] = [row, below];
  }
  return { corners, edges };
}

// Like a string pulled tight between the cells' centres.
function relaxed(corners, edges) {
  const home = Float32Array.from(corners.flat());
  const [places, sums, counts] = [
    home.slice(),
    new Float32Array(home.length),
    new Uint8Array(corners.length),
  ];
  const ends = Int32Array.from(
    edges.flatMap((edge) => (edge[2] < 0 || edge[3] < 0 ? [] : [edge[0], edge[1]])),
  );
  for (const end of ends) counts[end]++;
  for (let round = 0; round < ROUNDS; round++) {
    sums.set(places);
    for (let index = 0; index < ends.length; index++) {
      sums[2 * ends[index]] += places[2 * ends[index ^ 1]];
      sums[2 * ends[index] + 1] += places[2 * ends[index ^ 1] + 1];
    }
    for (let index = 0; index < places.length; index++) {
      const mean = sums[index] / (counts[index >> 1] + 1);
      places[index] = Math.max(home[index] - FARTHEST, Math.min(home[index] + FARTHEST, mean));
    }
  }
  return places;
}
