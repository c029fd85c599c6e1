// The marks of the map: points, mistakes, the pin, and lines to neighbours.

import { CIRCLE } from "./marks.js";

const MOST_OUTLINED = 2500;
const MOST_COUNTED = 15;

export class Symbols {
  constructor(styles, theme, pointCount = 0, scale = 1) {
    this.styles = styles;
    this.theme = theme;
    this.scale = scale;
    this.crowded = pointCount > MOST_OUTLINED;
    this.size = scale * Math.max(1.7, Math.min(5.2, 5.2 * (200 / Math.max(1, pointCount)) ** 0.3));
  }

  point(label, isTest, at) {
    const { colour, outline } = this.styles[label];
    const look = isTest
      ? { fill: this.theme.paper, stroke: colour, width: this.size / 2.6, size: this.size * 0.9 }
      : { fill: colour, stroke: this.crowded ? undefined : this.theme.paper, width: 0.8, size: this.size };
    return { outline, at, ...look };
  }

  // A ring with the predicted class's shape and colour. A test point's also gets a cross.
  mistake(predicted, isTest, at) {
    const { colour, outline } = this.styles[predicted];
    const ring = {
      outline,
      at,
      size: this.size * 1.85,
      stroke: colour,
      width: this.size / (isTest ? 2.8 : 4.5),
    };
    const cross = [
      [-1, -1],
      [1, 1],
      [0, 0],
      [1, -1],
      [-1, 1],
    ];
    return isTest
      ? [
          ring,
          {
            outline: cross,
            open: true,
            at,
            size: this.size * 0.62,
            stroke: this.theme.ink,
            width: this.size / 3,
          },
        ]
      : [ring];
  }

  points(scene, place) {
    const groups = groupPlaces(scene, place, (index) => pointKey(scene, index));
    return groups.map(([key, at]) => ({
      ...this.point(key % 32, key >= 9 * 32, at),
      alpha: 0.18 + (0.82 * ((key >> 5) % 9)) / 8,
    }));
  }

  mistakes(scene, predictions, place) {
    const isFlagged = (index) =>
      predictions[index] !== scene.labels[index] && (scene.tests[index] || scene.flagsTraining);
    const groups = groupPlaces(scene, place, (index) =>
      isFlagged(index) ? scene.tests[index] * 32 + predictions[index] : -1,
    );
    return groups.flatMap(([key, at]) => this.mistake(key % 32, key >= 32, at));
  }

  // Neighbours are { at, label, weight }. Many lines are drawn thinner, so the points still show.
  lines(from, neighbours, look = {}) {
    const widest = this.scale * Math.max(1.1, 3.2 - neighbours.length / 14);
    return neighbours.map(({ at, label, weight }) => ({
      outline: [from, at],
      open: true,
      stroke: this.styles[label].colour,
      width: 0.5 + widest * weight,
      alpha: 0.85,
      ...look,
    }));
  }

  // Rows with equal values lie on top of each other, so the lines alone would not add up to the vote.
  stacks(neighbours) {
    if (neighbours.length > MOST_COUNTED) return [];
    const counts = new Map();
    for (const { at } of neighbours) counts.set(String(at), [at, (counts.get(String(at))?.[1] ?? 0) + 1]);
    return [...counts.values()]
      .filter(([, count]) => count > 1)
      .map(([[x, y], count]) => ({
        text: `×${count}`,
        at: [[x + this.size + 1, y - this.size]],
        fill: this.theme.ink,
        stroke: this.theme.paper,
        width: 3,
      }));
  }

  neighbourhood(outline) {
    return { outline, stroke: this.theme.ink, width: 1.5 * this.scale, dash: [5, 4], alpha: 0.8 };
  }

  pin(at) {
    const ring = { outline: CIRCLE, at: [at], size: 11.5 * this.scale };
    return [
      { ...ring, stroke: this.theme.paper, width: 5.5 },
      { ...ring, stroke: this.theme.ink, width: 2.6 },
    ];
  }

  probe(at, neighbours) {
    const rings = {
      outline: CIRCLE,
      at: neighbours.map((neighbour) => neighbour.at),
      size: this.size + 3.5,
      stroke: this.theme.ink,
      alpha: 0.65,
    };
    const lines = this.lines(at, neighbours, { width: 1.3, stroke: this.theme.ink, alpha: 0.5 });
    return [...lines, rings, { outline: CIRCLE, at: [at], size: 3, fill: this.theme.ink }];
  }
}

// Points are painted in the order of these keys.
const pointKey = (scene, index) =>
  (scene.tests[index] * 9 + scene.nearness[index]) * 32 + scene.labels[index];

// Of points at one place, the highest is the one that shows: a test mistake, then a test point, then a training point.
export function paintOrder(scene, predictions, index) {
  const isTestMistake = scene.tests[index] && predictions && predictions[index] !== scene.labels[index];
  return pointKey(scene, index) + (isTestMistake ? 9 * 32 : 0);
}

function groupPlaces(scene, place, keyOf) {
  const groups = new Map();
  for (let index = 0; index < scene.labels.length; index++) {
    const key = keyOf(index);
    if (key < 0) continue;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(place(scene.positions, index));
  }
  return [...groups].sort(([first], [second]) => first - second);
}
