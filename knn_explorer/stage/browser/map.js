// One map: Plotly's axes around three canvases, for the regions, the points that stay, and whatever moves.

import { ballotAtPoint, ballotNear, labelAt, verdictOf } from "./ballot.js";
import { Gestures } from "./gestures.js";
import { box, changeDetector, element, fillIn, setText, update } from "./lib/dom.js";
import { gridMarks, isDrawn, paintOrder, pinMarks, pointMarks, probeMarks, symbolsFor } from "./map_marks.js";
import { blank, paint } from "./marks.js";
import { PictureChoice } from "./picture_choice.js";
import { marginOf, Plotly, themed } from "./plots.js";
import { Progress } from "./progress.js";
import { regionMarks } from "./regions.js";
import { printed } from "./regression.js";
import { atK, showsCurve } from "./scoreboard.js";
import { classIcon } from "./symbols.js";
import { treeMarks } from "./tree.js";
import { Viewport } from "./viewport.js";
import { nextRowHere } from "./vote.js";

const GRAB_PIXELS = 9;
const SAME_PLACE_PIXELS = 0.01;
const MOST_CLASSES_IN_TIP = 4;

export class MapView {
  /** @type {View} */
  view = null;
  viewport = new Viewport([0, 1, 0, 1], 0, 0);
  pointer = null;
  #changed = Object.fromEntries(["axes", "regions", "points"].map((name) => [name, changeDetector()]));

  /** @param {Stage} stage @param {number} place 0 for the main map */
  constructor(stage, place) {
    this.suffix = place ? String(place) : "";
    this.choice = new PictureChoice(stage.store, this.suffix, () => stage.redraw());
    this.axes = element("div", { "aria-hidden": true });
    this.layers = { regions: element("canvas"), points: element("canvas"), moving: element("canvas") };
    this.handle = box("handle");
    this.tip = element("div", { class: "knn-tip", hidden: "" });
    const contents = [...Object.values(this.layers), this.handle, this.tip];
    this.surface = element("div", { class: "knn-surface", role: "img", tabindex: 0 }, ...contents);
    this.progress = new Progress();
    this.sheet = box("sheet", this.axes, this.surface, this.progress.root);
    this.title = box("map-title");
    this.summary = box("map-summary", element("div"), element("div"));
    this.root = box("map", this.title, this.sheet, this.summary);
    this.gestures = new Gestures(stage, this);
  }

  /** The largest plot of the map's fixed shape that fits. @param {Controls} view */
  fit(view, width, height) {
    const { theme, words } = view;
    const { l, r, t, b } = marginOf(frameOf(view), theme);
    const room = Math.min(width - l - r, (height - t - b) * words.aspect);
    const across = Math.max(100, Math.floor(room / 5) * 5);
    const down = across / words.aspect;
    this.viewport = new Viewport(this.viewport.bounds, across, down);
    Object.assign(this.sheet.style, { width: `${across + l + r}px`, height: `${down + t + b}px` });
    Object.assign(this.surface.style, {
      left: `${l}px`,
      top: `${t}px`,
      width: `${across}px`,
      height: `${down}px`,
    });
  }

  // The index of the point that a click here pins, or -1: the one painted on top, or the next if the pin is already there.
  // This is aiming, in pixels; it is no part of the model.
  /** @param {Place} spot */
  pointAt([across, down]) {
    const { view, viewport } = this;
    const { scene, pin, settings } = view;
    let [found, closest] = [-1, Math.min(GRAB_PIXELS * viewport.scale, symbolsFor(view, viewport).size + 3)];
    for (let point = 0; point < scene.labels.length; point++) {
      if (!isDrawn(view, point)) continue;
      const [x, y] = viewport.place(scene.positions, point);
      const gap = Math.hypot(x - across, y - down);
      const isSamePlace = found >= 0 && Math.abs(gap - closest) < SAME_PLACE_PIXELS;
      if (isSamePlace ? paintOrder(view, point) >= paintOrder(view, found) : gap < closest)
        [found, closest] = [point, gap];
    }
    const isPinned =
      pin &&
      !view.picked.size &&
      [scene.rows[found], settings.pin ?? pin.row].every((row) => pin.rowsHere.includes(Number(row)));
    const next = isPinned ? scene.rows.indexOf(nextRowHere(view)) : -1;
    return next < 0 ? found : next;
  }

  /** @param {View} view */
  draw(view) {
    const { words, scene, theme, bounds, frame, k, reply, ballot } = view;
    const { width, height } = this.viewport;
    const viewport = new Viewport(bounds, width, height);
    Object.assign(this, { view, viewport });
    const where = [String(bounds), width, theme, devicePixelRatio];
    const layer = (name) => blank(this.layers[name], width, height);
    // Whether a point is a mistake depends on k.
    const canChange = (point) => Boolean(scene.tests[point] || scene.flagsTraining);
    if (this.#changed.axes(Plotly, JSON.stringify(frameOf(view)), ...where))
      Plotly?.react(this.axes, axesFigure(view, viewport));
    if (this.#changed.regions(frame, scene, ...where)) paint(layer("regions"), regionMarks(view, viewport));
    if (this.#changed.points(scene, String(reply.shown), ...where)) {
      paint(layer("points"), [
        ...gridMarks(view, viewport),
        ...pointMarks(view, viewport, (point) => !canChange(point)),
      ]);
    }
    paint(layer("moving"), [
      ...pointMarks(view, viewport, canChange),
      ...treeMarks(view, viewport),
      ...pinMarks(view, viewport),
      ...this.#probe(),
    ]);
    update(this.surface, {
      ariaLabel:
        view.map.rival ??
        (k
          ? [fillIn(words.text.map, { k }), ...this.gestures.keyHints(words)].join(" ")
          : words.text.empty_map),
    });
    // What is painted, for tests and benchmarks to wait on.
    if (view.isWhole)
      update(this.surface.dataset, { link: reply.link, columns: frame?.columns ?? 0, pin: ballot?.position });
    update(this.handle, { hidden: !ballot });
    if (ballot)
      this.handle.style.translate = viewport
        .toScreen(ballot.position)
        .map((offset) => `${offset}px`)
        .join(" ");
    setText(this.title, titleOf(view));
    for (const [index, line] of summaryOf(view).entries()) setText(this.summary.children[index], line);
  }

  /** @param {Controls} view */
  showProgress({ words, reply }) {
    const shares = ["scene", "frames", "pin", "tuning"].map((slot) => reply.progress[slot + this.suffix]);
    this.progress.show(
      words.text.sharpening,
      shares.find((share) => share !== undefined),
    );
  }

  // Who would vote under the mouse, and how.
  #probe() {
    const { view, viewport, pointer } = this;
    const point = pointer ? this.pointAt(pointer) : -1;
    const pinAt = view.ballot && viewport.toScreen(view.ballot.position);
    const isOnPin = pointer && pinAt && Math.hypot(pinAt[0] - pointer[0], pinAt[1] - pointer[1]) < 14;
    const isAsking = view.reply.lesson?.ask && !view.reply.lesson.isRevealed;
    const canProbe = pointer && !isAsking && !isOnPin && view.reply.shown.includes("neighbours");
    const ballot = canProbe && (ballotAtPoint(view, point) ?? ballotNear(view, viewport.toData(pointer)));
    this.#showTip(point, view.reply.shown.includes("verdict") && ballot);
    return ballot ? probeMarks(view, viewport, ballot) : [];
  }

  /** @param {Ballot} ballot */
  #showTip(point, ballot) {
    const { view, viewport } = this;
    const { words, scene } = view;
    update(this.tip, { hidden: point < 0 && !ballot });
    if (this.tip.hidden) return;
    const facts = { row: scene.rows[point], name: labelAt(scene, point) };
    const lines = point < 0 ? [] : [element("div", {}, fillIn(words.text.hover_point, facts))];
    if (ballot) {
      const voted = ballot.classes
        .filter(({ count }) => count)
        .sort((one, other) => other.percentage - one.percentage);
      const votes = voted
        .slice(0, MOST_CLASSES_IN_TIP)
        .flatMap(({ label, count }) => [classIcon(view, label), `${count}  `]);
      lines.push(
        element(
          "div",
          {},
          ...votes,
          "→ ",
          element("strong", {}, scene.target ? printed(scene, ballot.average) : scene.classes[ballot.winner]),
        ),
      );
    }
    this.tip.replaceChildren(...lines);
    const [x, y] = this.pointer;
    const gap = 34 * viewport.scale;
    this.tip.style.translate = `calc(${x}px - ${(100 * x) / viewport.width}%) ${y < 3 * gap ? `${y + gap}px` : `calc(${y - gap}px - 100%)`}`;
  }
}

/** @param {View} view @param {Viewport} viewport */
export function axesFigure(view, { bounds, width, height }) {
  const { scene, theme } = view;
  const { l, r, t, b } = marginOf(frameOf(view), theme);
  const figure = themed(frameOf(view), theme, { width: width + l + r, height: height + t + b });
  for (const [axis, name] of ["xaxis", "yaxis"].entries()) {
    const range = bounds.slice(2 * axis, 2 * axis + 2);
    const isRoomy = ((axis ? height : width) * scene.grid?.[axis]) / (range[1] - range[0]) > 1.5 * theme.rem;
    Object.assign(
      figure.layout[name],
      { range },
      isRoomy && `${bounds}` === `${scene.home}` && { dtick: scene.grid[axis] },
    );
  }
  return figure;
}

/** @param {View} view */
export const titleOf = ({ map, k }) => map.rival ?? [`k = ${k}`, ...map.details].join(", ");

/** The verdict and the test score, as far as they may be shown. @param {View} view */
export function summaryOf(view) {
  const { ballot, scores, reply, words, k } = view;
  const tile =
    ["scores", "test"].every((layer) => reply.shown.includes(layer)) &&
    scores?.tiles.find(({ layer }) => layer === "test_score");
  const score =
    tile &&
    fillIn(words.text.score_line, {
      name: tile.name,
      value: atK(tile.values, k),
      detail: atK(tile.details, k),
    });
  return [ballot && reply.shown.includes("verdict") ? verdictOf(view, ballot) : "", score || ""];
}

/** Three maps and a curve leave no room for axes. @param {Controls} view @returns {Figure} */
export function frameOf({ scene, reply }) {
  if (!scene || reply.maps.length < 3 || !showsCurve(reply)) return scene?.figure;
  const { layout } = scene.figure;
  const [xaxis, yaxis] = [layout.xaxis, layout.yaxis].map((axis) => ({ ...axis, visible: false }));
  return { data: [], layout: { ...layout, xaxis, yaxis, margin: { l: 2, r: 2, t: 4, b: 4 } } };
}
