// The marks of a map's grid and points, and which point lies under the pointer.

import { gapBetween } from "../model/viewport.js";
import { isDrawn, isMistake, nextRowHere } from "../model/vote.js";
import { pairs } from "./marks.js";
import { symbolsFor } from "./symbols.js";

const MOST_GRID_LINES = 60;
// Beside voters, the other points recede.
const RECEDED = 0.6;
const GRAB_PIXELS = 9;
const SAME_SPOT_PIXELS = 0.01;

/** Points are painted in this order, so of those at one spot the highest shows. @param {MapView} view @param {number} point */
function paintOrder(view, point) {
  const { tests, nearness, labels } = view.scene;
  return ((2 * tests[point] + Number(isMistake(view, point))) * 9 + nearness[point]) * 32 + labels[point];
}

/** @param {MapView} view @returns {Mark[]} */
export function gridMarks({ scene, theme, viewport: { bounds, toScreen } }) {
  return (scene.grid ?? []).slice(0, scene.isStrip ? 1 : 2).flatMap((step, axis) => {
    const [first, last] = [Math.ceil(bounds[2 * axis] / step), Math.floor(bounds[2 * axis + 1] / step)];
    return Array.from({ length: last - first < MOST_GRID_LINES ? last - first + 1 : 0 }, (_, index) => {
      const at = (first + index) * step;
      const ends = axis ? pairs(bounds[0], at, bounds[1], at) : pairs(at, bounds[2], at, bounds[3]);
      return { outline: ends.map(toScreen), open: true, stroke: theme.ink, alpha: 0.12 };
    });
  });
}

/** @param {MapView} view @param {(point: number) => unknown} which @returns {Mark[]} */
export function pointMarks(view, which = () => true) {
  const [{ scene, viewport }, symbols] = [view, symbolsFor(view)];
  /** @type {Map<number, { point: number, at: Position[] }>} */
  const alike = new Map();
  for (let point = 0; point < scene.labels.length; point++) {
    if (!which(point) || !isDrawn(view, point)) continue;
    const order = paintOrder(view, point);
    if (!alike.has(order)) alike.set(order, { point, at: [] });
    alike.get(order)?.at.push(viewport.spotOf(scene.positions, point));
  }
  const strength = view.shows("neighbours") && !scene.grid && !(scene.target && !scene.isStrip) ? RECEDED : 1;
  return [...alike]
    .sort(([first], [second]) => first - second)
    .flatMap(([, { point, at }]) => {
      const [label, isTest] = [scene.labels[point], Boolean(scene.tests[point])];
      if (isMistake(view, point)) return symbols.mistake(label, isTest, at);
      return {
        ...symbols.point(label, isTest, at),
        alpha: strength * (0.25 + (0.75 * scene.nearness[point]) / 8),
      };
    });
}

/** Returns the rows' numbers, on a map small enough to have a grid. @param {MapView} view */
export function rowLabels(view) {
  const [{ scene, words, viewport }, symbols] = [view, symbolsFor(view)];
  const points = scene.grid ? [...scene.rows.keys()].filter((point) => isDrawn(view, point)) : [];
  return stacked(points, (point) => viewport.spotOf(scene.positions, point)).map(({ at: [x, y], items }) => {
    const text = items.map((point) => `${words.text.row_sign}${scene.rows[point]}`).join(", ");
    return symbols.label(text, [x, y - 1.25 * symbols.size - 10 * viewport.scale]);
  });
}

/** Groups the items that lie on one spot. @template Item @param {Item[]} items @param {(item: Item) => Position} spotOf */
export function stacked(items, spotOf) {
  /** @type {Map<string, { at: Position, items: Item[] }>} */
  const stacks = new Map();
  for (const item of items) {
    const at = spotOf(item);
    stacks.set(`${at}`, { at, items: [...(stacks.get(`${at}`)?.items ?? []), item] });
  }
  return [...stacks.values()];
}

/**
 * Returns the point that a click here pins, or -1: the one painted on top, or the next if the pin is already there.
 * This is aiming, in pixels; it is no part of the model.
 * @param {MapView} view @param {Position} spot
 */
export function pointAt(view, spot) {
  const { scene, pin, settings, viewport } = view;
  let [found, closest] = [-1, Math.min(GRAB_PIXELS * viewport.scale, symbolsFor(view).size + 3)];
  for (let point = 0; point < scene.labels.length; point++) {
    if (!isDrawn(view, point)) continue;
    const gap = gapBetween(viewport.spotOf(scene.positions, point), spot);
    const isSameSpot = found >= 0 && Math.abs(gap - closest) < SAME_SPOT_PIXELS;
    if (isSameSpot ? paintOrder(view, point) >= paintOrder(view, found) : gap < closest)
      [found, closest] = [point, gap];
  }
  const isPinned =
    pin &&
    !view.isAsking &&
    [scene.rows[found], settings.pin ?? pin.row].every((row) => pin.rowsHere.includes(Number(row)));
  const next = isPinned ? scene.rows.indexOf(nextRowHere(view, pin)) : -1;
  return next < 0 ? found : next;
}
