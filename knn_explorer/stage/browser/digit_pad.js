// The square to draw a digit in. It reports strokes as ink.py reads them.

import { element, update } from "./lib/dom.js";
import { blank, paint } from "./marks.js";

const SIZE = 256;
const KEY_STEP = 5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class DigitPad {
  #ink = "";
  #isDown = false;
  #cursor = [32, 12];
  #hasKeys = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.root = element("canvas", { class: "knn-pad", role: "application", tabindex: 0 });
    const listen = (name, handler) => this.root.addEventListener(name, handler);
    listen("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      this.root.setPointerCapture(event.pointerId);
      [this.#hasKeys, this.#isDown] = [false, false];
      this.#reach(this.#spot(event));
    });
    // A second finger, or a resting palm, neither draws nor ends the stroke.
    listen("pointermove", (event) => {
      if (event.isPrimary && this.#isDown && !this.#hasKeys) this.#reach(this.#spot(event));
    });
    for (const end of ["pointerup", "pointercancel"]) listen(end, (event) => event.isPrimary && this.#lift());
    listen("blur", () => this.#lift());
    listen("keydown", (event) => this.#key(event));
  }

  /** @param {View} view */
  draw({ settings, theme, words }) {
    const { letters } = words.ink;
    this.rules = words.ink;
    this.#ink = settings.ink;
    update(this.root, { ariaLabel: words.pictures.pad });
    const place = (point) => point.map((at) => (SIZE * at) / (letters.length - 1));
    const pointsOf = (stroke) =>
      stroke.match(/../g).map((pair) => place([...pair].map((letter) => letters.indexOf(letter))));
    const strokes = this.#ink.split(".").filter(Boolean).map(pointsOf);
    const pen = (points, stroke, width) => ({
      outline: [...points, points.at(-1).map((at) => at + 0.1)],
      open: true,
      stroke,
      width,
    });
    const prompt = {
      text: words.pictures.draw_here,
      at: [[SIZE / 2, SIZE / 2]],
      size: 24,
      fill: theme.ink,
      stroke: theme.paper,
      alpha: 0.6,
    };
    const cursor = this.#hasKeys ? [pen([place(this.#cursor)], words.fitColour, 14)] : [];
    paint(blank(this.root, SIZE, SIZE), [
      ...strokes.map((points) => pen(points, theme.ink, 24)),
      ...(strokes.length ? [] : [prompt]),
      ...cursor,
    ]);
  }

  #spot(event) {
    const { left, top, width } = this.root.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top].map((at) =>
      Math.round((at / width) * (this.rules.letters.length - 1)),
    );
  }

  #reach(spot) {
    const { letters, longest } = this.rules;
    this.#cursor = spot.map((at) => Math.max(0, Math.min(letters.length - 1, at)));
    const pair = this.#cursor.map((at) => letters[at]).join("");
    if ((this.#isDown && this.#ink.endsWith(pair)) || this.#ink.length > longest - 3) return;
    this.#ink += (this.#isDown || !this.#ink ? "" : ".") + pair;
    this.#isDown = true;
    this.stage.moving = !this.#hasKeys;
    this.stage.set({ ink: this.#ink });
  }

  #lift() {
    this.#isDown = false;
    this.stage.rest();
  }

  // Space puts the pen down or lifts it, and the arrows move it.
  #key(event) {
    if (event.key !== " " && !(event.key in ARROWS)) return;
    event.preventDefault();
    this.#hasKeys = true;
    const next = this.#cursor.map((at, axis) =>
      Math.max(0, Math.min(this.rules.letters.length - 1, at + KEY_STEP * (ARROWS[event.key]?.[axis] ?? 0))),
    );
    if (event.key === " " && this.#isDown) this.#lift();
    else if (event.key === " " || this.#isDown) this.#reach(next);
    this.#cursor = next;
    this.stage.redraw();
  }
}
