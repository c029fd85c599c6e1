// The stage. It draws what its host gives it and reports what the visitor does; it computes no distance and no vote.

import { Bar } from "./bar.js";
import { box, changeDetector, element, update } from "./dom.js";
import { Gestures } from "./gestures.js";
import { Legend } from "./legend.js";
import { MapView } from "./map.js";
import { Notice } from "./notice.js";
import { PartStore } from "./part_store.js";
import { PictureChoice } from "./picture_choice.js";
import { savePicture } from "./pictures.js";
import { loadPlotly, Plotly } from "./plots.js";
import { Scoreboard } from "./scoreboard.js";
import { Sliders } from "./sliders.js";
import { Vote } from "./vote.js";

// While the browser already holds the map for a new k, Python need only hear where the slider ends up.
const QUIET_K_MS = 90;

export class Stage {
  moving = false;
  store = new PartStore();
  wantedPictures = new Map();
  /** @type {Reply} */
  reply = null;
  /** @type {View} */
  view = null;
  #choice = new PictureChoice(this.store, () => this.redraw());
  #pointer = null;
  #redrawIsDue = false;
  #needsMeasuring = true;
  #layoutChanged = changeDetector();
  #theme = null;
  #linkUser = null;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.map = new MapView();
    this.bar = new Bar(this);
    this.gestures = new Gestures(this);
    this.sliders = new Sliders(this);
    this.legend = new Legend();
    this.scoreboard = new Scoreboard(this);
    this.vote = new Vote(this);
    this.notice = new Notice(this);
    const answers = box("answers", this.scoreboard.root, this.vote.root);
    this.body = box(
      "body",
      box("left", this.map.root, this.legend.entries),
      this.legend.caption,
      box("right", answers),
    );
    this.top = box("top", this.sliders.root, this.bar.root);
    this.root = box("stage", this.top, this.bar.tools, this.body, this.notice.root);
    this.root.ariaBusy = "true";
    this.root.addEventListener("keydown", (event) => this.gestures.undoKey(event));
    this.observer = new ResizeObserver(() => this.remeasure());
    for (const node of [this.map.root, this.scoreboard.curve]) this.observer.observe(node);
    addEventListener("resize", () => this.remeasure());
  }

  attach(parent) {
    if (this.root.parentNode !== parent) parent.append(this.root);
    // What lies above the stage decides how much room it has.
    for (const node of ancestors(this.root)) this.observer.observe(node);
    this.remeasure();
  }

  /** @returns {Activity} */
  get activity() {
    return { width: this.map.width, moving: this.moving, hovering: Boolean(this.#pointer) };
  }

  /** @param {Reply} reply */
  show(reply) {
    this.reply = reply;
    this.store.keys = reply.keys;
    if (!this.host.channel.hasEdits) {
      this.#linkUser?.(reply);
      this.#linkUser = null;
    }
    this.#draw();
  }

  slide(name, value, isHeld) {
    this.moving = isHeld;
    this.host.channel.set({ [name]: value }, name === "k" && this.store.canShow(value) ? QUIET_K_MS : 0);
    // Drawn now rather than in the next animation callback, which could miss this frame.
    this.#draw();
  }

  set(settings, delayMs = 0) {
    this.host.channel.set(settings, delayMs);
    this.redraw();
  }

  edit(edit) {
    this.host.channel.edit(edit);
    this.redraw();
  }

  rest() {
    if (!this.moving) return;
    this.moving = false;
    this.host.channel.ask();
    this.redraw();
  }

  point(spot) {
    const arrives = spot && !this.#pointer;
    this.#pointer = spot;
    if (arrives && this.store.lacks("hover")) this.host.channel.ask();
    this.redraw();
  }

  get bounds() {
    const { zoom } = this.host.channel.pending;
    const shown = this.#choice.shown;
    if (zoom !== undefined) return zoom ? zoom.split(",").map(Number) : shown.scene.home;
    return shown.isStale ? this.view.bounds : (this.reply.zoom ?? shown.scene.home);
  }

  // Waits for the scores, which mark the mistakes. Asking twice for one picture saves it once.
  save(subject, format) {
    this.wantedPictures.set(`${subject}.${format}`, [subject, format]);
    this.redraw();
  }

  // Calls back once Python's link holds every change made here; at once if it can, since Safari copies only during a click.
  withLink(use) {
    if (this.host.channel.hasEdits) this.#linkUser = use;
    else use(this.reply);
  }

  remeasure() {
    this.#needsMeasuring = true;
    this.redraw();
  }

  redraw() {
    update(this.root, { ariaBusy: true });
    if (this.#redrawIsDue) return;
    this.#redrawIsDue = true;
    requestAnimationFrame(() => {
      this.#redrawIsDue = false;
      this.#draw();
    });
  }

  #draw() {
    const { reply, store } = this;
    if (!reply || !this.root.isConnected) return;
    const settings = { ...reply.settings, ...this.host.channel.pending };
    const picture = this.#choice.choose([settings.k, reply.settings.k]);
    const margin = JSON.stringify(picture?.scene.figure.layout.margin);
    if (this.#layoutChanged(String(reply.shown), settings.present, settings.lesson, margin))
      this.#needsMeasuring = true;
    if (this.#needsMeasuring) this.#theme = this.#readTheme();
    const controls = {
      words: store.latest("words"),
      theme: this.#theme,
      scene: picture?.scene,
      settings,
      reply,
    };
    this.top.classList.toggle("knn-in-lesson", Boolean(settings.lesson));
    this.body.classList.toggle("knn-stale", !picture || picture.isStale);
    this.sliders.draw(controls);
    this.bar.draw(controls);
    if (picture) this.#drawPicture({ ...controls, ...picture });
    this.map.showProgress(controls);
    const isOwed = Object.keys(reply.progress).length > 0 || !Plotly;
    const isComplete = !isOwed && !this.moving && this.host.channel.isSettled;
    if (isComplete && picture) this.#savePictures();
    this.notice.draw(controls);
    update(document.documentElement, { lang: controls.words.language });
    update(this.root, { ariaBusy: !isComplete || this.host.isBusy });
  }

  /** @param {Controls & Picture} shown */
  #drawPicture(shown) {
    const { scene, scores, k } = shown;
    this.view = {
      ...shown,
      bounds: this.bounds,
      pointer: this.#pointer,
      anyScores: this.store.latest("scores"),
      opinion: this.store.current("opinion"),
      predictions: scores && scene.labels.map((_, point) => scores.predictions[point * scene.kMax + k - 1]),
    };
    this.legend.draw(this.view);
    this.vote.draw(this.view);
    if (this.#needsMeasuring) this.#measure(this.view);
    this.map.draw(this.view);
    this.scoreboard.draw(this.view);
    const mode = String(this.view.bounds) === String(scene.home) ? "look" : "pan";
    update(this.map.surface.dataset, { mode: this.bar.tool ?? mode });
    // Plotly is slow to start, so it waits until the map's cells and points are up.
    if (shown.frame || !this.store.keys.frames || this.#choice.isOutOfPatience)
      loadPlotly(() => this.redraw());
  }

  #savePictures() {
    for (const [subject, format] of this.wantedPictures.values()) savePicture(this, subject, format);
    this.wantedPictures.clear();
  }

  // The stage fills the window's height, unless so much lies above it that it starts a screen of its own.
  /** @param {View} view */
  #measure({ scene, theme, reply }) {
    this.#needsMeasuring = false;
    const scrolled = ancestors(this.root).reduce((sum, node) => sum + node.scrollTop, 0);
    const below = (reply.shown.includes("tabs") && !reply.settings.present ? 3.2 : 0.6) * theme.rem;
    const left = innerHeight - this.body.getBoundingClientRect().top - scrolled - below;
    const room = left > 13 * theme.rem ? left : innerHeight - 10 * theme.rem;
    this.root.style.setProperty("--room", `${Math.round(Math.max(18 * theme.rem, room))}px`);
    const before = this.map.width;
    this.map.measure(scene.figure, theme, this.view.words.aspect);
    this.scoreboard.measure();
    if (this.map.width !== before) this.host.channel.ask(before ? 80 : 0);
  }

  #readTheme() {
    const style = getComputedStyle(this.root);
    const pen = element("canvas").getContext("2d");
    const hex = (name) => Object.assign(pen, { fillStyle: style.getPropertyValue(name) }).fillStyle;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const theme = {
      paper: hex("--st-background-color"),
      ink: hex("--st-text-color"),
      font: style.fontFamily,
      rem,
    };
    if (JSON.stringify(theme) === JSON.stringify(this.#theme)) return this.#theme;
    // Streamlit gives its colours to components only; the page's own tables need them too.
    for (const name of ["paper", "ink"])
      document.documentElement.style.setProperty(`--knn-${name}`, theme[name]);
    return theme;
  }
}

const ancestors = (node) =>
  node.parentElement ? [node.parentElement, ...ancestors(node.parentElement)] : [];

export function loadStyles() {
  const href = new URL("stage.css", import.meta.url);
  return new Promise((onload) => document.head.append(element("link", { rel: "stylesheet", href, onload })));
}
