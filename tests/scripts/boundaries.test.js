import assert from "node:assert/strict";
import { test } from "node:test";
import { outlines } from "../../knn_explorer/stage/browser/map/boundaries.js";

function seeded(seed) {
  return () => {
    seed = (seed * 1103515245 + 12345) % 2 ** 31;
    return seed / 2 ** 31;
  };
}

// By the even-odd rule, as the loops are filled.
function isInside(loops, x, y) {
  let crossings = 0;
  for (const loop of loops)
    for (let at = 0; at < loop.length; at += 2) {
      const [fromX, fromY, toX, toY] = [0, 1, 2, 3].map((step) => loop[(at + step) % loop.length]);
      if (fromY > y !== toY > y && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX)) crossings++;
    }
  return crossings % 2 === 1;
}

test("every cell's centre lies in its own label's outline and in no other", () => {
  const random = seeded(1);
  for (let round = 0; round < 200; round++) {
    const [columns, rows, labels] = [14, 11, 5].map((most) => 1 + Math.floor(random() * most));
    const cells = Uint8Array.from({ length: columns * rows }, () => random() * labels);
    const found = outlines(cells, columns, Number);
    for (const [index, label] of cells.entries()) {
      const [x, y] = [(index % columns) + 0.5, Math.floor(index / columns) + 0.5];
      const holders = [...found].filter(([, loops]) => isInside(loops, x, y));
      assert.deepEqual(
        holders.map(([each]) => each),
        [label],
      );
    }
  }
});

test("a staircase becomes a straight line", () => {
  const cells = Uint8Array.from({ length: 1600 }, (_, index) => Number(index % 40 > index / 40));
  const [loop] = outlines(cells, 40, Number).get(1);
  const gaps = [];
  for (let at = 0; at < loop.length; at += 2)
    if ([loop[at], loop[at + 1]].every((each) => each > 12 && each < 28)) gaps.push(loop[at] - loop[at + 1]);
  assert.ok(gaps.length > 20 && Math.max(...gaps) - Math.min(...gaps) < 0.01);
});
