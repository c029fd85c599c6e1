// The stage. It draws what its host gives it and reports what the visitor does; it computes no distance and no vote.

import { pinnedBallot } from "./ballot.js";
import { Bar } from "./bar.js";
import { ControlRow } from "./control_row.js";
import { DrawingTools } from "./drawing_tools.js";
import { Exhibit } from "./exhibit.js";
import { DataRail, datasetsOf, Masthead } from "./front_door.js";
import { listenForKeys } from "./keys.js";
import { ancestors, Layout } from "./layout.js";
import { Legend } from "./legend.js";
import { LessonCard } from "./lesson_card.js";
import { box, changeDetector, update } from "./lib/dom.js";
import { frameOf, MapView } from "./map.js";
import { Notice } from "./notice.js";
import { PartStore } from "./part_store.js";
import { PictureBoard } from "./picture_board.js";
import { savePicture } from "./pictures.js";
import { loadPlotly, Plotly } from "./plots.js";
import { Scoreboard } from "./scoreboard.js";
import { Sliders } from "./sliders.js";
import { TableEditor } from "./table_editor.js";
import { TreePlayer } from "./tree.js";
import { Vote } from "./vote.js";
import { Working } from "./working.js";

// While the browser already holds the map for a new k, Python need only hear where the slider ends up.
const QUIET_K_MS = 90;

export class Stage {
  moving = false;
  // Where the pin is being dragged to, while the table at hand can answer for it.
  draggedPin = null;
  store = new PartStore();
  wantedPictures = new Map();
  /** @type {Reply} */
  reply = null;
  #redrawIsDue = false;
  #needsMeasuring = true;
  #layoutChanged = changeDetector();
  #theme = null;
  #linkUser = null;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.maps = [0, 1, 2].map((place) => new MapView(this, place));
    this.masthead = new Masthead(this);
    this.rail = new DataRail(this);
    this.card = new LessonCard(this);
    this.sliders = new Sliders(this);
    this.controls = new ControlRow(this, "knn-controls");
    this.bar = new Bar(this);
    this.tools = new DrawingTools(this);
    this.legend = new Legend();
    this.scoreboard = new Scoreboard(this);
    this.exhibit = new Exhibit(this);
    this.working = new Working(this);
    this.tree = new TreePlayer(this);
    this.board = new PictureBoard(this);
    this.editor = new TableEditor(this);
    this.vote = new Vote(this);
    this.notice = new Notice(this);
    this.layout = new Layout(this);
    this.root = box("stage", this.layout.grid, this.card.contents.root, this.notice.root);
    this.root.ariaBusy = "true";
    this.observer = new ResizeObserver(() => this.remeasure());
    for (const piece of [this.legend, this.card, this.bar, this.tools, this.masthead])
      this.observer.observe(piece.root);
    addEventListener("resize", () => this.remeasure());
    listenForKeys(this);
  }

  attach(parent) {
    if (this.root.parentNode !== parent) parent.append(this.root);
    // What lies above the stage decides how much room it has.
    for (const node of ancestors(this.root)) this.observer.observe(node);
    this.remeasure();
  }

  // The main map's.
  get view() {
    return this.maps[0].view;
  }

  /** @returns {Activity} */
  get activity() {
    const hovering = this.maps.some((map) => map.pointer || map.gestures.isDraggingPin);
    return { width: this.maps[0].viewport.width, density: devicePixelRatio, moving: this.moving, hovering };
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.reply = reply;
    this.store.keys = reply.keys;
    if (!this.host.channel.hasEdits) {
      this.#linkUser?.(reply);
      this.#linkUser = null;
    }
  }

  slide(name, value, isHeld) {
    this.moving = isHeld;
    const isAtHand =
      name === "k" &&
      this.reply.maps.every(({ number: place, k }) => k || this.store.canShow(value, place || ""));
    this.host.channel.set({ [name]: value }, isAtHand ? QUIET_K_MS : 0);
    this.drawNow();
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
      this.drawNow();
    });
  }

  // For input that must show in this frame, which the next animation callback could miss.
  drawNow() {
    const { reply, store, host } = this;
    if (!reply || !this.root.isConnected) return;
    const settings = {
      ...reply.settings,
      ...host.channel.pending,
      ...(this.draggedPin && { pin: this.draggedPin }),
    };
    const maps = reply.maps.map(({ number: place }) => this.maps[place]);
    const pictures = reply.maps.map(({ k }, index) =>
      maps[index].choice.choose(k ? [k, k] : [settings.k, reply.settings.k]),
    );
    const main = this.maps[0].choice.shown;
    if (this.#needsMeasuring) this.#theme = this.layout.readTheme(this.#theme);
    const controls = {
      words: store.latest("words"),
      theme: this.#theme,
      scene: main?.scene,
      settings,
      reply,
    };
    this.editor.draw(controls, main?.pin);
    this.working.prepare(controls, main?.working, this.editor.root.hidden);
    this.tree.prepare(main?.tree);
    const views = pictures.map(
      (picture, index) => picture && this.#viewOf(controls, picture, maps[index], reply.maps[index]),
    );
    this.#drawControls(controls);
    this.#drawAnswers(views.filter(Boolean).sort((one, other) => one.map.number - other.map.number));
    const isRearranged = this.layout.arrange(
      controls,
      main?.scene.pixels ? [this.board.root] : maps.map((map) => map.root),
    );
    if (
      this.#layoutChanged(JSON.stringify(frameOf(controls)?.layout.margin), reply.shown.includes("tabs")) ||
      isRearranged ||
      this.#needsMeasuring
    )
      this.#measure(controls, maps);
    for (const [index, map] of maps.entries()) {
      map.root.classList.toggle("knn-stale", !views[index] || views[index].isStale);
      if (views[index]?.scene.pixels) {
        map.view = views[index];
        this.board.draw(map.view);
      } else if (views[index]) map.draw(views[index]);
      map.gestures.draw();
      map.showProgress(controls);
    }
    // Plotly is slow to start, so it waits until the map's regions and points are up.
    if (main && (main.isWhole || this.maps[0].choice.isOutOfPatience))
      loadPlotly(
        () => host.plotlyAddress(),
        () => this.redraw(),
      );
    const isComplete =
      !Object.keys(reply.progress).length && Plotly && !this.moving && host.channel.isSettled;
    if (isComplete && views.every(Boolean)) {
      for (const [subject, format] of this.wantedPictures.values()) savePicture(views, subject, format);
      this.wantedPictures.clear();
    }
    this.notice.draw(controls);
    update(document.documentElement, { lang: controls.words.language });
    update(this.root, { ariaBusy: !isComplete || host.isBusy || this.#redrawIsDue });
  }

  /** @param {Controls} controls @param {Picture} picture @param {MapView} mapView @returns {View} */
  #viewOf(controls, picture, mapView, map) {
    const { scene, scores, k, isStale } = picture;
    const { lesson } = controls.reply;
    const { zoom } = this.host.channel.pending;
    const confirmed = isStale && mapView.view ? mapView.view.bounds : (controls.reply.zoom ?? scene.home);
    const view = {
      ...controls,
      ...picture,
      map,
      bounds: zoom === undefined ? confirmed : zoom ? zoom.split(",").map(Number) : scene.home,
      anyScores: this.store.latest("scores"),
      opinion: this.store.current("crosscheck"),
      snapsPin: Boolean(this.host.snapsPin),
      treeStep: picture.tree ? this.tree.step : null,
      predictions:
        scores?.predictions && scene.labels.map((_, point) => scores.predictions[point * scene.kMax + k - 1]),
      working: this.working.root.hidden ? undefined : picture.working,
      isMeasuring: this.working.isMeasuring,
      litRow: this.working.litRow,
      picked: this.card.answer.picked,
      pointer:
        lesson?.pointer && (lesson.pointer.map ?? 0) === map.number && !this.card.isChanged(controls)
          ? lesson.pointer
          : null,
    };
    return { ...view, ballot: k ? pinnedBallot(view) : null };
  }

  /** @param {Controls} controls */
  #drawControls(controls) {
    const { words, reply } = controls;
    for (const piece of [this.masthead, this.rail, this.card, this.sliders, this.tools, this.bar])
      piece.draw(controls);
    const options = Object.entries(datasetsOf(controls)).map(([name, [title]]) => [name, title]);
    const needsList = reply.settings.present && reply.shown.includes("data");
    this.controls.draw([
      ...(needsList ? [{ name: "data", label: words.text.data, value: reply.settings.data, options }] : []),
      ...reply.controls,
    ]);
  }

  /** @param {View[]} views the main one first */
  #drawAnswers(views) {
    const [view] = views;
    const pieces = [this.scoreboard, this.exhibit, this.tree, this.vote];
    this.layout.answers.classList.toggle("knn-stale", !view || view.isStale);
    if (view && !view.map.number) {
      this.legend.draw(views);
      for (const piece of [...pieces, this.working]) piece.draw(view);
    }
    if (!view || view.map.number || !this.editor.root.hidden)
      for (const piece of pieces) update(piece.root, { hidden: true });
  }

  /** @param {Controls} controls @param {MapView[]} maps */
  #measure(controls, maps) {
    this.#needsMeasuring = false;
    const before = this.activity.width;
    const [width, height] = this.layout.measure(controls);
    for (const map of maps) map.fit(controls, width, height);
    this.board.root.style.setProperty("--width", `${Math.min(width, 1.35 * height)}px`);
    this.board.root.style.setProperty("--height", `${height}px`);
    if (this.activity.width !== before) this.host.channel.ask(before ? 80 : 0);
  }
}
