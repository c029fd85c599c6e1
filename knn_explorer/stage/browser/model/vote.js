// Reads one query's neighbours and vote, at one k, from a table that Python sent.

import { fillIn } from "../lib/text.js";

/** @param {VoteTable} votes @param {number} entry @param {Position} position @param {MapView} view @returns {Vote} */
function voteOf(votes, entry, position, { k, words: { leads } }) {
  const { table, depth, counts, percentages } = votes;
  const cell = ((k - 1) * table.length) / depth + entry;
  const classes = Array.from({ length: votes.averages ? 0 : counts.length / table.length }, (_, label) => {
    const [count, percentage] = [counts, percentages].map((each) => each[label * table.length + cell]);
    return { label, count, percentage: percentage % leads, leads: percentage >= leads };
  });
  return {
    position,
    neighbours: Array.from({ length: k }, (_, rank) => neighbourOf(votes, rank, entry)),
    classes,
    winner: votes.winners?.[cell],
    reason: votes.reasons?.[cell],
    average: votes.averages?.[cell] ?? NaN,
  };
}

/** @param {VoteTable} votes @param {number} rank @returns {Neighbour} */
export function neighbourOf({ table, depth, positions, labels, rows, targets, distances }, rank, entry = 0) {
  const cell = (rank * table.length) / depth + entry;
  const index = table[cell];
  return {
    position: [positions[2 * index], positions[2 * index + 1]],
    label: labels[index],
    row: rows[index],
    target: targets?.[index] ?? NaN,
    distance: distances?.[cell] ?? NaN,
  };
}

/** Aims, as when picking a pixel: Python knows the votes at these nodes only. @param {Float64Array} nodes @param {number} value */
function nearestNode(nodes, value) {
  const step = nodes.length > 1 ? nodes[1] - nodes[0] : 1;
  return Math.max(0, Math.min(nodes.length - 1, Math.round((value - nodes[0]) / step)));
}

/** @param {MapView} view @param {Position} position */
export function voteNear(view, [x, y]) {
  const { hover, k } = view;
  if (!hover || k > hover.depth) return undefined;
  const [column, row] = [nearestNode(hover.xs, x), nearestNode(hover.ys, y)];
  return voteOf(hover, row * hover.xs.length + column, [hover.xs[column], hover.ys[row]], view);
}

/** @param {MapView} view @param {number} point */
export function voteAtPoint(view, point) {
  const { hover, k, scene } = view;
  const listed = hover?.pointRows.indexOf(scene.rows[point]) ?? -1;
  if (!hover || listed < 0 || k > hover.depth) return undefined;
  const position = [scene.positions[2 * point], scene.positions[2 * point + 1]];
  return {
    ...voteOf(hover, hover.xs.length * hover.ys.length + listed, position, view),
    row: scene.rows[point],
  };
}

/** Returns the pin's vote. Against one feature the pin rides at its prediction, or at the foot while that is hidden. @param {MapView} view */
export function pinnedVote(view) {
  const { scene, shows, viewport, words } = view;
  const vote = view.k && shows("pin") ? voteAtPin(view) : undefined;
  if (!vote) return undefined;
  if (vote.row && !shows("test") && scene.tests[scene.rows.indexOf(vote.row)])
    vote.title = fillIn(words.pin.hidden_test_row, { row: vote.row });
  if (!isCurve(scene)) return vote;
  const [, foot] = viewport.toData([0, 0.96 * viewport.height]);
  return { ...vote, row: null, position: [vote.position[0], shows("verdict") ? vote.average : foot] };
}

/** Reads the hover table while Python's own answer has yet to come, if it has that very position. @param {MapView} view @returns {Vote | undefined} */
function voteAtPin(view) {
  const { pin, words, settings, scene, host } = view;
  if (typeof settings.pin === "number") {
    const point = scene.rows.indexOf(settings.pin);
    const vote = voteAtPoint(view, point);
    const title = words.pin[scene.tests[point] ? "test_row" : "training_row"];
    if (vote) return { ...vote, title: fillIn(title, { row: settings.pin, name: labelAt(scene, point) }) };
  } else if (settings.pin) {
    const vote = voteNear(view, [...settings.pin.split(",").map(Number), 0]);
    const values = vote?.position.slice(0, scene.isStrip ? 1 : 2).join(", ");
    if (vote && (host.snapsPin || vote.position.join() === settings.pin))
      return { ...vote, title: fillIn(words.pin.place, { values }) };
  }
  return pin && { ...voteOf(pin, 0, pin.position, view), row: pin.row, title: pin.title, exact: pin };
}

/** Whether the value is plotted against one feature. @param {Scene} scene */
export const isCurve = (scene) => Boolean(scene.target) && scene.isStrip;

/** Prints a value as the working does, without trailing zeros. @param {Scene} scene @param {number} value */
export const printed = ({ target }, value) =>
  value
    .toFixed(target?.decimals)
    .replace(/(\.\d*[1-9])0+$|\.0+$/, "$1")
    .replace(/^-0$/, "0")
    .replace("-", "−");

/** @param {Scene} scene @param {number} point */
export const labelAt = (scene, point) =>
  scene.targets ? printed(scene, scene.targets[point]) : scene.classes[scene.labels[point]];

/** @param {MapView} view @param {Vote} vote */
export function verdictOf({ words, scene, k, settings }, { classes, winner, reason, average }) {
  const kind = k === 1 ? "one" : settings.weighting ? "weighted" : "plain";
  if (scene.target) return fillIn(words.average[kind], { k, value: printed(scene, average) });
  const { count, percentage } = classes[winner];
  return fillIn(words.verdicts[reason], { name: scene.classes[winner], k, count, share: `${percentage}%` });
}

/** @param {MapView} view @param {Vote} vote */
export function remarksOn({ words, k }, vote) {
  const isOwnNeighbour = vote.neighbours.some(({ row }) => row === vote.row);
  const isLevel = vote.exact?.isLevelWithNext[k - 1];
  return [isOwnNeighbour && words.text.own_neighbour, isLevel && words.text.equally_near]
    .filter(Boolean)
    .join(" ");
}

/** Counts from a step that Python has yet to confirm, so that quick presses each move on. @param {MapView} view @param {Pin} pin */
export const nextRowHere = ({ settings }, { rowsHere, row }) =>
  rowsHere[(rowsHere.indexOf(Number(settings.pin ?? row)) + 1) % rowsHere.length];

/** @param {MapView} view @param {number} point */
export const isDrawn = ({ scene, shows }, point) => !scene.tests[point] || shows("test");

/** @param {MapView} view @param {number} point */
export function isMistake(view, point) {
  const { scene, predictions } = view;
  const isFlagged = scene.tests[point] || (scene.flagsTraining && !scene.grid);
  const isWrong = predictions && predictions[point] !== scene.labels[point];
  return Boolean(isWrong && isFlagged && isDrawn(view, point) && view.shows("scores"));
}

/** Returns the test points that are predicted wrongly. @param {MapView} view */
export const testMistakes = (view) =>
  [...view.scene.rows.keys()].filter((point) => view.scene.tests[point] && isMistake(view, point));

/** Picks from a text for every k, or one for all. @param {string | string[]} texts @param {number} k */
export const atK = (texts, k) => (Array.isArray(texts) ? (texts[k - 1] ?? "") : texts);
