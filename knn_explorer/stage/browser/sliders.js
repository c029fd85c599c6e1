// The three sliders. Each is a range input, for the keyboard and for screen readers, but the pointer is followed
// here: k needs a log scale, and an arrow key must still move it by one.

import { box, element, setText, update } from "./lib/dom.js";

const MOST_ON_EVEN_SCALE = 30;

class Slider {
  #pointer = null;
  #range = { low: 0, high: 1, step: 1 };

  /** @param {Stage} stage @param {string} name */
  constructor(stage, name) {
    this.stage = stage;
    this.name = name;
    this.input = element("input", { type: "range", id: `knn-${name}` });
    this.reading = element("strong");
    this.label = element("label", { for: this.input.id });
    this.aside = element("span");
    this.root = box("slider", box("slider-head", this.label, this.reading, this.aside), this.input);
    const listen = (event, handler) => this.input.addEventListener(event, handler);
    listen("pointerdown", (event) => {
      if (this.input.disabled || event.button) return;
      this.#pointer = event.pointerId;
      // A finger may only be starting to scroll.
      if (event.pointerType !== "touch") this.#follow(event);
    });
    listen(
      "pointermove",
      (event) =>
        (event.pointerType !== "touch" || Math.abs(event.movementX) > Math.abs(event.movementY)) &&
        this.#follow(event),
    );
    listen("pointerup", (event) => this.#follow(event));
    listen("input", () => {
      if (this.#pointer === null) stage.slide(name, this.#stepped(Number(this.input.value)), false);
      else this.input.value = String(this.value);
    });
    for (const end of ["pointerup", "pointercancel", "blur"]) listen(end, () => this.#release());
  }

  // Where only some stops were recorded, a key moves to the next of them.
  #stepped(value) {
    const stops = this.stage.host.stopsOf?.(this.name);
    if (!stops) return value;
    return value > this.value
      ? (stops.find((stop) => stop >= value) ?? stops.at(-1))
      : (stops.findLast((stop) => stop <= value) ?? stops[0]);
  }

  #release() {
    if (this.#pointer === null) return;
    // The input's own idea of where a tap landed comes just after it.
    setTimeout(() => {
      this.#pointer = null;
    });
    this.stage.rest();
  }

  get #isLogarithmic() {
    return this.name === "k" && this.#range.high > MOST_ON_EVEN_SCALE;
  }

  #follow(event) {
    if (event.pointerId !== this.#pointer) return;
    const { left, width, height } = this.input.getBoundingClientRect();
    const thumb = 0.75 * height;
    const share = Math.max(0, Math.min(1, (event.clientX - left - thumb / 2) / (width - thumb)));
    const { low, high, step } = this.#range;
    const exact = this.#isLogarithmic ? high ** share : low + share * (high - low);
    const value = Number((Math.round(exact / step) * step).toFixed(2));
    if (value !== this.value) this.stage.slide(this.name, value, true);
  }

  show(value, range, [label, reading, aside], valueText) {
    const { low, high, step } = range;
    this.#range = range;
    this.value = value;
    update(this.input, { min: low, max: high, step, ariaValueText: valueText });
    if (Number(this.input.value) !== value) this.input.value = value;
    const share = this.#isLogarithmic ? Math.log(value) / Math.log(high) : (value - low) / (high - low || 1);
    this.input.style.setProperty("--filled", String(Math.max(0, share)));
    setText(this.label, label);
    setText(this.reading, reading);
    setText(this.aside, aside);
  }
}

export class Sliders {
  /** @param {Stage} stage */
  constructor(stage) {
    this.host = stage.host;
    this.sliders = ["k", "weighting", "train"].map((name) => new Slider(stage, name));
    this.root = box("sliders", ...this.sliders.map((slider) => slider.root));
  }

  /** @param {Controls} view */
  draw({ words, settings, reply, scene }) {
    const kMax = scene?.kMax ?? words.sliders.k.high;
    const values = { ...settings, k: scene?.fixedK ?? Math.min(settings.k, kMax) };
    // A link may hold a weighting between the slider's steps. What Python has yet to hear of is always on a step.
    const isConfirmed = settings.weighting === reply.settings.weighting;
    const weighting = isConfirmed
      ? reply.weightingName
      : words.weightings[Math.round(settings.weighting * 10)];
    const texts = { k: String(values.k || "–"), weighting, train: `${settings.train}%` };
    for (const slider of this.sliders) {
      const { name } = slider;
      const isK = name === "k";
      const stops = this.host.stopsOf?.(name);
      const ends = isK ? { high: Math.max(1, kMax) } : stops && { low: stops[0], high: stops.at(-1) };
      const range = { ...words.sliders[name], ...ends };
      const aside = isK
        ? (scene?.target ? words.average : words.text)[values.k === 1 ? "one_votes" : "many_vote"]
        : "";
      slider.show(
        values[name],
        range,
        [words.text[name], `${isK ? "= " : ""}${texts[name]}`, aside],
        texts[name],
      );
      update(slider.input, { disabled: isK && (!kMax || Boolean(scene?.fixedK)) });
      update(slider.root, { title: words.help[name], hidden: !reply.shown.includes(name) });
    }
    update(this.root, { hidden: this.sliders.every((slider) => slider.root.hidden) });
  }
}
