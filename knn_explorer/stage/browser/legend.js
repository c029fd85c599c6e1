// What lies under the map: the legend, and the caption that says what the map is.

import { GREY } from "./lib/colours.js";
import { box, changeDetector, element, setText, update } from "./lib/dom.js";
import { isMistake } from "./map_marks.js";
import { icon } from "./marks.js";
import { hasTies } from "./regions.js";
import { scaleEntries } from "./regression.js";
import { Symbols } from "./symbols.js";

/** @param {View[]} views @returns {{ name: string, marks: Mark[], isUsed: boolean }[]} */
export function legendEntries(views) {
  const [{ words, scene, theme, reply }] = views;
  const classes = new Symbols(scene.styles, theme, 200, 1.3);
  const neutral = new Symbols([{ ...scene.styles[0], colour: GREY }], theme, 200, 1.2);
  const stripe = (shift) => ({
    outline: [
      [-7 + Math.max(0, shift), 7 + Math.min(0, shift)],
      [7 + Math.min(0, shift), -7 + Math.max(0, shift)],
    ],
    open: true,
    stroke: GREY,
    width: 1.6,
  });
  const hasTests = reply.shown.includes("test") && scene.tests.includes(1);
  const canErr =
    !scene.target && reply.shown.includes("scores") && (hasTests || (scene.flagsTraining && !scene.grid));
  const hasMistakes = (view) => view.scene.labels.some((_, point) => isMistake(view, point));
  if (scene.pixels) return [];
  const line = (name, stroke, dash = undefined) => ({
    name,
    marks: [
      {
        outline: [
          [-8, 0],
          [8, 0],
        ],
        open: true,
        stroke,
        dash,
        width: 2.5,
      },
    ],
    isUsed: true,
  });
  const isCurve = scene.target && scene.isStrip && "frames" in reply.keys;
  return [
    ...(scene.target && !scene.isStrip
      ? [{ name: `${scene.target.name}:`, marks: undefined, isUsed: true }, ...scaleEntries(scene)]
      : []),
    isCurve && line(words.average.prediction, words.fitColour),
    isCurve && views[0].frame?.truth && line(words.average.truth, words.truthColour, [4, 5]),
    ...scene.classes.map(
      (name, label) => scene.labels.includes(label) && { name, marks: [classes.point(label)], isUsed: true },
    ),
    hasTests && { name: words.text.test, marks: [neutral.point(0, true)], isUsed: true },
    canErr && { name: words.text.mistake, marks: neutral.mistake(0), isUsed: views.some(hasMistakes) },
    !scene.target &&
      "frames" in reply.keys && {
        name: words.text.tied,
        marks: [-7, 0, 7].map(stripe),
        isUsed: views.some(hasTies),
      },
  ].filter(Boolean);
}

/** @param {View} view */
export function captionOf({ words, scene, scores, reply, k }) {
  const offColour = reply.shown.includes("scores") && scores?.offColour?.[k - 1];
  return [...scene.captions, reply.staysCoarse && words.text.coarse, offColour].filter(Boolean).join(" ");
}

export class Legend {
  #changed = changeDetector();

  constructor() {
    this.entries = box("legend");
    this.caption = box("caption");
    this.root = box("under-map", this.entries, this.caption);
  }

  /** @param {View[]} views the main one first */
  draw(views) {
    const [view] = views;
    const entries = legendEntries(views);
    if (this.#changed(JSON.stringify(entries.map(({ name }) => name)), view.theme)) {
      this.entries.replaceChildren(
        ...entries.map(({ name, marks }) => element("span", {}, marks ? icon(marks) : "", name)),
      );
    }
    // An entry that is not in use at this k keeps its room, so that the map does not move.
    for (const [index, node] of this.entries.querySelectorAll(":scope > span").entries()) {
      update(node, { className: entries[index].isUsed ? "" : "knn-unused" });
    }
    setText(this.caption, captionOf(view));
    this.caption.classList.toggle("knn-varying", Boolean(view.anyScores?.offColour));
  }
}
