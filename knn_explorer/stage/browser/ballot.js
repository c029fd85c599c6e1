// One query's neighbours and vote at one k, read from a table that Python sent.

import { fillIn } from "./lib/dom.js";
import { printed } from "./regression.js";

/** @param {Answers} answers @returns {Ballot} */
function ballotOf(answers, entry, k, position, leads) {
  const entries = answers.table.length / answers.depth;
  const cell = (k - 1) * entries + entry;
  const neighbours = Array.from({ length: k }, (_, rank) => neighbourOf(answers, rank, entry));
  if (answers.averages) return { position, neighbours, classes: [], average: answers.averages[cell] };
  const classes = Array.from({ length: answers.counts.length / answers.table.length }, (_, label) => {
    const percentage = answers.percentages[label * answers.table.length + cell];
    const count = answers.counts[label * answers.table.length + cell];
    return { label, count, percentage: percentage % leads, leads: percentage >= leads };
  });
  return { position, neighbours, classes, winner: answers.winners[cell], reason: answers.reasons[cell] };
}

/** @param {Answers} answers @returns {Neighbour} */
export function neighbourOf({ table, depth, positions, labels, rows, targets, distances }, rank, entry = 0) {
  const cell = (rank * table.length) / depth + entry;
  const index = table[cell];
  return {
    position: [positions[2 * index], positions[2 * index + 1]],
    label: labels[index],
    row: rows[index],
    target: targets?.[index],
    distance: distances?.[cell],
  };
}

// Aiming, like picking a pixel: Python knows the answers at these places only.
function nearestNode(nodes, value) {
  const step = nodes.length > 1 ? nodes[1] - nodes[0] : 1;
  return Math.max(0, Math.min(nodes.length - 1, Math.round((value - nodes[0]) / step)));
}

/** @param {View} view @param {Place} place */
export function ballotNear({ hover, k, words }, [x, y]) {
  if (!hover || k > hover.depth) return null;
  const [column, row] = [nearestNode(hover.xs, x), nearestNode(hover.ys, y)];
  const position = [hover.xs[column], hover.ys[row]];
  return ballotOf(hover, row * hover.xs.length + column, k, position, words.leads);
}

/** @param {View} view @returns {Ballot} */
export function ballotAtPoint({ hover, k, words, scene }, point) {
  const listed = hover?.pointRows.indexOf(scene.rows[point]) ?? -1;
  if (listed < 0 || k > hover.depth) return null;
  const position = [scene.positions[2 * point], scene.positions[2 * point + 1]];
  const entry = hover.xs.length * hover.ys.length + listed;
  return { ...ballotOf(hover, entry, k, position, words.leads), row: scene.rows[point] };
}

/** From the table while Python's own answer has yet to come, if the table has that very place. @param {View} view */
export function pinnedBallot(view) {
  const ballot = answerForPin(view);
  const { scene, reply } = view;
  if (!ballot || !scene.target || !scene.isStrip) return ballot;
  // Against one feature, the pin rides at its prediction, or waits at the foot while that is hidden.
  const foot = view.bounds[2] + 0.04 * (view.bounds[3] - view.bounds[2]);
  return {
    ...ballot,
    row: null,
    position: [ballot.position[0], reply.shown.includes("verdict") ? ballot.average : foot],
  };
}

/** @param {Scene} scene */
export const labelAt = (scene, point) =>
  scene.target ? printed(scene, scene.targets[point]) : scene.classes[scene.labels[point]];

/** @param {View} view */
function answerForPin(view) {
  const { pin, k, words, settings, scene, reply } = view;
  if (!reply.shown.includes("pin")) return null;
  if (typeof settings.pin === "number") {
    const point = scene.rows.indexOf(settings.pin);
    const ballot = ballotAtPoint(view, point);
    const title = words.pin[scene.tests[point] ? "test_row" : "training_row"];
    if (ballot)
      return {
        ...ballot,
        title: fillIn(title, { row: settings.pin, name: labelAt(scene, point) }),
      };
  } else if (settings.pin) {
    const ballot = ballotNear(view, [...settings.pin.split(",").map(Number), 0]);
    const values = ballot?.position.slice(0, scene.isStrip ? 1 : 2).join(", ");
    if (ballot && (view.snapsPin || ballot.position.join() === settings.pin))
      return { ...ballot, title: fillIn(words.pin.place, { values }) };
  }
  return (
    pin && { ...ballotOf(pin, 0, k, pin.position, words.leads), row: pin.row, title: pin.title, exact: pin }
  );
}

/** @param {View} view @param {Ballot} ballot */
export function verdictOf({ words, scene, k, settings }, { classes, winner, reason, average }) {
  if (scene.target)
    return fillIn(words.average[k === 1 ? "one" : settings.weighting ? "weighted" : "plain"], {
      k,
      value: printed(scene, average),
    });
  const { count, percentage } = classes[winner];
  return fillIn(words.verdicts[reason], { name: scene.classes[winner], k, count, share: `${percentage}%` });
}
