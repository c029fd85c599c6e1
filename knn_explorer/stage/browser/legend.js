// What lies under the map: the legend, and the caption that says what the map is.

import { box, changeDetector, element, setText } from "./dom.js";
import { icon } from "./marks.js";
import { Symbols } from "./symbols.js";

// Each entry is a name and its marks.
/** @param {View} view */
export function legendEntries({ words, scene, theme, reply }) {
  const classes = new Symbols(words.styles, theme, 0, 1.15);
  const neutral = new Symbols([{ ...words.styles[0], colour: "#8b8f9a" }], theme, 0, 0.95);
  const stripe = (shift) => ({
    outline: [
      [-7 + Math.max(0, shift), -7 - Math.min(0, shift)],
      [7 + Math.min(0, shift), 7 - Math.max(0, shift)],
    ],
    open: true,
    stroke: "#8b8f9a",
    width: 1.6,
  });
  return [
    ...scene.classes.map((name, label) => [name, [classes.point(label, false)]]),
    [words.text.training, [neutral.point(0, false)]],
    [words.text.test, [neutral.point(0, true)]],
    [words.text.mistake, [neutral.point(0, true), ...neutral.mistake(0, true)]],
    ...(scene.flagsTraining
      ? [[words.text.training_mistake, [neutral.point(0, false), ...neutral.mistake(0, false)]]]
      : []),
    ...(reply.keys.frames ? [[words.text.tied, [-7, 0, 7].map(stripe)]] : []),
  ];
}

export class Legend {
  #changed = changeDetector();

  constructor() {
    this.entries = box("legend");
    this.caption = box("caption");
  }

  /** @param {View} view */
  draw(view) {
    const { words, scene, theme, scores, reply, k } = view;
    if (this.#changed(words, JSON.stringify(scene.classes), theme, scene.flagsTraining, !reply.keys.frames)) {
      const entries = legendEntries(view).map(([name, marks]) => element("span", {}, icon(marks), name));
      entries[scene.classes.length + 2].title = words.text.mistake_help;
      this.entries.replaceChildren(...entries);
    }
    setText(
      this.caption,
      [...scene.captions, reply.staysCoarse ? words.text.coarse : "", scores?.offColour?.[k - 1] ?? ""]
        .join(" ")
        .trim(),
    );
  }
}
