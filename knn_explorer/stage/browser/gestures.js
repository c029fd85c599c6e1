// Turns pointer and keys on the map into edits: pinning, zooming, panning and drawing.

const DRAG_PIXELS = 4;
const BRUSH_PIXELS = { add: 12, spray: 26, move: 16, relabel: 16, erase: 16 };
const SPRAY_MS = 60;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  #press = null;
  #strokes = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.map = stage.map;
    const listen = (name, handler, options) =>
      this.map.surface.addEventListener(name, handler.bind(this), options);
    listen("pointerdown", this.#down);
    listen("pointermove", this.#move);
    listen("pointerup", this.#up);
    listen("pointercancel", this.#release);
    listen("pointerleave", () => stage.point(null));
    listen("keydown", this.#key);
    listen("wheel", this.#wheel, { passive: false });
  }

  // Anywhere on the stage, since picking a class or a tool takes the focus from the map.
  undoKey(event) {
    if (!(event.ctrlKey || event.metaKey) || !this.stage.reply?.drawing || !/^[zy]$/i.test(event.key)) return;
    event.preventDefault();
    this.stage.edit({ step: event.key === "z" && !event.shiftKey ? "undo" : "redo" });
  }

  zoom(factor, spot = [this.map.width / 2, this.map.height / 2]) {
    const centre = this.map.toData(spot);
    this.#setBounds(
      this.stage.bounds.map((edge, index) => centre[index >> 1] + (edge - centre[index >> 1]) / factor),
      60,
    );
  }

  #setBounds(bounds, delayMs) {
    const home = this.map.scene.home;
    const magnification = (home[1] - home[0]) / (bounds[1] - bounds[0]);
    if (magnification < 0.02 || magnification > 1e6) return;
    this.stage.set(
      { zoom: bounds.map((edge, index) => this.#rounded(edge, index >> 1, bounds)).join() },
      delayMs,
    );
  }

  // To a fraction of a pixel, which keeps links short.
  #rounded(value, axis, bounds = this.map.bounds) {
    const step = 10 ** Math.floor(Math.log10((bounds[2 * axis + 1] - bounds[2 * axis]) / 2000));
    return Number((Math.round(value / step) * step).toPrecision(15));
  }

  #spot(event) {
    const { left, top } = this.map.surface.getBoundingClientRect();
    return this.#inside([event.clientX - left, event.clientY - top]);
  }

  /** @param {Place} spot */
  #inside([across, down]) {
    return [
      Math.max(2, Math.min(this.map.width - 2, across)),
      Math.max(2, Math.min(this.map.height - 2, down)),
    ];
  }

  #pinAt(spot) {
    const pin = this.map
      .toData(spot)
      .map((value, axis) => this.#rounded(value, axis))
      .join();
    // A slice stays where it is when the pin leaves its row.
    this.stage.set({ pin, through: this.map.scene.through });
  }

  #down(event) {
    if (event.button || this.#press || !this.map.scene) return;
    this.map.surface.setPointerCapture(event.pointerId);
    const spot = this.#spot(event);
    const tool = this.stage.bar.tool;
    const mode = tool ?? (event.target === this.map.handle ? "pin" : "pan");
    this.#press = {
      id: event.pointerId,
      mode,
      start: spot,
      spot,
      bounds: this.stage.bounds,
      stroke: ++this.#strokes,
    };
    this.stage.point(null);
    if (!tool) return;
    this.stage.moving = tool !== "add";
    this.#dab(this.#press);
    if (tool === "spray") this.#press.timer = setInterval(() => this.#dab(this.#press), SPRAY_MS);
  }

  #move(event) {
    const press = this.#press;
    const spot = this.#spot(event);
    if (!press) return this.stage.point(event.pointerType === "touch" || this.stage.bar.tool ? null : spot);
    if (event.pointerId !== press.id) return;
    const before = press.spot;
    press.spot = spot;
    press.dragged ||= Math.hypot(spot[0] - press.start[0], spot[1] - press.start[1]) > DRAG_PIXELS;
    // Until the map is zoomed, a finger on it is scrolling the page.
    if (press.mode === "pan" && event.pointerType === "touch" && this.map.surface.dataset.mode === "look")
      return;
    if (!press.dragged || press.mode === "add" || press.mode === "spray") return;
    this.stage.moving = true;
    if (press.mode === "pin") this.#pinAt(spot);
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
    const shift = [
      ((start[0] - spot[0]) / this.map.width) * (bounds[1] - bounds[0]),
      ((spot[1] - start[1]) / this.map.height) * (bounds[3] - bounds[2]),
    ];
    this.#setBounds(
      bounds.map((edge, index) => edge + shift[index >> 1]),
      0,
    );
  }

  #up(event) {
    const press = this.#press;
    if (event.pointerId !== press?.id) return;
    if (!press.dragged && (press.mode === "pin" || press.mode === "pan")) {
      const point = this.map.pointAt(press.start, this.stage.view);
      if (point < 0) this.#pinAt(press.start);
      else this.stage.set({ pin: this.map.scene.rows[point] });
    }
    this.#release(event);
  }

  #release(event) {
    if (event.pointerId !== this.#press?.id) return;
    clearInterval(this.#press.timer);
    this.#press = null;
    this.stage.rest();
  }

  #dab({ mode, spot, stroke }) {
    const [x, y] = this.map.toData(spot);
    const [farX, farY] = this.map.toData([spot[0] + BRUSH_PIXELS[mode], spot[1] - BRUSH_PIXELS[mode]]);
    this.stage.edit({
      tool: mode,
      stroke,
      label: this.stage.bar.label,
      brush: [x, y, farX - x, farY - y].join(),
      view: this.map.bounds.join(),
    });
  }

  // A plain wheel scrolls the page. A trackpad's pinch arrives as a wheel with Ctrl.
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoom(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150), this.#spot(event));
  }

  #key(event) {
    const { stage, map } = this;
    const pending = String(stage.host.channel.pending.pin).split(",").map(Number);
    const spot =
      pending.length === 2 ? map.toScreen(pending) : (map.pinAt ?? [map.width / 2, map.height / 2]);
    if (event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS)
      this.#pinAt(
        this.#inside(spot.map((at, axis) => at + ARROWS[event.key][axis] * (event.shiftKey ? 40 : 8))),
      );
    else if (event.key === "+" || event.key === "=") this.zoom(1.5, spot);
    else if (event.key === "-") this.zoom(1 / 1.5, spot);
    else if (event.key === "Enter" && stage.bar.tool)
      this.#dab({ mode: stage.bar.tool, spot, stroke: ++this.#strokes });
    else return;
    event.preventDefault();
  }
}
