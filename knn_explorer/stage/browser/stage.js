// The stage. Data flows one way: a host's replies and the pieces' actions change what it holds, the model
// makes a view of that, and every piece draws the view. It computes no distance and no vote.

import { createBar } from "./controls/bar.js";
import { createRail } from "./controls/datasets.js";
import { createDrawingTools } from "./controls/drawing_tools.js";
import { keepingFocus, listenForKeys } from "./controls/keys.js";
import { createKnobs } from "./controls/knobs.js";
import { createMasthead } from "./controls/masthead.js";
import { createNotice } from "./controls/notice.js";
import { arrange, measure, readTheme } from "./layout.js";
import { createCard } from "./lesson/card.js";
import { createContents } from "./lesson/contents.js";
import questions from "./lesson/questions/index.js";
import { copyText } from "./lib/clipboard.js";
import { ancestors, box, update } from "./lib/dom.js";
import { loadPlotly, Plotly } from "./lib/plots.js";
import { createFigure } from "./map/figure.js";
import { saveImage } from "./map/saved_image.js";
import { ProgressRecord } from "./model/lesson_progress.js";
import { AT_FIRST, afterReply } from "./model/local.js";
import { MapChoice } from "./model/map_choice.js";
import { PartStore } from "./model/part_store.js";
import { viewOf } from "./model/view.js";
import panels from "./panels/index.js";
import { createResults } from "./results/results.js";

const IN_GRID = [
  createMasthead,
  createCard,
  createKnobs,
  createRail,
  createBar,
  createDrawingTools,
  createFigure,
  createResults,
];
const ABOVE_GRID = [createContents, createNotice];
// While the regions for a new k are at hand, Python need only hear where the slider ends up.
const QUIET_K_MS = 90;
const QUIET_RESIZE_MS = 80;
const ANNOUNCEMENT_MS = 5000;

export class Stage {
  store = new PartStore();
  /** @type {Reply | null} */
  reply = null;
  #local = AT_FIRST;
  #progress = new ProgressRecord();
  #choices = [0, 1, 2].map((map) => new MapChoice(this.store, map, () => this.redraw()));
  #room = { width: 0, height: 0 };
  /** @type {Theme | undefined} */
  #theme;
  /** @type {View | undefined} */
  #view;
  #pieces = [...IN_GRID, ...ABOVE_GRID].map((create) => create((action) => this.dispatch(action)));
  #grid = box("grid", ...this.#pieces.slice(0, IN_GRID.length).map(({ root }) => root));
  root = box("stage", this.#grid, ...this.#pieces.slice(IN_GRID.length).map(({ root }) => root));
  #observer = new ResizeObserver(() => this.remeasure());
  #isDrawing = false;
  #isRedrawDue = false;
  #needsMeasuring = true;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.root.ariaBusy = "true";
    for (const node of this.#grid.querySelectorAll(":scope > :not(.knn-results), .knn-under-map"))
      this.#observer.observe(node);
    addEventListener("resize", () => this.remeasure());
    addEventListener("storage", () => this.#progress.reread());
    listenForKeys(
      this.root,
      () => this.#view,
      (action) => this.dispatch(action),
    );
  }

  /** @param {Element} parent */
  attach(parent) {
    if (this.root.parentNode !== parent) parent.append(this.root);
    // What lies above the stage decides how much room it has.
    for (const node of ancestors(this.root)) this.#observer.observe(node);
    this.remeasure();
  }

  /** @returns {Activity} */
  get activity() {
    const { isMoving, mouse, heldPin } = this.#local;
    const width = this.#view?.plot.width ?? 0;
    return { width, density: devicePixelRatio, moving: isMoving, hovering: Boolean(mouse || heldPin) };
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#local = afterReply(this.#local, this.reply, reply, this.host.channel.hasEdits);
    this.reply = reply;
    this.store.keys = reply.keys;
  }

  /** @param {Action} action */
  dispatch({ local, panelState, set, delayMs, edit, answer, announce, openTab }) {
    const [{ channel }, before] = [this.host, this.activity];
    this.#local = { ...this.#local, ...local };
    if (panelState) {
      const [[name, state], { panels: states }] = [panelState, this.#local];
      this.#local.panels = { ...states, [name]: { ...states[name], ...state } };
    }
    if (announce) this.#announce(announce);
    if (answer !== undefined && this.#view)
      this.#progress.note(this.#view, { given: answer, numbers: this.reply?.lesson?.numbers });
    if (set) channel.set(set, delayMs ?? (this.#hasRegionsFor(set.k) ? QUIET_K_MS : 0));
    if (edit) channel.edit(edit);
    if (openTab) this.host.openTab?.(openTab);
    const { moving, hovering } = this.activity;
    const needsHover =
      hovering && !before.hovering && this.#choices.some(({ map }) => this.store.lacks("hover", map));
    if ((before.moving && !moving) || needsHover) channel.ask();
    // What the hand has changed shows in this frame, which the next animation callback could miss.
    if (local || panelState || set) this.drawNow();
    else this.redraw();
  }

  remeasure() {
    this.#needsMeasuring = true;
    this.redraw();
  }

  redraw() {
    update(this.root, { ariaBusy: true });
    if (this.#isRedrawDue) return;
    this.#isRedrawDue = true;
    requestAnimationFrame(() => {
      this.#isRedrawDue = false;
      this.drawNow();
    });
  }

  drawNow() {
    // Drawing can take the focus from a piece, which may then dispatch.
    if (this.#isDrawing) return this.redraw();
    if (!this.reply || !this.root.isConnected) return;
    this.#isDrawing = true;
    try {
      const { reply } = this;
      keepingFocus(this.root, () => this.#draw(reply));
    } finally {
      this.#isDrawing = false;
    }
  }

  /** @param {Reply} reply */
  #draw(reply) {
    const { host, store } = this;
    const widthBefore = this.activity.width;
    if (this.#needsMeasuring || !this.#theme) this.#theme = readTheme(this.root, this.#theme);
    const sources = {
      reply,
      host,
      store,
      panels,
      questions,
      choices: this.#choices,
      progress: this.#progress,
    };
    const view = viewOf({ ...sources, local: this.#local, theme: this.#theme, room: this.#room }, this.#view);
    if (!view) return;
    this.#view = view;
    this.#progress.follow(view, host.channel.isSettled);
    for (const piece of this.#pieces) piece.draw(view);
    if (view.plot.width !== widthBefore) host.channel.ask(widthBefore ? QUIET_RESIZE_MS : 0);
    if (arrange(this.#grid, view) || this.#needsMeasuring) {
      this.#needsMeasuring = false;
      this.#room = measure(this.#grid, view);
      if (JSON.stringify(this.#room) !== JSON.stringify(view.room)) return void this.#draw(reply);
    }
    this.#finish(view);
  }

  /** Does whatever was waiting for the picture to be whole, or for Python to catch up. @param {View} view */
  #finish(view) {
    const { host } = this;
    const { reply, local, main, words } = view;
    // Plotly is slow to start, so it waits until the map's regions and points are up.
    if (main && (main.isWhole || this.#choices[0].isOutOfPatience))
      loadPlotly(
        () => host.plotlyAddress(),
        () => this.redraw(),
      );
    // At once if it can be, since Safari copies only during a click. The address bar may be a moment behind.
    if (local.wantsLink && !view.hasEdits) {
      const address = host.addressOf?.(reply.sharedLink) ?? "";
      const announce = `${copyText(address) ? words.text.copied : address} ${reply.linkOmits ?? ""}`;
      this.dispatch({ local: { wantsLink: false }, announce });
    }
    const isComplete =
      !Object.keys(reply.progress).length && Plotly && !local.isMoving && host.channel.isSettled;
    if (isComplete && local.wantedImages.length && view.maps.length === reply.maps.length) {
      for (const name of local.wantedImages) saveImage(view, name);
      this.dispatch({ local: { wantedImages: [] } });
    }
    update(document.documentElement, { lang: words.language });
    update(this.root, { ariaBusy: !isComplete || host.isBusy || this.#isRedrawDue });
  }

  /** @param {Settings[string] | undefined} k */
  #hasRegionsFor(k) {
    return (
      typeof k === "number" && this.reply?.maps.every((map) => map.k || this.store.canShow(k, map.number))
    );
  }

  /** @param {string} text */
  #announce(text) {
    const announcement = { text, link: this.reply?.link ?? "" };
    this.#local = { ...this.#local, announcement };
    setTimeout(
      () => this.#local.announcement === announcement && this.dispatch({ local: { announcement: null } }),
      ANNOUNCEMENT_MS,
    );
  }
}
