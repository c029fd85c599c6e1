// What lies under the maps: the legend, and the caption that says what a map is.

import { GREY } from "../lib/colours.js";
import { box, changeDetector, element, setText, update } from "../lib/dom.js";
import { isCurve, isMistake } from "../model/vote.js";
import { pairs, rectangle } from "./marks.js";
import { hasTies } from "./regions.js";
import { icon } from "./svg.js";
import { Symbols } from "./symbols.js";

const STRIPES = [pairs(-7, 0, 0, -7), pairs(-7, 7, 7, -7), pairs(0, 7, 7, 0)];

/** @typedef {{ name: string, marks?: Mark[], isUnused?: boolean }} LegendEntry */

/** @param {MapView} main @param {MapView[]} maps */
export function legendEntries({ words, scene, theme, reply, shows, frame }, maps) {
  /** @type {LegendEntry[]} */
  const entries = [];
  if (scene.pixels) return entries;
  const classes = new Symbols(scene.styles, theme, 200, 1.3);
  const neutral = new Symbols([{ ...scene.styles[0], colour: GREY }], theme, 200, 1.2);
  const [line, hasRegions] = [
    { outline: pairs(-8, 0, 8, 0), open: true, width: 2.5 },
    "frames" in reply.keys,
  ];
  if (scene.target && !scene.isStrip) {
    entries.push({ name: `${scene.target.name}:` });
    for (const [level, name] of scene.target.ticks)
      entries.push({
        name,
        marks: [{ outline: rectangle([-9, -7], [9, 7]), fill: scene.styles[level].colour }],
      });
  }
  if (isCurve(scene) && hasRegions) {
    entries.push({ name: words.average.prediction, marks: [{ ...line, stroke: words.fitColour }] });
    if (frame?.truth)
      entries.push({
        name: words.average.truth,
        marks: [{ ...line, stroke: words.truthColour, dash: [4, 5] }],
      });
  }
  for (const [label, name] of scene.classes.entries())
    if (scene.labels.includes(label)) entries.push({ name, marks: [classes.point(label)] });
  const hasTests = shows("test") && scene.tests.includes(1);
  if (hasTests) entries.push({ name: words.text.test, marks: [neutral.point(0, true)] });
  if (!scene.target && shows("scores") && (hasTests || (scene.flagsTraining && !scene.grid))) {
    const isUnused = !maps.some((view) => view.scene.labels.some((_, point) => isMistake(view, point)));
    entries.push({ name: words.text.mistake, marks: neutral.mistake(0), isUnused });
  }
  if (!scene.target && hasRegions) {
    const marks = STRIPES.map((outline) => ({ outline, open: true, stroke: GREY, width: 1.6 }));
    entries.push({ name: words.text.tied, marks, isUnused: !maps.some(hasTies) });
  }
  return entries;
}

/** @param {MapView} view */
export function captionOf({ words, scene, scores, reply, shows, k }) {
  const offColour = shows("scores") && scores?.offColour?.[k - 1];
  return [...scene.captions, reply.staysCoarse && words.text.coarse, offColour].filter(Boolean).join(" ");
}

/** @returns {Piece} */
export function createLegend() {
  const [legend, caption, changed] = [box("legend"), box("caption"), changeDetector()];
  return {
    root: box("under-map", legend, caption),
    draw({ main, maps }) {
      if (!main) return;
      const entries = legendEntries(main, maps);
      if (changed(JSON.stringify(entries.map(({ name }) => name)), main.theme))
        legend.replaceChildren(
          ...entries.map(({ name, marks }) => element("span", {}, marks ? icon(marks) : "", name)),
        );
      // An entry that is not in use at this k keeps its room, so that the map does not move.
      for (const [index, { isUnused }] of entries.entries())
        update(legend.children[index], { className: isUnused ? "knn-unused" : "" });
      setText(caption, captionOf(main));
      caption.classList.toggle("knn-varying", Boolean(main.latestScores?.offColour));
    },
  };
}
