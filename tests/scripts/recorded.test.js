import assert from "node:assert/strict";
import { test } from "node:test";
import { readLink } from "../../knn_explorer/stage/browser/hosts/recorded/link.js";
import { Recording } from "../../knn_explorer/stage/browser/hosts/recorded/recording.js";
import {
  filesNeeded,
  partsOnScreen,
  replyFor,
} from "../../knn_explorer/stage/browser/hosts/recorded/reply.js";

const NO_MOVES = { 0: { withLessons: {}, withoutLessons: {} } };
const dataset = (general) => ({
  lesson: "",
  values: { weighting: ["0", "1", "2"], train: ["75", "25"] },
  variants: [..."abcdef"].map((en) => ({ en })),
  absent: ["tabs"],
  general,
  moves: NO_MOVES,
});
const lesson = (moves) => ({ ...dataset([]), lesson: "vote", values: { numbers: ["0", "1"] }, moves });
const forward = (numbers) => ({ forward: { screen: "lesson=vote&reveal=1", numbers } });
const leave = { screen: null, numbers: "0" };
const index = {
  opening: { lang: "", present: false },
  words: { en: "", zh: "" },
  maxK: 200,
  linkNames: "lesson reveal numbers data k weighting train metric pin hide regions lang present".split(" "),
  hideable: ["lessons", "tabs", "pin", "verdict", "curve"],
  restsOn: { verdict: "pin" },
  staysHiddenInLessons: ["lessons", "tabs"],
  numberedLessons: { 1: "vote" },
  screens: {
    "data=iris": dataset(["k", "weighting"]),
    "data=wine": dataset(["k", "weighting"]),
    "data=fruit": dataset([]),
    "lesson=vote": lesson(
      ["0", "1"].map((seed) => ({ withLessons: { ...forward(seed), leave }, withoutLessons: forward(seed) })),
    ),
    "lesson=vote&reveal=1": lesson(NO_MOVES),
  },
};
const part = (slot, files, ks = null, fields = {}) => ({
  slot,
  key: slot,
  recorded: { files, ks },
  ...fields,
});
const variant = {
  takesK: true,
  reply: {
    settings: { k: 5 },
    shown: ["tabs", "pin", "verdict", "curve"],
    layers: [{ name: "regions" }, { layer: "pin" }],
    lesson: null,
  },
  parts: [
    part("scene", [], null, { kMax: 40 }),
    part("panel", [], [5, 5]),
    part("frames", ["low"], [1, 25]),
    part("frames", ["high"], [26, 40]),
    part("hover", ["neighbours", "votes"]),
  ],
};
const at = (link) => readLink(index, link).state;

for (const [link, shown, missed] of [
  ["data=iris&train=75", "", []],
  ["embed=1&verifier=x&k=9", "k=9", []],
  ["lesson=1&reveal=TRUE&present=true", "lesson=vote&reveal=1&present=1", []],
  ["data=wine&weighting=1.0&train=30", "data=wine&weighting=1&train=25", ["train=30"]],
  ["data=constructor&metric=cosine&k=999", "", ["data=constructor", "metric=cosine", "k=999"]],
  ["hide=curve,pinn,tabs", "hide=tabs,curve", ["hide=curve,pinn,tabs"]],
  ["lang=fr&pin=abc&train=abc", "", ["lang=fr", "pin=abc", "train=abc"]],
])
  test(`the link ${link} opens the nearest screen`, () => {
    const read = readLink(index, link);
    assert.deepEqual([read.state.link, read.missed], [shown, missed]);
  });

test("a shared link names even the data that opens", () => {
  assert.equal(at("k=3").sharedLink, "data=iris&k=3");
});

test("variants are listed with the last setting changing fastest", () => {
  assert.equal(at("weighting=1&train=25").variantFile("en"), "d");
  assert.deepEqual(
    at("").nextStates.map((each) => each.variantFile("en")),
    ["c", "e", "b"],
  );
});

test("a move goes where it was recorded to, and only what Python keeps hidden stays so", () => {
  const from = at("lesson=vote&numbers=1&hide=lessons,pin&lang=zh&k=9");
  assert.equal(from.moved("forward", at("")).link, "lesson=vote&reveal=1&lang=zh&hide=lessons&numbers=1");
  assert.equal(from.moved("leave", at("")), from);
});

test("leaving returns to the data as it was left", () => {
  const left = at("lesson=vote&hide=tabs").moved("leave", at("data=wine&k=7&hide=pin"));
  assert.equal(left.link, "data=wine&k=7&hide=tabs,pin");
});

test("general settings follow between datasets that both take them", () => {
  const from = at("k=9&pin=3&regions=0");
  assert.equal(from.toData(at("data=wine&weighting=2&pin=8")).link, "data=wine&pin=8&regions=0&k=9");
  assert.equal(from.toData(at("data=fruit")).link, "data=fruit&regions=0");
});

test("only the map for this k is needed, and the hover table once the pin has moved", () => {
  assert.deepEqual(filesNeeded(variant, at("")), ["low"]);
  assert.deepEqual(filesNeeded(variant, at("k=200")), ["high"]);
  assert.deepEqual(filesNeeded(variant, at("regions=0&pin=4")), ["neighbours", "votes"]);
  assert.ok(!partsOnScreen(variant, at("k=6")).some(({ slot }) => slot === "panel"));
});

test("a hidden layer takes with it what rests on it", () => {
  const reply = replyFor(variant, at("hide=pin,curve&k=7&pin=4"));
  assert.deepEqual(reply.shown, []);
  assert.deepEqual(reply.settings, { k: 7, pin: 4, present: false });
  assert.deepEqual(
    reply.layers.map(({ value }) => value),
    [true, false],
  );
});

function fileOf(fields) {
  const text = new TextEncoder().encode(JSON.stringify({ ...fields, arrays: [] }));
  return Uint8Array.from([text.length, 0, 0, 0, ...text]);
}

test("a part is joined from its files, each read once, and a failed read can be tried again", async () => {
  const reads = [];
  const recording = new Recording(async (name) => {
    if (reads.push(name) === 1) throw new Error("offline");
    return fileOf({ [name]: 1 });
  });
  const hover = variant.parts.at(-1);
  await assert.rejects(recording.loadParts(["votes"]));
  assert.equal(recording.joined(hover), undefined);
  await recording.loadParts(["votes", "votes", "neighbours"]);
  assert.deepEqual(recording.joined(hover), { slot: "hover", key: "hover", neighbours: 1, votes: 1 });
  assert.deepEqual(reads, ["votes", "votes", "neighbours"]);
});
