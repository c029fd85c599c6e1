// What a map shows above its regions: the grid, the points, and the pin with its neighbours.

import { neighbourOf } from "./ballot.js";
import { averageMarks } from "./regression.js";
import { Symbols } from "./symbols.js";

const MOST_COUNTED = 15;
const MOST_MEASURED = 12;
const MOST_GRID_LINES = 60;
// Beside voters, the other points recede.
const RECEDED = 0.6;

/** @param {View} view @param {Viewport} viewport */
export const symbolsFor = ({ scene, theme }, viewport) =>
  new Symbols(scene.styles, theme, scene.labels.length, viewport.scale);

/** @param {View} view */
export const isDrawn = ({ scene, reply }, point) => !scene.tests[point] || reply.shown.includes("test");

/** @param {View} view */
export function isMistake(view, point) {
  const { scene, predictions, reply } = view;
  const isFlagged = scene.tests[point] || (scene.flagsTraining && !scene.grid);
  const isWrong = predictions && predictions[point] !== scene.labels[point];
  return Boolean(isWrong && isFlagged && isDrawn(view, point) && reply.shown.includes("scores"));
}

/** Points are painted in this order, so of those at one place the highest shows. @param {View} view */
export function paintOrder(view, point) {
  const { tests, nearness, labels } = view.scene;
  return ((2 * tests[point] + Number(isMistake(view, point))) * 9 + nearness[point]) * 32 + labels[point];
}

/** @param {View} view @param {Viewport} viewport @returns {Mark[]} */
export function gridMarks({ scene, theme }, { bounds, toScreen }) {
  return (scene.grid ?? []).slice(0, scene.isStrip ? 1 : 2).flatMap((step, axis) => {
    const [first, last] = [Math.ceil(bounds[2 * axis] / step), Math.floor(bounds[2 * axis + 1] / step)];
    return Array.from({ length: last - first < MOST_GRID_LINES ? last - first + 1 : 0 }, (_, index) => {
      const at = (first + index) * step;
      const ends = axis
        ? [
            [bounds[0], at],
            [bounds[1], at],
          ]
        : [
            [at, bounds[2]],
            [at, bounds[3]],
          ];
      return { outline: ends.map(toScreen), open: true, stroke: theme.ink, alpha: 0.12 };
    });
  });
}

/** Training points stay as they are when k moves; the rest may turn into mistakes. @param {View} view @param {Viewport} viewport */
export function pointMarks(view, viewport, which = (_point) => true) {
  const { scene, reply } = view;
  const symbols = symbolsFor(view, viewport);
  const groups = new Map();
  for (let point = 0; point < scene.labels.length; point++) {
    if (!which(point) || !isDrawn(view, point)) continue;
    const order = paintOrder(view, point);
    if (!groups.has(order)) groups.set(order, { point, at: [] });
    groups.get(order).at.push(viewport.place(scene.positions, point));
  }
  const strength =
    reply.shown.includes("neighbours") && !scene.grid && !(scene.target && !scene.isStrip) ? RECEDED : 1;
  return [...groups]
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

/** @param {View} view @param {Viewport} viewport @returns {Mark[]} */
export function pinMarks(view, viewport) {
  const { ballot, reply, scene, litRow } = view;
  const symbols = symbolsFor(view, viewport);
  const lit = scene.rows.indexOf(litRow);
  const marks = [
    ...rowLabels(view, viewport),
    ...(lit < 0 ? [] : [symbols.ring([viewport.place(scene.positions, lit)], 8)]),
  ];
  const picked = [...view.picked].map((row) => viewport.place(scene.positions, scene.rows.indexOf(row)));
  marks.push(
    { ...symbols.ring(picked, 6), stroke: view.words.fitColour, width: 3.5, alpha: 1 },
    ...pointerMarks(view, viewport),
  );
  if (!ballot) return marks;
  const pin = symbols.pin(viewport.toScreen(ballot.position), Boolean(ballot.row));
  const showsVoters = reply.shown.includes("neighbours") && !view.isMeasuring && view.treeStep === null;
  const [threads, lengths] = measurements(view, viewport);
  return [...threads, ...(showsVoters ? voterMarks(view, viewport) : []), ...marks, ...lengths, ...pin];
}

/** @param {View} view @param {Viewport} viewport @returns {Mark[]} */
function voterMarks(view, viewport) {
  const { ballot, k, scene } = view;
  const symbols = symbolsFor(view, viewport);
  const at = viewport.toScreen(ballot.position);
  if (scene.target && scene.isStrip) {
    const ends = ballot.neighbours.map(({ position }) => viewport.toScreen(position));
    return [...averageMarks(view, viewport), symbols.voter(0, ends, k)];
  }
  const voters = ballot.neighbours.map(({ position, label }) => ({ label, to: viewport.toScreen(position) }));
  // Rows with equal values lie on top of each other, so the lines alone would not add up to the vote.
  const stacks = new Map();
  for (const { to } of k > MOST_COUNTED || scene.grid ? [] : voters)
    stacks.set(`${to}`, [...(stacks.get(`${to}`) ?? []), to]);
  return [
    ...(ballot.exact?.sizes?.[k - 1]
      ? [symbols.neighbourhood(outlineAt(ballot.exact, k).map(viewport.toScreen))]
      : []),
    ...voters.map(({ to, label }, rank) => symbols.spoke(at, to, label, ballot.exact?.weights[rank] ?? 1, k)),
    ...voters.map(({ to, label }) => symbols.voter(label, [to], k)),
    ...[...stacks.values()]
      .filter((stack) => stack.length > 1)
      .map(({ 0: [x, y], length }) =>
        symbols.label(`×${length}`, [x + symbols.size + 3, y - symbols.size - 4], "left"),
      ),
  ];
}

/** A lesson's few words, on the side of their place that has more room. @param {View} view @param {Viewport} viewport @returns {Mark[]} */
function pointerMarks(view, viewport) {
  if (!view.pointer) return [];
  const symbols = symbolsFor(view, viewport);
  const [x, y] = viewport.toScreen(view.pointer.at);
  const [side, rise, reach] = [
    x < viewport.width / 2 ? 1 : -1,
    y < viewport.height / 4 ? 1 : -1,
    30 * viewport.scale,
  ];
  const line = {
    ...symbols.thread([x, y], [x + side * reach, y + rise * 0.6 * reach]),
    alpha: 1,
    width: 1.6,
  };
  const label = symbols.label(
    view.pointer.text,
    [x + side * (reach + 4), y + rise * 0.75 * reach],
    side > 0 ? "left" : "right",
  );
  return [line, { ...label, size: Math.max(15, 1.15 * label.size), width: 5 }];
}

/** @param {Pin} pin */
function outlineAt({ outlines, outlineLength, sizes, position }, k) {
  const first = outlines.length > 2 * outlineLength ? (k - 1) * outlineLength : 0;
  const corner = (_, index) =>
    position.map((centre, axis) => centre + sizes[k - 1] * outlines[2 * (first + index) + axis]);
  return Array.from({ length: outlineLength }, corner);
}

/** The working's distances, each on its line. @param {View} view @param {Viewport} viewport */
function measurements(view, viewport) {
  const { ballot, working, isMeasuring, k, scene } = view;
  if (
    !working ||
    (scene.isStrip && scene.target) ||
    !ballot.exact ||
    !view.reply.shown.includes("neighbours")
  )
    return [[], []];
  const symbols = symbolsFor(view, viewport);
  const from = viewport.toScreen(ballot.position);
  const count = isMeasuring ? working.distances.length : k;
  const ends = Array.from({ length: count }, (_, rank) =>
    viewport.toScreen(neighbourOf(ballot.exact, rank).position),
  );
  const lengths = ends.flatMap((to, rank) => {
    const hasRoom = Math.hypot(to[0] - from[0], to[1] - from[1]) > 62 * viewport.scale;
    const middle = from.map((start, axis) => start + 0.56 * (to[axis] - start));
    const isFirstThere = ends.findIndex((other) => `${other}` === `${to}`) === rank;
    return hasRoom && isFirstThere && count <= MOST_MEASURED && !scene.flagsTraining
      ? symbols.label(working.distances[rank], middle)
      : [];
  });
  return [isMeasuring ? ends.map((to) => symbols.thread(from, to)) : [], lengths];
}

/** @param {View} view @param {Viewport} viewport */
function rowLabels(view, viewport) {
  const { scene, words } = view;
  const symbols = symbolsFor(view, viewport);
  const byPlace = new Map();
  for (const point of scene.grid ? scene.rows.keys() : []) {
    const place = `${viewport.place(scene.positions, point)}`;
    if (isDrawn(view, point))
      byPlace.set(place, [...(byPlace.get(place) ?? []), `${words.text.row_sign}${scene.rows[point]}`]);
  }
  return [...byPlace].map(([place, rows]) => {
    const [x, y] = place.split(",").map(Number);
    return symbols.label(rows.join(", "), [x, y - 1.25 * symbols.size - 10 * viewport.scale]);
  });
}

/** @param {View} view @param {Viewport} viewport @param {Ballot} ballot */
export function probeMarks(view, viewport, { position: place, neighbours, average }) {
  const position = view.scene.target && view.scene.isStrip ? [place[0], average] : place;
  const symbols = symbolsFor(view, viewport);
  const [at, ends] = [
    viewport.toScreen(position),
    neighbours.map((each) => viewport.toScreen(each.position)),
  ];
  const dot = { ...symbols.ring([at]), size: 2.5, fill: view.theme.ink };
  return [...ends.map((to) => symbols.thread(at, to)), symbols.ring(ends), dot];
}
