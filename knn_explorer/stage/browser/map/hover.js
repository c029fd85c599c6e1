// Who would vote under the mouse, and how.

import { box, element, update } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";
import { gapBetween } from "../model/viewport.js";
import { isCurve, labelAt, printed, voteAtPoint, voteNear } from "../model/vote.js";
import { pointAt } from "./points.js";
import { classIcon, symbolsFor } from "./symbols.js";

const MOST_CLASSES_IN_TIP = 4;
const PIN_PIXELS = 14;

/** @typedef {{ spot: Position, point: number, vote?: Vote }} Hovered */

/** @param {MapView} view @returns {Hovered | undefined} */
export function hoveredIn(view) {
  const {
    local: { mouse },
    viewport,
  } = view;
  if (mouse?.map !== view.map.number) return undefined;
  const [spot, point] = [mouse.at, pointAt(view, mouse.at)];
  const isOnPin = view.vote && gapBetween(viewport.toScreen(view.vote.position), spot) < PIN_PIXELS;
  if (view.isAsking || isOnPin || !view.shows("neighbours")) return { spot, point };
  return { spot, point, vote: voteAtPoint(view, point) ?? voteNear(view, viewport.toData(spot)) };
}

/** @param {MapView} view @param {Vote} vote @returns {Mark[]} */
export function hoverMarks(view, { position, neighbours, average }) {
  const [{ toScreen }, symbols] = [view.viewport, symbolsFor(view)];
  const at = toScreen(isCurve(view.scene) && view.shows("verdict") ? [position[0], average] : position);
  const ends = neighbours.map((each) => toScreen(each.position));
  const dot = { ...symbols.ring([at]), size: 2.5, fill: view.theme.ink };
  return [...ends.map((to) => symbols.thread(at, to)), symbols.ring(ends), dot];
}

export function createTip() {
  const root = box("tip");

  /** @param {MapView} view @param {Hovered | undefined} hovered */
  function show(view, { spot: [x, y], point, vote } = { spot: [], point: -1 }) {
    const { words, scene, viewport } = view;
    const lines = [];
    if (point >= 0)
      lines.push(
        element(
          "div",
          {},
          fillIn(words.text.hover_point, { row: scene.rows[point], name: labelAt(scene, point) }),
        ),
      );
    if (vote && view.shows("verdict")) {
      const voted = vote.classes
        .filter(({ count }) => count)
        .sort((one, other) => other.percentage - one.percentage);
      const counts = voted
        .slice(0, MOST_CLASSES_IN_TIP)
        .flatMap(({ label, count }) => [classIcon(view, label), `${count}  `]);
      const verdict = scene.target ? printed(scene, vote.average) : scene.classes[vote.winner];
      lines.push(element("div", {}, ...counts, "→ ", element("strong", {}, verdict)));
    }
    update(root, { hidden: !lines.length });
    if (!lines.length) return;
    root.replaceChildren(...lines);
    const gap = 34 * viewport.scale;
    const down = y < 3 * gap ? `${y + gap}px` : `calc(${y - gap}px - 100%)`;
    root.style.translate = `calc(${x}px - ${(100 * x) / viewport.width}%) ${down}`;
  }
  return { root: update(root, { hidden: true }), show };
}
