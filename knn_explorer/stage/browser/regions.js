// The marks of a map's regions. A cell's byte is its class times 8 plus its look, as parts.py packs it.

import { outlines } from "./boundaries.js";
import { channels, mixed } from "./lib/colours.js";
import { picture } from "./raster.js";
import { fitMarks } from "./regression.js";

const WASH = 0.2;
// Traced once for each frame, however often it is drawn.
const traced = new WeakMap();

/** @param {Frame} frame @param {Words} words */
function trace(frame, { looks }) {
  const { cells, columns, truth } = frame;
  if (!traced.has(frame)) {
    const classes = outlines(cells, columns, (cell) => cell >> 3);
    const has = (look) => [...classes.keys()].some((label) => cells.includes(8 * label + look));
    const isTied = (cell) => ((cell & 7) === looks.tied ? 1 : 0);
    const ties = has(looks.tied) ? outlines(cells, columns, isTied).get(1) : null;
    const best =
      truth &&
      [...outlines(/** @type {Uint8Array} */ (truth), columns, Number)]
        .slice(1)
        .flatMap(([, loops]) => loops);
    traced.set(frame, { classes, ties, best, isShaded: !has(looks.plain) });
  }
  return traced.get(frame);
}

/** @param {View} view */
export const hasTies = ({ frame, words, scene }) =>
  Boolean(frame && !scene.target && trace(frame, words).ties);

/**
 * A frame knows its own bounds, so it follows a zoom until a sharp one arrives.
 * @param {View} view @param {Viewport} viewport @returns {Mark[]}
 */
export function regionMarks(view, viewport) {
  const { frame, words, scene, theme } = view;
  if (!frame) return [];
  if (scene.target) return fitMarks(view, viewport);
  const { classes, ties, best, isShaded } = trace(frame, words);
  const [left, top] = viewport.toScreen([frame.bounds[0], frame.bounds[3]]);
  const [right, bottom] = viewport.toScreen([frame.bounds[1], frame.bounds[2]]);
  const rows = frame.cells.length / frame.columns;
  const grid = { origin: [left, bottom], step: [(right - left) / frame.columns, (top - bottom) / rows] };
  const box = [left, top, right - left, bottom - top];
  const wash = (label, strength) => mixed(theme.paper, scene.styles[label]?.colour ?? theme.ink, strength);
  const shade = (cell) => [...channels(wash(cell >> 3, 0.05 + 0.07 * Math.max(0, (cell & 7) - 1))), 255];
  const strand = (share) => [...channels(theme.ink), share && Math.min(230, 45 + 1.8 * share)];
  const edge = {
    stroke: mixed(theme.paper, theme.ink, 0.5),
    width: (scene.layer === "cells" ? 2.6 : 1.1) * viewport.scale,
  };
  return [
    ...(isShaded
      ? [{ image: picture(frame.cells, frame.columns, shade), box }]
      : [...classes].map(([label, loops]) => ({ loops, grid, fill: wash(label, WASH) }))),
    ...(ties ? [{ loops: ties, grid, hatch: mixed(theme.paper, theme.ink, 0.35) }] : []),
    ...(frame.lines ? [{ image: picture(frame.lines, frame.columns, strand), box }] : []),
    // Every boundary has two sides, so the first class need not draw its own.
    { loops: [...classes.values()].slice(1).flat(), grid, ...edge },
    ...(best
      ? [
          {
            loops: best,
            grid,
            ...(scene.layer === "cells"
              ? { stroke: edge.stroke, width: 0.7 }
              : { stroke: words.truthColour, width: 2.4 * viewport.scale }),
          },
        ]
      : []),
  ];
}
