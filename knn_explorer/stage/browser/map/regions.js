// The marks of a map's regions. A cell's byte is its class times 8 plus its look, as parts.py packs it.

import { channels, mixed } from "../lib/colours.js";
import { outlines } from "./boundaries.js";
import { raster } from "./marks.js";

const WASH = 0.2;
const FIELD_OPACITY = 105;

/** Each frame is traced once, however often it is drawn. @type {WeakMap<Frame, ReturnType<typeof trace>>} */
const traces = new WeakMap();

/** @param {Frame} frame @param {Words} words */
function trace({ cells, columns, truth }, { looks }) {
  const classes = outlines(cells, columns, (cell) => cell >> 3);
  const has = (/** @type {number} */ look) =>
    [...classes.keys()].some((label) => cells.includes(8 * label + look));
  return {
    classes,
    ties: has(looks.tied) && outlines(cells, columns, (cell) => Number((cell & 7) === looks.tied)).get(1),
    truth: truth instanceof Uint8Array && boundariesOf(outlines(truth, columns, Number)),
    isShaded: !has(looks.plain),
  };
}

/** @param {Frame} frame @param {Words} words */
function traced(frame, words) {
  const found = traces.get(frame) ?? trace(frame, words);
  traces.set(frame, found);
  return found;
}

/** Every boundary has two sides, so the first class need not draw its own. @param {Map<number, Float32Array[]>} loops */
const boundariesOf = (loops) => [...loops.values()].slice(1).flat();

/** @param {MapView} view */
export const hasTies = ({ frame, words, scene }) =>
  Boolean(frame && !scene.target && traced(frame, words).ties);

/** A frame knows its own bounds, so it follows a zoom until a sharp one arrives. @param {MapView} view @returns {Mark[]} */
export function regionMarks(view, frame = view.frame) {
  const { words, scene, theme, viewport } = view;
  if (!frame) return [];
  if (frame.curve) return curveMarks(view, frame, frame.curve);
  const [left, top] = viewport.toScreen([frame.bounds[0], frame.bounds[3]]);
  const [right, bottom] = viewport.toScreen([frame.bounds[1], frame.bounds[2]]);
  /** @param {Uint8Array} cells @param {(cell: number) => number[]} colourOf @returns {Mark} */
  const image = (cells, colourOf) => ({
    image: raster(cells, frame.columns, colourOf),
    box: [left, top, right - left, bottom - top],
  });
  const colourOf = (/** @type {number} */ style) => scene.styles[style]?.colour ?? theme.ink;
  if (scene.target) return [image(frame.cells, (level) => [...channels(colourOf(level)), FIELD_OPACITY])];

  const { classes, ties, truth, isShaded } = traced(frame, words);
  const rows = frame.cells.length / frame.columns;
  const grid = { origin: [left, bottom], step: [(right - left) / frame.columns, (top - bottom) / rows] };
  const shade = (/** @type {number} */ cell) =>
    mixed(theme.paper, colourOf(cell >> 3), 0.05 + 0.07 * Math.max(0, (cell & 7) - 1));
  const [hasCells, stroke] = [scene.layer === "cells", mixed(theme.paper, theme.ink, 0.5)];
  /** @type {Mark[]} */
  const marks = isShaded
    ? [image(frame.cells, (cell) => [...channels(shade(cell)), 255])]
    : [...classes].map(([label, loops]) => ({
        loops,
        grid,
        fill: mixed(theme.paper, colourOf(label), WASH),
      }));
  if (ties) marks.push({ loops: ties, grid, hatch: mixed(theme.paper, theme.ink, 0.35) });
  if (frame.lines)
    marks.push(
      image(frame.lines, (share) => [...channels(theme.ink), share && Math.min(230, 45 + 1.8 * share)]),
    );
  marks.push({ loops: boundariesOf(classes), grid, stroke, width: (hasCells ? 2.6 : 1.1) * viewport.scale });
  const truthPen = hasCells
    ? { stroke, width: 0.7 }
    : { stroke: words.truthColour, width: 2.4 * viewport.scale };
  return truth ? [...marks, { loops: truth, grid, ...truthPen }] : marks;
}

/** Returns a regression on one feature, over its true function. @param {MapView} view @param {Frame} frame @param {Float64Array} curve */
function curveMarks({ words, viewport }, { bounds: [left, right], truth }, curve) {
  /** @param {ArrayLike<number>} values @param {string} stroke @param {number} width @returns {Mark} */
  const line = (values, stroke, width) => {
    const step = (right - left) / values.length;
    const outline = Array.from(values, (value, index) =>
      viewport.toScreen([left + (index + 0.5) * step, value]),
    );
    return { outline, open: true, stroke, width: width * viewport.scale };
  };
  return [
    ...(truth ? [{ ...line(truth, words.truthColour, 2), dash: [7, 6] }] : []),
    line(curve, words.fitColour, 2.6),
  ];
}
