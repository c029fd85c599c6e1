// The map: Plotly's axes around three canvases, for the cells, the points, and whatever moves.

import { CellPainter } from "./cells.js";
import { box, changeDetector, element, fillIn, setText, update } from "./dom.js";
import { blank, paint } from "./marks.js";
import { Plotly, themed } from "./plots.js";
import { Progress } from "./progress.js";
import { paintOrder, Symbols } from "./symbols.js";
import { nextRowHere } from "./vote.js";

const GRAB_PIXELS = 9;
const SAME_PLACE_PIXELS = 0.01;

export class MapView {
  width = 0;
  height = 0;
  /** @type {Scene} */
  scene = null;
  /** @type {number[]} */
  bounds = null;
  #changed = Object.fromEntries(["look", "axes", "cells", "points"].map((name) => [name, changeDetector()]));

  constructor() {
    this.axes = element("div", { "aria-hidden": true });
    this.layers = { cells: element("canvas"), points: element("canvas"), moving: element("canvas") };
    this.handle = box("handle");
    this.tip = box("tip");
    this.surface = element(
      "div",
      { class: "knn-surface", role: "img", tabindex: 0 },
      ...Object.values(this.layers),
      this.handle,
      this.tip,
    );
    this.sheet = box("sheet", this.axes, this.surface);
    this.progress = new Progress();
    this.root = box("map", this.sheet, this.progress.root);
  }

  // The largest plot of the map's fixed shape that the room allows.
  measure(figure, theme, aspect) {
    const margin = themed({ data: [], layout: { margin: figure.layout.margin } }, theme).layout.margin;
    const room = Math.min(
      this.root.clientWidth - margin.l - margin.r,
      (this.root.clientHeight - margin.t - margin.b) * aspect,
    );
    this.width = Math.max(100, Math.floor(room / 5) * 5);
    this.height = this.width / aspect;
    this.margin = margin;
  }

  /** @type {(place: Place) => Place} */
  toScreen = ([x, y]) => {
    const [left, right, bottom, top] = this.bounds;
    return [((x - left) / (right - left)) * this.width, ((top - y) / (top - bottom)) * this.height];
  };

  /** @param {Place} spot */
  toData([across, down]) {
    const [left, right, bottom, top] = this.bounds;
    return [left + (across / this.width) * (right - left), top - (down / this.height) * (top - bottom)];
  }

  place = (positions, index) => this.toScreen([positions[2 * index], positions[2 * index + 1]]);

  // The index of the point that a click here pins, or -1: the one painted on top, or the next if the pin is already there.
  // This is aiming, in pixels; it is no part of the model.
  /** @param {Place} spot @param {View} view */
  pointAt([across, down], view) {
    const { scene, predictions, pin, settings } = view;
    const level = (index) => paintOrder(scene, predictions, index);
    let [found, closest] = [-1, Math.min(GRAB_PIXELS, this.symbols.size + 3)];
    for (let index = 0; index < scene.labels.length; index++) {
      const [x, y] = this.place(scene.positions, index);
      const gap = Math.hypot(x - across, y - down);
      const isSamePlace = found >= 0 && Math.abs(gap - closest) < SAME_PLACE_PIXELS;
      if (isSamePlace ? level(index) >= level(found) : gap < closest) [found, closest] = [index, gap];
    }
    const isPinned =
      pin && [scene.rows[found], settings.pin ?? pin.row].every((row) => pin.rowsHere.includes(Number(row)));
    const next = isPinned ? scene.rows.indexOf(nextRowHere(view)) : -1;
    return next < 0 ? found : next;
  }

  /** @param {View} view */
  draw(view) {
    const { words, scene, theme, bounds, frame, k } = view;
    const { width, height } = Object.assign(this, { scene, bounds });
    const scale = Math.max(0.75, Math.min(1.6, (width / 540) ** 0.7));
    if (this.#changed.look(words, theme)) this.painter = new CellPainter(words, theme);
    this.symbols = new Symbols(words.styles, theme, scene.labels.length, scale);
    const where = [String(bounds), width, theme, devicePixelRatio];
    if (this.#changed.axes(Plotly, JSON.stringify(scene.figure), ...where)) this.#drawAxes(view);
    if (this.#changed.cells(frame, ...where)) this.drawCells(blank(this.layers.cells, width, height), frame);
    if (this.#changed.points(scene, ...where))
      paint(blank(this.layers.points, width, height), this.pointMarks());
    paint(blank(this.layers.moving, width, height), [...this.answerMarks(view), ...this.#hoverMarks(view)]);
    update(this.surface, { ariaLabel: k ? fillIn(words.text.map, { k }) : words.text.empty_map });
    // What is painted, for tests and benchmarks to wait on.
    if (view.isWhole) update(this.surface.dataset, { link: view.reply.link, columns: frame?.columns ?? 0 });
    this.pinAt = view.pin && this.toScreen(view.pin.position);
    update(this.handle, { hidden: !view.pin });
    if (view.pin) this.handle.style.translate = this.pinAt.map((offset) => `${offset}px`).join(" ");
  }

  /** @param {Controls} view */
  showProgress({ words, reply: { progress } }) {
    this.progress.show(words.text.sharpening, progress.scene ?? progress.frames ?? progress.pin);
  }

  /** @param {View} view */
  axesFigure({ scene, theme, bounds }) {
    const { l, r, t, b } = this.margin;
    const figure = themed(scene.figure, theme, { width: this.width + l + r, height: this.height + t + b });
    figure.layout.xaxis.range = bounds.slice(0, 2);
    figure.layout.yaxis.range = bounds.slice(2);
    return figure;
  }

  /** @param {View} view */
  #drawAxes(view) {
    const figure = this.axesFigure(view);
    Object.assign(this.sheet.style, {
      width: `${figure.layout.width}px`,
      height: `${figure.layout.height}px`,
    });
    Object.assign(this.surface.style, {
      left: `${this.margin.l}px`,
      top: `${this.margin.t}px`,
      width: `${this.width}px`,
      height: `${this.height}px`,
    });
    Plotly?.react(this.axes, figure);
  }

  // A frame knows its own bounds, so it follows a zoom until a sharp one arrives.
  drawCells(context, frame) {
    if (!frame) return;
    const [left, top] = this.toScreen([frame.bounds[0], frame.bounds[3]]);
    const [right, bottom] = this.toScreen([frame.bounds[1], frame.bounds[2]]);
    context.imageSmoothingEnabled = right - left > 2.5 * frame.columns;
    context.drawImage(this.painter.paint(frame), left, top, right - left, bottom - top);
  }

  pointMarks() {
    return this.symbols.points(this.scene, this.place);
  }

  // The mistakes and the pin at this k.
  /** @param {View} view */
  answerMarks({ pin, predictions, k }) {
    /** @type {Mark[]} */
    const marks = predictions ? this.symbols.mistakes(this.scene, predictions, this.place) : [];
    if (!pin) return marks;
    const at = this.toScreen(pin.position);
    const neighbours = Array.from({ length: k }, (_, rank) => ({
      at: this.place(pin.neighbours, rank),
      label: pin.labels[rank],
      weight: pin.weights[rank],
    }));
    if (pin.outlineLength) {
      const first = pin.outlines.length > 2 * pin.outlineLength ? (k - 1) * pin.outlineLength : 0;
      const corner = (index) =>
        pin.position.map(
          (centre, axis) => centre + pin.sizes[k - 1] * pin.outlines[2 * (first + index) + axis],
        );
      marks.push(
        this.symbols.neighbourhood(
          Array.from({ length: pin.outlineLength }, (_, index) => this.toScreen(corner(index))),
        ),
      );
    }
    const ends = neighbours.map((neighbour) => ({
      ...this.symbols.point(neighbour.label, false, [neighbour.at]),
      stroke: this.symbols.theme.ink,
      width: 1,
    }));
    return [
      ...marks,
      ...this.symbols.lines(at, neighbours),
      ...ends,
      ...this.symbols.pin(at),
      ...this.symbols.stacks(neighbours),
    ];
  }

  /** @param {View} view */
  #hoverMarks(view) {
    const { pointer, hover, k } = view;
    const point = pointer ? this.pointAt(pointer, view) : -1;
    this.#showTip(view, point);
    const isOnPin =
      pointer &&
      view.pin &&
      Math.hypot(...this.toScreen(view.pin.position).map((at, axis) => at - pointer[axis])) < 14;
    if (!pointer || !hover || k > hover.depth || isOnPin) return [];
    // Python knows the neighbours of lattice nodes only, so the probe sits on the nearest node.
    const [columns, rows] = [hover.columns, hover.columns / view.words.aspect];
    const column = Math.max(0, Math.min(columns - 1, Math.floor((pointer[0] / this.width) * columns)));
    const row = Math.max(0, Math.min(rows - 1, Math.floor((1 - pointer[1] / this.height) * rows)));
    const [entry, at] =
      point >= 0 && hover.hasPoints
        ? [columns * rows + point, this.place(this.scene.positions, point)]
        : [
            row * columns + column,
            [((column + 0.5) / columns) * this.width, (1 - (row + 0.5) / rows) * this.height],
          ];
    const found = Array.from(
      { length: k },
      (_, rank) => hover.table[(rank * hover.table.length) / hover.depth + entry],
    );
    return this.symbols.probe(
      at,
      found.map((index) => ({ at: this.place(hover.positions, index), label: hover.labels[index] })),
    );
  }

  /** @param {View} view */
  #showTip({ words, scene, predictions }, point) {
    update(this.tip, { hidden: point < 0 });
    if (point < 0) return;
    const facts = {
      row: scene.rows[point],
      name: scene.classes[scene.labels[point]],
      predicted: scene.classes[predictions?.[point]],
    };
    setText(this.tip, fillIn(predictions ? words.text.hover_predicted : words.text.hover_point, facts));
    const [x, y] = this.place(scene.positions, point);
    this.tip.style.translate = `calc(${x}px - ${(100 * x) / this.width}%) ${y < 50 ? y + 16 : y - 42}px`;
  }
}
