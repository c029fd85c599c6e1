// The stage. It draws what Python sends and reports what the visitor does; it computes no distance and no vote.

import { Address, lessonInAddress } from "./address.js";
import { Bar } from "./bar.js";
import { Channel } from "./channel.js";
import { provideClipboard } from "./clipboard.js";
import { box, changeDetector, element, setText, update } from "./dom.js";
import { keepFocus } from "./focus.js";
import { Gestures } from "./gestures.js";
import { Holdings } from "./holdings.js";
import { Legend } from "./legend.js";
import { MapView } from "./map.js";
import { savePicture } from "./pictures.js";
import { loadPlotly } from "./plots.js";
import { Scoreboard } from "./scoreboard.js";
import { Sliders } from "./sliders.js";
import { Vote } from "./vote.js";

// While the browser already holds the map for a new k, Python need only hear where the slider ends up.
const QUIET_K_MS = 90;
const ANNOUNCEMENT_MS = 5000;

class Stage {
  moving = false;
  #pointer = null;
  #holdings = new Holdings();
  #redrawIsDue = false;
  #needsMeasuring = true;
  #layoutChanged = changeDetector();
  #announcement = "";
  #address = new Address(() => this.redraw());
  #wantedPictures = new Map();
  #linkUser = null;

  constructor() {
    this.channel = new Channel(() => this.#describe(), (reply) => this.#show(reply));
    this.map = new MapView();
    this.bar = new Bar(this);
    this.gestures = new Gestures(this);
    const [sliders, legend, scoreboard, vote] = [new Sliders(this), new Legend(), new Scoreboard(this), new Vote(this)];
    this.scoreboard = scoreboard;
    this.frame = [sliders, this.bar, legend, vote];
    this.dismiss = element("button", { type: "button", onclick: () => this.#dismissNotice() });
    this.notice = element("div", { class: "knn-notice", role: "status", hidden: "" }, element("span"), this.dismiss);
    this.body = box("body", box("left", this.map.root, legend.entries), legend.caption, box("right", box("answers", scoreboard.root, vote.root)));
    this.top = box("top", sliders.root, this.bar.root);
    this.root = box("stage", this.top, this.bar.tools, this.body, this.notice);
    this.root.ariaBusy = true;
    this.root.addEventListener("keydown", (event) => this.gestures.undoKey(event));
    this.observer = new ResizeObserver(() => this.remeasure());
    for (const node of [this.map.root, scoreboard.curve, document.documentElement]) this.observer.observe(node);
    addEventListener("resize", () => this.remeasure());
    const connection = "data-test-connection-state";
    new MutationObserver(([{ target }]) => target.getAttribute(connection) === "CONNECTED" && this.channel.wake?.())
      .observe(document.querySelector(`[${connection}]`), { attributeFilter: [connection] });
    addEventListener("popstate", () => this.edit({ lesson: lessonInAddress() }));
  }

  slide(name, value, isHeld) {
    this.moving = isHeld;
    this.channel.set({ [name]: value }, name === "k" && this.#holdings.canShow(value) ? QUIET_K_MS : 0);
    // Drawn now rather than in the next animation callback, which could miss this frame.
    this.#draw();
  }

  set(settings, delayMs) {
    this.channel.set(settings, delayMs);
    this.redraw();
  }

  edit(edit) {
    this.channel.edit(edit);
    this.redraw();
  }

  rest() {
    if (!this.moving) return;
    this.moving = false;
    this.channel.ask();
    this.redraw();
  }

  point(spot) {
    const arrives = spot && !this.#pointer;
    this.#pointer = spot;
    if (arrives && this.#holdings.lacks("hover")) this.channel.ask();
    this.redraw();
  }

  announce(text) {
    this.#announcement = text;
    clearTimeout(this.announcementTimer);
    if (text) this.announcementTimer = setTimeout(() => this.announce(""), ANNOUNCEMENT_MS);
    this.redraw();
  }

  get bounds() {
    const zoom = this.channel.pending.zoom;
    return zoom === undefined ? this.reply.bounds : zoom ? zoom.split(",").map(Number) : this.reply.home;
  }

  // Waits for the scores, which mark the mistakes. Asking twice for one picture saves it once.
  save(subject, format) {
    this.#wantedPictures.set(`${subject}.${format}`, [subject, format]);
    this.redraw();
  }

  // Calls back once Python's link holds every change made here; at once if it can, since Safari copies only during a click.
  withLink(use) {
    if (this.channel.hasEdits) this.#linkUser = use;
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

  #describe() {
    return { ...this.#holdings.describe(), width: this.map.width, moving: this.moving, hovering: Boolean(this.#pointer) };
  }

  // Returns whether something that belongs on screen is still missing.
  #show(reply) {
    this.reply = reply;
    this.#holdings.take(reply);
    if (this.#layoutChanged(String(reply.shown), reply.settings.present, reply.settings.lesson, JSON.stringify(this.#holdings.latest("scene")?.figure.layout.margin))) {
      this.#needsMeasuring = true;
      // What lies above the stage decides how much room it has.
      for (const card of document.querySelectorAll(".st-key-lesson")) this.observer.observe(card);
    }
    if (!this.channel.hasEdits) {
      if (!this.moving) this.#address.show(reply.link, reply.settings.lesson);
      this.#linkUser?.(reply);
      this.#linkUser = null;
    }
    this.#draw();
    return this.#lacksParts() || (Boolean(this.#pointer) && this.#holdings.lacks("hover"));
  }

  #lacksParts() {
    return this.#holdings.lacks("words", "scene", "pin", "scores") || !this.#holdings.canShow(this.reply.settings.k);
  }

  #draw() {
    const [reply, holdings] = [this.reply, this.#holdings];
    if (!reply || holdings.lacks("words", "scene", "pin") || !this.root.isConnected) return;
    const settings = { ...reply.settings, ...this.channel.pending };
    settings.k = Math.min(settings.k, reply.kMax);
    // Everything shows one k: the slider's if its map is here, and until then the last one whose map is.
    const k = [settings.k, reply.settings.k, this.view?.k].find((each) => each <= reply.kMax && holdings.canShow(each)) ?? reply.settings.k;
    const [words, scene, pin, scores, hover] = ["words", "scene", "pin", "scores", "hover"].map((slot) => holdings.current(slot));
    const view = (this.view = {
      ...{ words, scene, pin, scores, hover, k, settings, reply },
      theme: this.#needsMeasuring ? this.#readTheme() : this.view.theme,
      bounds: this.bounds,
      pointer: this.#pointer,
      frame: holdings.frame(k),
      anyScores: holdings.latest("scores"),
      opinion: holdings.current("opinion"),
      predictions: scores && scene.labels.map((_, point) => scores.predictions[point * reply.kMax + k - 1]),
    });
    this.top.classList.toggle("knn-in-lesson", Boolean(settings.lesson));
    for (const piece of this.frame) piece.draw(view);
    if (this.#needsMeasuring) this.#measure(view);
    this.map.draw(view);
    this.scoreboard.draw(view);
    const isComplete = this.channel.settled && !this.moving && !this.#lacksParts();
    if (isComplete) this.#savePictures();
    this.#drawNotice(view);
    update(this.map.surface.dataset, { mode: this.bar.tool ?? (String(view.bounds) === String(reply.home) ? "look" : "pan") });
    update(document.documentElement, { lang: words.language });
    update(this.root, { ariaBusy: !isComplete || this.#address.isBehind });
  }

  #savePictures() {
    for (const [subject, format] of this.#wantedPictures.values()) savePicture(this, subject, format);
    this.#wantedPictures.clear();
  }

  #dismissNotice() {
    if (!this.#wantedPictures.size) return this.edit({ dismiss: true });
    this.#wantedPictures.clear();
    this.redraw();
  }

  #drawNotice({ words, reply }) {
    const isSaving = this.#wantedPictures.size > 0;
    const text = this.#announcement || (isSaving ? words.text.saving : reply.notices.join(" "));
    update(this.notice, { hidden: !text });
    update(this.dismiss, { hidden: Boolean(this.#announcement) });
    setText(this.notice.firstChild, text);
    setText(this.dismiss, isSaving ? words.text.cancel : words.text.dismiss);
  }

  // The stage fills the window's height, unless so much lies above it that it starts a screen of its own.
  #measure({ scene, theme, reply }) {
    this.#needsMeasuring = false;
    const above = this.body.getBoundingClientRect().top + (this.root.closest('[data-testid="stMain"]')?.scrollTop ?? 0);
    const left = innerHeight - above - (reply.shown.includes("tabs") && !reply.settings.present ? 3.2 : 0.6) * theme.rem;
    const room = left > 13 * theme.rem ? left : innerHeight - 10 * theme.rem;
    this.root.style.setProperty("--room", `${Math.round(Math.max(18 * theme.rem, room))}px`);
    const before = this.map.width;
    this.map.measure(scene.figure, theme);
    this.scoreboard.measure();
    if (this.map.width !== before) this.channel.ask(before ? 80 : 0);
  }

  #readTheme() {
    const style = getComputedStyle(this.root);
    const pen = (this.pen ??= element("canvas").getContext("2d"));
    const hex = (name) => Object.assign(pen, { fillStyle: style.getPropertyValue(name) }).fillStyle;
    const theme = { paper: hex("--st-background-color"), ink: hex("--st-text-color"), font: style.fontFamily, rem: parseFloat(getComputedStyle(document.documentElement).fontSize) };
    if (JSON.stringify(theme) === JSON.stringify(this.view?.theme)) return this.view.theme;
    // Streamlit gives its colours to components only; the page's own tables need them too.
    for (const name of ["paper", "ink"]) document.documentElement.style.setProperty(`--knn-${name}`, theme[name]);
    return theme;
  }
}

function loadStyles() {
  return new Promise((resolve) => document.head.append(element("link", { rel: "stylesheet", href: new URL("stage.css", import.meta.url), onload: resolve })));
}

provideClipboard();
keepFocus();

let ready;

// Streamlit calls this with every reply and every change of theme. One stage lasts for the life of the page.
export async function mount({ parentElement, data, setStateValue }, plotlyAddress) {
  ready ??= Promise.all([loadPlotly(plotlyAddress), loadStyles()]).then(() => new Stage());
  const stage = await ready;
  if (!data) return void (stage.channel.wake = () => setStateValue("call", Date.now()));
  if (stage.root.parentNode !== parentElement) parentElement.append(stage.root);
  if (!stage.channel.receive(data, setStateValue)) stage.remeasure();
}
