import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { CourseMemory } from "../../knn_explorer/stage/browser/hosts/live/course_memory.js";

let items;
beforeEach(() => {
  items = new Map();
  const value = { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
});

const newTab = () => new CourseMemory("test", "");
const stored = () => JSON.parse(items.get("test:course")).text;

test("a new tab neither takes up nor wipes the course until it opens the editor", () => {
  newTab().sync("A", true);
  const tab = newTab();
  assert.equal(tab.sync("", false), null);
  assert.deepEqual(tab.sync("", true), { open: { storedCourse: "A", lastSeen: "" } });
  assert.equal(stored(), "A");
});

test("a tab merges what another wrote before it writes", () => {
  const [one, other] = [newTab(), newTab()];
  one.sync("A", true);
  assert.deepEqual(other.sync("B", true), { open: { storedCourse: "A", lastSeen: "" } });
  assert.equal(stored(), "A");
  other.sync("AB", true);
  assert.deepEqual(one.sync("A", false), { open: { storedCourse: "AB", lastSeen: "A" } });
});

test("removing the last lesson empties the storage, but a server that lost the course does not", () => {
  const tab = newTab();
  tab.sync("A", true);
  tab.disconnect();
  tab.sync("", true);
  assert.equal(stored(), "A");
  tab.sync("A", true);
  tab.sync("", true);
  assert.equal(stored(), "");
});

test("only typing that never arrived is sent again, and only once", () => {
  const tab = newTab();
  tab.sync("A", true);
  tab.noteTyping("title", "Hello");
  tab.noteTyping("story", "Once upon");
  tab.confirmTyping({ title: "Hello", story: "Once" });
  assert.equal(tab.sync("A", true), null);
  tab.disconnect();
  assert.deepEqual(tab.sync("A", true), { open: { typed: { story: "Once upon" } } });
  tab.disconnect();
  assert.equal(tab.sync("A", true), null);
});
