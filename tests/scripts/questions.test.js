import assert from "node:assert/strict";
import { test } from "node:test";
import * as neighbours from "../../knn_explorer/stage/browser/lesson/questions/neighbours.js";
import * as number from "../../knn_explorer/stage/browser/lesson/questions/number.js";

const words = {
  lesson: {
    too_high: "high",
    too_low: "low",
    how_many: "{k} wanted",
    farther: "{extra} is farther than {missed}",
    not_a_number: "{text}?",
  },
  numberRules: {
    replace: [],
    forms: [
      { pattern: "\\d+(,\\d{3})*(\\.\\d+)?", group: ",", decimal: "." },
      { pattern: "\\d+,\\d+", group: " ", decimal: "," },
    ],
  },
};
const mark = (script, solution) => (given) => {
  const { isRight, reason } = script.judge(given, solution, words);
  return isRight ? (reason ?? true) : reason;
};

test("a share is right as a per cent or as a fraction", () => {
  const solution = {
    right: 92.1,
    fraction: true,
    accepted: [
      [91.6, 92.6],
      [0.916, 0.926],
    ],
  };
  const marks = ["92.1", "92 %", "0.92", "0,92", "0.92%", "0.95", "80"].map(mark(number, solution));
  assert.deepEqual(marks, [true, true, true, true, "low", "high", "low"]);
});

test("either reading of a comma counts", () => {
  assert.equal(mark(number, { right: 1347, accepted: [[1347, 1347]] })("1,347"), true);
  assert.equal(mark(number, { right: 1.347, accepted: [[1.34, 1.35]] })("1,347"), true);
  assert.equal(mark(number, { right: 1347, accepted: [[1347, 1347]] })("1,400"), "high");
  assert.deepEqual(
    ["abc", "4"].map((text) => number.faultIn(text, words)),
    ["abc?", ""],
  );
});

test("any of the equally near rows may be picked", () => {
  const distances = { 1: "1", 2: "2", 3: "2", 4: "5" };
  const solution = { right: [1, 2], required: [1], interchangeable: [2, 3], tie: "a tie", distances };
  const marks = [[2, 1], [1, 3], [2, 3], [1, 4], [1], [1, 2, 3]].map(mark(neighbours, solution));
  assert.deepEqual(marks, [
    true,
    "a tie",
    "3 is farther than 1",
    "4 is farther than 2",
    "2 wanted",
    "2 wanted",
  ]);
});
