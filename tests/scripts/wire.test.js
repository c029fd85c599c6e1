import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { inflate, readPart, readReply } from "../../knn_explorer/stage/browser/lib/wire.js";

// Python packs each case, and lists what the browser should find in it.
const WRITER = `
import json, zlib
import numpy as np
from knn_explorer.stage.wire import pack, pack_for_storage, pack_part

dice = np.random.default_rng(0)
fields = {
    "title": "鸢尾",
    "odd": np.array([1, 2, 3], np.uint8),
    "cells": np.repeat(np.array([7, 0, 255, 7], np.uint8), 30).reshape(2, 6, 10),
    "counts": dice.integers(256, size=(3, 4, 5), dtype=np.uint8),
    "table": dice.integers(60_000, size=(5, 4), dtype=np.uint16).T,
    "rows": np.array([4_000_000_000], np.uint32),
    "averages": dice.normal(size=(4, 5)).astype(np.float32),
    "positions": dice.normal(size=(3, 2)),
    "none": np.zeros(0),
}
live = pack_part(**fields)
print(json.dumps({
    "fields": {name: each if name == "title" else each.ravel().tolist() for name, each in fields.items()},
    "live": live.hex(),
    "stored": zlib.compress(pack_for_storage(fields)).hex(),
    "large": pack_part(rows=np.arange(60_000, dtype=np.uint32)).hex(),
    "reply": pack({"link": "k=3", "parts": [["pin", "a", len(live)], ["hover", "b", len(live)]]}, 2 * live).hex(),
}))`;
const written = JSON.parse(
  execFileSync(process.env.PYTHON ?? ".venv/bin/python", ["-c", WRITER], {
    cwd: new URL("../..", import.meta.url),
  }),
);
const bytesOf = (name) => Uint8Array.from(Buffer.from(written[name], "hex"));
const plain = (part) =>
  Object.fromEntries(
    Object.entries(part).map(([name, value]) => [name, ArrayBuffer.isView(value) ? [...value] : value]),
  );

test("a live part reads as it was written", async () => {
  assert.deepEqual(plain(await readPart(bytesOf("live"))), written.fields);
});

test("a stored part reads the same", async () => {
  assert.deepEqual(plain(await readPart(await inflate(bytesOf("stored")))), written.fields);
});

test("a large part is inflated", async () => {
  const { rows } = await readPart(bytesOf("large"));
  assert.deepEqual(
    rows,
    Uint32Array.from({ length: 60_000 }, (_, index) => index),
  );
});

test("a reply's parts gain their slots and keys", async () => {
  const { link, parts } = await readReply(bytesOf("reply"));
  assert.equal(link, "k=3");
  assert.deepEqual(parts.map(plain), [
    { ...written.fields, slot: "pin", key: "a" },
    { ...written.fields, slot: "hover", key: "b" },
  ]);
});
