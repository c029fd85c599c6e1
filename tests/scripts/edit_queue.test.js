import assert from "node:assert/strict";
import { test } from "node:test";
import { EditQueue } from "../../knn_explorer/stage/browser/hosts/live/edit_queue.js";

function queueOf(...edits) {
  const queue = new EditQueue();
  for (const edit of edits) queue.add(edit);
  return queue;
}

test("settings that have not been sent travel as one edit", () => {
  const queue = queueOf({ set: { k: 6 } }, { set: { k: 7, train: 50 } });
  assert.deepEqual(queue.send(), [{ set: { k: 7, train: 50 }, number: 1 }]);
});

test("settings never join an edit that Python may have applied, nor overtake another", () => {
  const queue = queueOf({ set: { k: 6 } });
  queue.send();
  for (const edit of [{ set: { k: 7 } }, { data: "wine" }, { set: { k: 8 } }]) queue.add(edit);
  assert.deepEqual(
    queue.send().map((edit) => edit.set?.k),
    [6, 7, undefined, 8],
  );
  assert.deepEqual(queue.settings, { k: 8 });
});

test("an edit is repeated under its number until it is confirmed", () => {
  const queue = queueOf({ step: -1 }, { step: 1 });
  assert.deepEqual([...queue.send()], queue.send());
  queue.confirm(1);
  assert.deepEqual(queue.send(), [{ step: 1, number: 2 }]);
  queue.confirm(2);
  assert.deepEqual(queue.send(), []);
});

test("a new visit gets the latest backup once, and then what was unconfirmed", () => {
  const queue = queueOf({ step: 1 });
  queue.restart({ open: { backup: { age: 1 } } });
  queue.restart({ open: { backup: { age: 0 } } });
  assert.deepEqual(queue.send(), [
    { open: { backup: { age: 0 } }, number: 4 },
    { step: 1, number: 5 },
  ]);
});
