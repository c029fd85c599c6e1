// Turns pointer and keys on a map into edits: pinning, zooming, panning and drawing.

import { ballotNear } from "./ballot.js";
import { box, button, update } from "./lib/dom.js";

const DRAG_PIXELS = 4;
const BRUSH_PIXELS = { add: 12, spray: 26, move: 16, relabel: 16, erase: 16 };
const KEY_PIXELS = 8;
const SPRAY_MS = 60;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let strokes = 0;

export class Gestures {
  #press = null;

  /** @param {Stage} stage @param {import("./map.js").MapView} map */
  constructor(stage, map) {
    this.stage = stage;
    this.map = map;
    const listen = (name, handler, options = {}) =>
      map.surface.addEventListener(name, (event) => map.view && handler.call(this, event), options);
    listen("pointerdown", this.#down);
    listen("pointermove", this.#move);
    listen("pointerup", this.#up);
    listen("pointercancel", this.#release);
    listen("pointerleave", () => this.#point(null));
    listen("keydown", this.#key);
    listen("wheel", this.#wheel, { passive: false });
    this.buttons = {
      zoom_out: button(() => this.#zoom(1 / 1.5), "−"),
      zoom_in: button(() => this.#zoom(1.5), "+"),
      zoom_home: button(() => stage.set({ zoom: "" }), "⤢"),
    };
    this.zoomButtons = box("zoom", box("segments", ...Object.values(this.buttons)));
    map.sheet.append(this.zoomButtons);
  }

  get isDraggingPin() {
    return this.#press?.mode === "pin";
  }

  // While a question is open, the pin stays where the question is about.
  get #isPinFixed() {
    const { lesson, isPinFixed } = this.stage.reply;
    return Boolean(isPinFixed || (lesson?.ask && !lesson.isRevealed));
  }

  /** What the keyboard can do on this map, for a screen reader. @param {Controls["words"]} words */
  keyHints({ text }) {
    const { reply, host } = this.stage;
    const canMovePin = reply.shown.includes("pin") && !this.#isPinFixed;
    return [canMovePin && text.pin_keys, host.canZoom && text.zoom_keys].filter(Boolean);
  }

  get #isZoomed() {
    const { settings, reply } = this.map.view;
    return Boolean(settings.zoom ?? reply.zoom);
  }

  draw() {
    const { view, surface } = this.map;
    update(this.zoomButtons, { hidden: !view || !this.stage.host.canZoom });
    if (!view) return;
    for (const [name, node] of Object.entries(this.buttons))
      update(node, { title: view.words.text[name], ariaLabel: view.words.text[name] });
    update(surface.dataset, { mode: this.stage.tools.tool ?? (this.#isZoomed ? "pan" : "look") });
  }

  #zoom(factor, spot = [this.map.viewport.width / 2, this.map.viewport.height / 2]) {
    const { viewport } = this.map;
    const centre = viewport.toData(spot);
    this.#setBounds(
      viewport.bounds.map((edge, index) => centre[index >> 1] + (edge - centre[index >> 1]) / factor),
      60,
    );
  }

  #setBounds(bounds, delayMs) {
    const { home } = this.map.view.scene;
    const magnification = (home[1] - home[0]) / (bounds[1] - bounds[0]);
    if (magnification < 0.02 || magnification > 1e6 || !this.stage.host.canZoom) return;
    this.stage.set(
      { zoom: bounds.map((edge, index) => this.#rounded(edge, index >> 1, bounds)).join() },
      delayMs,
    );
    this.stage.drawNow();
  }

  // To a fraction of a pixel, which keeps links short.
  #rounded(value, axis, bounds = this.map.viewport.bounds) {
    return roundedTo(value, 10 ** Math.floor(Math.log10((bounds[2 * axis + 1] - bounds[2 * axis]) / 2000)));
  }

  // Zoomed in, points can be placed freely.
  get #grid() {
    return this.#isZoomed ? null : this.map.view.scene.grid;
  }

  #spot(event) {
    const { left, top } = this.map.surface.getBoundingClientRect();
    return this.#inside([event.clientX - left, event.clientY - top]);
  }

  /** @param {Place} spot */
  #inside([across, down]) {
    const { width, height } = this.map.viewport;
    return [Math.max(2, Math.min(width - 2, across)), Math.max(2, Math.min(height - 2, down))];
  }

  #point(spot) {
    const arrives = spot && !this.map.pointer;
    this.map.pointer = spot;
    if (arrives && this.stage.store.lacks(`hover${this.map.suffix}`)) this.stage.host.channel.ask();
    this.stage.redraw();
  }

  #pinAt(spot) {
    if (this.#isPinFixed) return;
    const { view, viewport } = this.map;
    if (view.snapsPin)
      return view.hover && this.#setPin(ballotNear(view, viewport.toData(spot)).position.join());
    const grid = this.#grid;
    const round = (value, axis) => (grid ? roundedTo(value, grid[axis] / 2) : this.#rounded(value, axis));
    this.#setPin(this.map.viewport.toData(spot).map(round).join());
  }

  // A slice stays where it is when the pin leaves its row.
  #setPin(pin) {
    this.stage.set({ pin, through: this.map.view.scene.through });
  }

  // From the table, where that has come: Python then hears only of the release.
  #dragPin(spot) {
    const { stage, map } = this;
    const ballot = !this.#grid && ballotNear(map.view, map.viewport.toData(spot));
    stage.draggedPin = ballot ? ballot.position.join() : null;
    if (ballot) stage.drawNow();
    else this.#pinAt(spot);
  }

  #down(event) {
    if (event.button || this.#press) return;
    const { stage, map } = this;
    map.surface.setPointerCapture(event.pointerId);
    const [spot, tool] = [this.#spot(event), stage.tools.tool];
    const mode = tool ?? (event.target === map.handle && !this.#isPinFixed ? "pin" : "pan");
    this.#press = {
      id: event.pointerId,
      mode,
      start: spot,
      spot,
      bounds: map.viewport.bounds,
      stroke: ++strokes,
    };
    this.#point(null);
    if (mode === "pin" && stage.store.lacks(`hover${map.suffix}`)) stage.host.channel.ask();
    if (!tool) return;
    stage.moving = tool !== "add";
    this.#dab(this.#press);
    if (tool === "spray") this.#press.timer = setInterval(() => this.#dab(this.#press), SPRAY_MS);
  }

  #move(event) {
    const press = this.#press;
    const spot = this.#spot(event);
    if (!press) return this.#point(event.pointerType === "touch" || this.stage.tools.tool ? null : spot);
    if (event.pointerId !== press.id) return;
    const before = press.spot;
    press.spot = spot;
    press.dragged ||= Math.hypot(spot[0] - press.start[0], spot[1] - press.start[1]) > DRAG_PIXELS;
    // Until the map is zoomed, a finger on it is scrolling the page.
    if (press.mode === "pan" && event.pointerType === "touch" && !this.#isZoomed) return;
    if (!press.dragged || press.mode === "add" || press.mode === "spray") return;
    this.stage.moving = true;
    if (press.mode === "pin") this.#dragPin(spot);
    else if (press.mode === "pan") this.#pan(press);
    else if (press.mode === "move") this.#dab(press);
    else this.#sweep(press, before);
  }

  // A quick hand skips many pixels between two events; the brush must still touch all of them.
  #sweep(press, from) {
    const to = press.spot;
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / BRUSH_PIXELS[press.mode]);
    for (let step = 1; step <= steps; step++)
      this.#dab({ ...press, spot: from.map((start, axis) => start + ((to[axis] - start) * step) / steps) });
  }

  #pan({ start, spot, bounds }) {
    const { width, height } = this.map.viewport;
    const shift = [
      ((start[0] - spot[0]) / width) * (bounds[1] - bounds[0]),
      ((spot[1] - start[1]) / height) * (bounds[3] - bounds[2]),
    ];
    this.#setBounds(
      bounds.map((edge, index) => edge + shift[index >> 1]),
      0,
    );
  }

  #up(event) {
    const press = this.#press;
    if (event.pointerId !== press?.id) return;
    if (!press.dragged && (press.mode === "pin" || press.mode === "pan")) this.#click(press.start);
    this.#release(event);
  }

  #click(spot) {
    const { scene, reply } = this.map.view;
    const point = this.map.pointAt(spot);
    if (this.#isPinFixed && reply.lesson?.ask === "neighbours" && !reply.lesson.isRevealed && point >= 0)
      this.stage.card.answer.pick(scene.rows[point]);
    if (!reply.shown.includes("pin") || this.#isPinFixed) return;
    if (point < 0 || (this.map.view.snapsPin && !this.map.view.hover?.pointRows.includes(scene.rows[point])))
      this.#pinAt(spot);
    else this.stage.set({ pin: scene.rows[point] });
  }

  #release(event) {
    if (event.pointerId !== this.#press?.id) return;
    clearInterval(this.#press.timer);
    this.#press = null;
    const { stage } = this;
    if (stage.draggedPin) this.#setPin(stage.draggedPin);
    stage.draggedPin = null;
    stage.rest();
  }

  #dab({ mode, spot, stroke }) {
    const { viewport } = this.map;
    const [x, y] = viewport.toData(spot);
    const [farX, farY] = viewport.toData([spot[0] + BRUSH_PIXELS[mode], spot[1] - BRUSH_PIXELS[mode]]);
    const brush = [x, y, farX - x, farY - y].join();
    this.stage.edit({
      dab: {
        tool: mode,
        stroke,
        label: this.stage.tools.label,
        brush,
        view: viewport.bounds.join(),
        grid: this.#grid,
      },
    });
  }

  // A plain wheel scrolls the page. A trackpad's pinch arrives as a wheel with Ctrl.
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#zoom(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150), this.#spot(event));
  }

  #key(event) {
    const {
      stage,
      map: { viewport, view },
    } = this;
    const pending = String(stage.host.channel.pending.pin).split(",").map(Number);
    const place = pending.length === 2 ? pending : view.ballot?.position;
    const spot = place ? viewport.toScreen(place) : [viewport.width / 2, viewport.height / 2];
    const stride = (axis) => {
      const nodes = view.snapsPin && view.hover?.[axis ? "ys" : "xs"];
      const step = nodes ? nodes[1] - nodes[0] : this.#grid?.[axis] / 2;
      const [low, high] = viewport.bounds.slice(2 * axis);
      return ((axis ? viewport.height : viewport.width) * step) / (high - low) || KEY_PIXELS;
    };
    if (event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS)
      this.#pinAt(
        this.#inside(
          spot.map((at, axis) => at + ARROWS[event.key][axis] * stride(axis) * (event.shiftKey ? 5 : 1)),
        ),
      );
    else if (event.key === "+" || event.key === "=") this.#zoom(1.5, spot);
    else if (event.key === "-") this.#zoom(1 / 1.5, spot);
    else if (event.key === "Enter" && stage.tools.tool)
      this.#dab({ mode: stage.tools.tool, spot, stroke: ++strokes });
    else return;
    event.preventDefault();
  }
}

const roundedTo = (value, step) => Number((Math.round(value / step) * step).toPrecision(15));
