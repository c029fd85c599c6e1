// The three sliders. They are plain range inputs, which unlike Streamlit's report while they are held.

import { box, element, setText, update } from "./dom.js";

const RANGES = { k: { min: 1, step: 1 }, weighting: { min: 0, max: 4, step: 0.1 }, train: { min: 10, max: 90, step: 1 } };

export class Sliders {
  constructor(stage) {
    this.sliders = Object.entries(RANGES).map(([name, range]) => {
      const input = element("input", { type: "range", id: `knn-${name}`, ...range });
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

  draw({ words, settings, reply }) {
    // A link may hold a weighting between the slider's steps. What Python has yet to hear of is always on a step.
    const weighting = settings.weighting === reply.settings.weighting ? reply.weightingName : words.weightings[Math.round(settings.weighting * 10)];
    const texts = { k: String(settings.k || "–"), weighting, train: `${settings.train}%` };
    for (const { name, input, label, value, root } of this.sliders) {
      if (name === "k") update(input, { max: Math.max(1, reply.kMax), disabled: !reply.kMax });
      if (Number(input.value) !== settings[name]) input.value = settings[name];
      input.style.setProperty("--filled", (input.value - input.min) / (input.max - input.min || 1));
      update(input, { ariaValueText: texts[name] });
      setText(label, words.text[name]);
      setText(value, texts[name]);
      update(root, { title: words.help[name] });
      update(root, { hidden: !reply.shown.includes(name) });
    }
  }
}
