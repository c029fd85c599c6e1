// The three sliders. They are plain range inputs, which unlike Streamlit's report while they are held.

import { box, element, setText, update } from "./dom.js";

export class Sliders {
  /** @param {Stage} stage */
  constructor(stage) {
    this.sliders = ["k", "weighting", "train"].map((name) => {
      const input = element("input", { type: "range", id: `knn-${name}` });
      const [label, value] = [element("label", { for: input.id }), element("span", { "aria-hidden": true })];
      let isHeld = false;
      input.addEventListener("pointerdown", () => (isHeld = true));
      input.addEventListener("input", () => stage.slide(name, Number(input.value), isHeld));
      for (const end of ["pointerup", "pointercancel", "change", "blur"]) {
        input.addEventListener(end, () => {
          if (isHeld) stage.rest();
          isHeld = false;
        });
      }
      return { name, input, label, value, root: box("slider", box("slider-head", label, value), input) };
    });
    this.root = box("sliders", ...this.sliders.map((slider) => slider.root));
  }

  /** @param {Controls} view */
  draw({ words, settings: given, reply, scene }) {
    const kMax = scene?.kMax ?? words.sliders.k.high;
    const settings = { ...given, k: Math.min(given.k, kMax) };
    // A link may hold a weighting between the slider's steps. What Python has yet to hear of is always on a step.
    const weighting =
      settings.weighting === reply.settings.weighting
        ? reply.weightingName
        : words.weightings[Math.round(settings.weighting * 10)];
    const texts = { k: String(settings.k || "–"), weighting, train: `${settings.train}%` };
    for (const { name, input, label, value, root } of this.sliders) {
      const { low, high, step } = words.sliders[name];
      const max = name === "k" ? Math.max(1, kMax) : high;
      update(input, { min: low, max, step, disabled: name === "k" && !kMax });
      if (Number(input.value) !== settings[name]) input.value = settings[name];
      input.style.setProperty("--filled", `${(settings[name] - low) / (max - low || 1)}`);
      update(input, { ariaValueText: texts[name] });
      setText(label, words.text[name]);
      setText(value, texts[name]);
      update(root, { title: words.help[name] });
      update(root, { hidden: !reply.shown.includes(name) });
    }
  }
}
