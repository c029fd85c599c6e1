import assert from "node:assert/strict";
import { test } from "node:test";
import { AT_FIRST, afterReply } from "../../knn_explorer/stage/browser/model/local.js";
import { MapChoice } from "../../knn_explorer/stage/browser/model/map_choice.js";
import { PartStore } from "../../knn_explorer/stage/browser/model/part_store.js";
import { Viewport } from "../../knn_explorer/stage/browser/model/viewport.js";
import { printed, voteNear } from "../../knn_explorer/stage/browser/model/vote.js";

const partsFor = (key, count) => [
  { slot: "scene", key, kMax: 9, fixedK: null },
  {
    slot: "frames",
    key,
    first: 1,
    count,
    cells: Uint8Array.from({ length: count }, (_, index) => index + 1),
  },
];

function storeOf(key, count) {
  const store = Object.assign(new PartStore(), { keys: { scene: key, frames: key } });
  store.take(partsFor(key, count));
  return store;
}

test("a map shows only a k whose regions have come", () => {
  const choice = new MapChoice(storeOf("a", 3), 0, () => {});
  assert.deepEqual(
    [
      [3, 1],
      [7, 2],
      [7, 8],
    ].map((ks) => choice.choose(ks, false).frame.cells[0]),
    [3, 2, 2],
  );
});

test("the last whole map stays until the next is whole, or patience runs out", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const store = storeOf("a", 1);
  const choice = new MapChoice(store, 0, () => {});
  const shown = () => choice.choose([1, 1], false);
  shown();
  store.keys = { scene: "b", frames: "b" };
  store.take(partsFor("b", 1).slice(0, 1));
  assert.deepEqual([shown().scene.key, shown().isStale], ["a", true]);
  context.mock.timers.tick(500);
  assert.deepEqual([shown().scene.key, shown().frame], ["b", undefined]);
});

test("typed cells last until they are confirmed, and picks until the question changes", () => {
  const local = { ...AT_FIRST, typed: { pin: ["1"] }, picked: [4] };
  const [one, other] = ["one", "other"].map((id) => ({ settings: { data: "typed" }, lesson: { id } }));
  assert.deepEqual(afterReply(local, one, one, true), local);
  assert.deepEqual(afterReply(local, one, other, false), AT_FIRST);
});

test("a vote is read from the nearest node, for the k on screen", () => {
  const hover = { xs: [0, 1], ys: [0], depth: 2, table: [0, 1, 1, 0], averages: [10, 20, 15, 15] };
  Object.assign(hover, { positions: [0, 0, 1, 0], labels: [0, 0], rows: [7, 8] });
  const at = (x, k) => voteNear({ hover, k, words: {} }, [x, 5]);
  assert.deepEqual(
    [at(0.2, 1).average, at(9, 1).average, at(9, 2).average, at(0, 3)],
    [10, 20, 15, undefined],
  );
  assert.deepEqual(
    at(0.8, 2).neighbours.map(({ row }) => row),
    [8, 7],
  );
});

test("a value is printed as the working prints it", () => {
  const texts = [212.5, 300, -0.001, -1.256, 100.1].map((value) =>
    printed({ target: { decimals: 2 } }, value),
  );
  assert.deepEqual(texts, ["212.5", "300", "0", "−1.26", "100.1"]);
  assert.equal(printed({ target: { decimals: 0 } }, 4200), "4200");
});

test("pixels and the data's units convert both ways", () => {
  const viewport = new Viewport([-2, 2, 10, 20], { width: 400, height: 100 });
  assert.deepEqual(viewport.toScreen([1, 12]), [300, 80]);
  assert.deepEqual(viewport.toData([300, 80]), [1, 12]);
});
