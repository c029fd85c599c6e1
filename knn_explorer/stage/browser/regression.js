// What only regression draws: the fitted curve or colour field, the average, and the scale.

import { channels } from "./lib/colours.js";
import { box } from "./lib/dom.js";
import { asSvg, CIRCLE } from "./marks.js";
import { picture } from "./raster.js";

const FIELD_OPACITY = 105;
const STRIP = { width: 400, height: 46, margin: 12 };

/** @param {Scene} scene */
export const printed = ({ target }, value) => value.toFixed(target.decimals).replace("-", "−");

/** @param {View} view @param {Viewport} viewport @returns {Mark[]} */
export function fitMarks({ frame, scene, words, theme }, viewport) {
  const [left, right, bottom, top] = frame.bounds;
  if (!frame.curve) {
    const [[x, y], [farX, farY]] = [viewport.toScreen([left, top]), viewport.toScreen([right, bottom])];
    const colourOf = (level) => [...channels(scene.styles[level]?.colour ?? theme.ink), FIELD_OPACITY];
    return [{ image: picture(frame.cells, frame.columns, colourOf), box: [x, y, farX - x, farY - y] }];
  }
  const line = (values, stroke, width) => {
    const place = (value, index) =>
      viewport.toScreen([left + ((index + 0.5) / values.length) * (right - left), value]);
    return { outline: Array.from(values, place), open: true, stroke, width: width * viewport.scale };
  };
  const truth = frame.truth ? [{ ...line(frame.truth, words.truthColour, 2), dash: [7, 6] }] : [];
  return [...truth, line(frame.curve, words.fitColour, 2.6)];
}

/** On one feature: the neighbours' span, each one's gap to their mean, and the mean. @param {View} view @param {Viewport} viewport @returns {Mark[]} */
export function averageMarks({ ballot, theme, reply, k }, viewport) {
  const [x, y] = viewport.toScreen(ballot.position);
  const ends = ballot.neighbours.map(({ position }) => viewport.toScreen(position));
  const [from, to] = [Math.min, Math.max].map((most) => most(x, ...ends.map(([across]) => across)));
  const band = {
    outline: [
      [from, 0],
      [to, 0],
      [to, viewport.height],
      [from, viewport.height],
    ],
    fill: theme.ink,
    alpha: 0.06,
  };
  if (!reply.shown.includes("verdict")) return [band];
  const gaps = ends.map((end) => ({
    outline: [end, [end[0], y]],
    open: true,
    stroke: theme.ink,
    alpha: k > 30 ? 0.15 : 0.4,
  }));
  const overhang = 22 * viewport.scale;
  return [
    band,
    ...gaps,
    {
      outline: [
        [from - overhang, y],
        [to + overhang, y],
      ],
      open: true,
      stroke: theme.ink,
      width: 2.2 * viewport.scale,
    },
  ];
}

/** The neighbours' values on one line, with their average. @param {View} view */
export function valueStrip({ ballot, scene, theme }) {
  const { low, high } = scene.target;
  const { width, height, margin } = STRIP;
  const at = (value) => margin + ((value - low) / (high - low || 1)) * (width - 2 * margin);
  const label = (value, align) => ({
    text: printed(scene, value),
    at: [[at(value), 38]],
    align,
    size: 12,
    fill: theme.ink,
    alpha: 0.7,
  });
  const marks = [
    {
      outline: [
        [at(low), 16],
        [at(high), 16],
      ],
      open: true,
      stroke: theme.ink,
      alpha: 0.3,
    },
    ...ballot.neighbours.map(({ label, target }) => ({
      outline: CIRCLE,
      at: [[at(target), 16]],
      size: 5.5,
      fill: scene.styles[label].colour,
      stroke: theme.ink,
      width: 0.6,
      alpha: 0.8,
    })),
    {
      outline: [
        [at(ballot.average), 3],
        [at(ballot.average), 29],
      ],
      open: true,
      stroke: theme.ink,
      width: 3,
    },
    label(low, "left"),
    label(high, "right"),
  ];
  const strip = box("value-strip");
  strip.innerHTML = `<svg viewBox="0 0 ${width} ${height}" aria-hidden="true">${asSvg(marks)}</svg>`;
  return strip;
}

/** For the legend: a few colours of the scale, with their values. @param {Scene} scene */
export const scaleEntries = ({ target, styles }) =>
  target.ticks.map(([level, name]) => ({
    name,
    marks: [
      {
        outline: [
          [-9, -7],
          [9, -7],
          [9, 7],
          [-9, 7],
        ],
        fill: styles[level].colour,
      },
    ],
    isUsed: true,
  }));
