// What a map shows above its points: the pin with its voters, a panel's overlay, and a lesson's marks.

import { isCurve } from "../model/vote.js";
import { pairs, rectangle } from "./marks.js";
import { pointMarks, rowLabels, stacked } from "./points.js";
import { symbolsFor } from "./symbols.js";

const MOST_COUNTED = 15;

/** @param {MapView} view @returns {Mark[]} */
export function pinMarks(view) {
  const [{ vote, scene, viewport, words }, symbols] = [view, symbolsFor(view)];
  const { under = [], over = [], hidesVoters } = view.panel?.script.overlay?.(view) ?? {};
  const picked = view.local.picked.map((row) => viewport.spotOf(scene.positions, scene.rows.indexOf(row)));
  return [
    ...under,
    ...(vote && view.shows("neighbours") && !hidesVoters ? voterMarks(view, vote) : []),
    // Again, or a voter with the same values would hide the test point that is pinned.
    ...pointMarks(view, (point) => scene.tests[point] && scene.rows[point] === vote?.row),
    ...rowLabels(view),
    { ...symbols.ring(picked, 6), stroke: words.fitColour, width: 3.5, alpha: 1 },
    ...lessonPointerMarks(view),
    ...over,
    ...(vote ? symbols.pin(viewport.toScreen(vote.position), Boolean(vote.row)) : []),
  ];
}

/** @param {MapView} view @param {Vote} vote @returns {Mark[]} */
function voterMarks(view, vote) {
  const [{ k, scene, viewport }, symbols] = [view, symbolsFor(view)];
  const at = viewport.toScreen(vote.position);
  const ends = vote.neighbours.map(({ position }) => viewport.toScreen(position));
  if (isCurve(scene)) return [...averageMarks(view, at, ends), symbols.voter(0, ends, k)];
  // Rows with equal values lie on top of each other, so the lines alone would not add up to the vote.
  const stacks = stacked(k > MOST_COUNTED || scene.grid ? [] : ends, (end) => end).filter(
    ({ items }) => items.length > 1,
  );
  const outline = vote.exact && neighbourhoodOf(vote.exact, k);
  return [
    ...(outline ? [symbols.neighbourhood(outline.map(viewport.toScreen))] : []),
    ...vote.neighbours.map(({ label }, rank) =>
      symbols.spoke(at, ends[rank], label, vote.exact?.weights[rank] ?? 1, k),
    ),
    ...vote.neighbours.map(({ label }, rank) => symbols.voter(label, [ends[rank]], k)),
    ...stacks.map(({ at: [x, y], items }) =>
      symbols.label(`×${items.length}`, [x + symbols.size + 3, y - symbols.size - 4], "left"),
    ),
  ];
}

/** @param {Pin} pin @param {number} k */
function neighbourhoodOf({ outlines, outlineLength, sizes, position }, k) {
  if (!outlines || !sizes?.[k - 1]) return undefined;
  const first = outlines.length > 2 * outlineLength ? (k - 1) * outlineLength : 0;
  return Array.from({ length: outlineLength }, (_, corner) =>
    position.map((centre, axis) => centre + sizes[k - 1] * outlines[2 * (first + corner) + axis]),
  );
}

/** On one feature: the neighbours' span, each one's gap to their mean, and the mean. @param {MapView} view @param {Position} pin @param {Position[]} ends @returns {Mark[]} */
function averageMarks({ theme, shows, k, viewport }, [x, y], ends) {
  const [from, to] = [Math.min, Math.max].map((most) => most(x, ...ends.map(([across]) => across)));
  const band = { outline: rectangle([from, 0], [to, viewport.height]), fill: theme.ink, alpha: 0.06 };
  if (!shows("verdict")) return [band];
  const [line, overhang] = [{ open: true, stroke: theme.ink }, 22 * viewport.scale];
  return [
    band,
    ...ends.map((end) => ({ ...line, outline: [end, [end[0], y]], alpha: k > 30 ? 0.15 : 0.4 })),
    { ...line, outline: pairs(from - overhang, y, to + overhang, y), width: 2.2 * viewport.scale },
  ];
}

/** A lesson's few words, on the side of their position that has more room. @param {MapView} view @returns {Mark[]} */
function lessonPointerMarks(view) {
  const [{ lessonPointer: pointer, viewport }, symbols] = [view, symbolsFor(view)];
  if (!pointer) return [];
  const [[x, y], reach] = [viewport.toScreen(pointer.at), 30 * viewport.scale];
  const [side, rise] = [x < viewport.width / 2 ? 1 : -1, y < viewport.height / 4 ? 1 : -1];
  const line = symbols.thread([x, y], [x + side * reach, y + rise * 0.6 * reach]);
  const label = symbols.label(
    pointer.text,
    [x + side * (reach + 4), y + rise * 0.75 * reach],
    side > 0 ? "left" : "right",
  );
  return [
    { ...line, alpha: 1, width: 1.6 },
    { ...label, size: Math.max(15, 15 * viewport.scale), width: 5 },
  ];
}
