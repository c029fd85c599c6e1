// The stage's host on a published page. It looks up what Python worked out beforehand, and is its own channel.

import { fillIn, setText, update } from "../../lib/dom.js";
import { Stage } from "../../stage.js";
import { Address, addressOf } from "../address.js";
import { Recording } from "./recording.js";
import { Visit } from "./visit.js";

const RETRY_MS = 2000;

class RecordedHost {
  canZoom = false;
  canDraw = false;
  snapsPin = true;
  channel = this;
  pending = {};
  hasEdits = false;
  isBroken = false;
  isSettled = false;
  /** @type {Visit} */
  visit = null;
  #missed = [];
  #exploring = null;
  #handed = {};
  #keys = {};
  #turn = 0;
  #isFetching = false;

  /** @param {Index} index */
  constructor(index) {
    this.index = index;
    this.recording = new Recording(index.folder);
    this.stage = new Stage(this);
    // A notebook's frame has no address of its own.
    this.address = /^(https?|file):$/.test(location.protocol) ? new Address(() => this.stage.redraw()) : null;
    this.addressOf = this.address ? addressOf : undefined;
    this.datasets = Object.keys(index.screens)
      .filter((name) => name.startsWith("data="))
      .map((name) => name.slice(5));
    this.canLeaveLessons = this.datasets.length > 0;
    addEventListener("popstate", () => this.#open());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.stage.remeasure());
    this.stage.attach(document.querySelector("main"));
    this.#open();
  }

  get isBusy() {
    return this.#isFetching || Boolean(this.address?.isBehind);
  }

  get #language() {
    const tags = [this.visit.settings.lang, this.index.opening.lang, navigator.language.split("-")[0], "en"];
    return tags.find((tag) => tag && Object.hasOwn(this.index.words, tag));
  }

  async plotlyAddress() {
    return URL.createObjectURL(
      new Blob([await this.recording.bytes(this.index.plotly)], { type: "text/javascript" }),
    );
  }

  numbersAfter(numbers) {
    const stops = this.visit.stops.numbers;
    return Number(stops[(stops.indexOf(String(numbers)) + 1) % stops.length]);
  }

  stopsOf(name) {
    return this.visit.stops[name]?.map(Number).sort((one, other) => one - other);
  }

  // Whatever was recorded is already on its way. But a drag may have ended, and then the address follows.
  ask() {
    if (this.stage.reply && !this.stage.moving) this.address?.show(this.stage.reply);
  }

  set({ through: _through, zoom: _zoom, present, regions, ...settings }) {
    if (present !== undefined)
      settings.present = Boolean(present) === this.index.opening.present ? "" : present;
    if (regions !== undefined) settings.regions = regions ? "" : "0";
    this.#go(this.visit.with(settings));
  }

  edit({ data, lesson, advance, layer }) {
    const { visit } = this;
    const ids = this.stage.store.latest("course").lessons.map(({ id }) => id);
    const exploring = this.#exploring ?? visit.to(`data=${this.datasets[0]}`);
    const hidden = (visit.settings.hide ?? "").split(",").filter((name) => name && name !== layer?.[0]);
    if (data) this.#go(visit.to(`data=${data}`));
    else if (advance) this.#go(visit.advanced(advance, ids));
    else if (layer) this.#go(visit.with({ hide: [...hidden, ...(layer[1] ? [] : [layer[0]])].join() }));
    else if (lesson?.id) this.#go(visit.toLesson(lesson.id, lesson.revealed, lesson.numbers));
    else this.#go(lesson ? visit.to(exploring.screen, exploring.settings) : visit);
  }

  #open() {
    const { visit, missed } = Visit.from(this.index, location.search);
    this.#go(visit, missed);
  }

  /** @param {Visit} visit */
  #go(visit, missed = []) {
    [this.visit, this.#missed] = [visit, missed];
    if (!visit.lesson) this.#exploring = visit;
    this.#present();
    this.#fetch(++this.#turn);
  }

  // What is on screen first, then the rest of this variant, then what one move of the hand would need.
  async #fetch(turn) {
    const { index, recording, visit } = this;
    const language = this.#language;
    const loadAll = (entries) => Promise.all(entries.map(({ file }) => recording.load(file)));
    const first = async (each) => {
      const variant = await recording.load(each.variant(language), true);
      await loadAll(variant.large.filter((entry) => this.#isNeeded(entry, variant)));
      return variant;
    };
    let variant;
    const stages = [
      async () => {
        [variant] = await Promise.all([
          first(visit),
          recording.load(index.words[language]),
          recording.load(index.course[language]),
        ]);
      },
      () => loadAll([...variant.large, ...(index.thumbnails ? [{ file: index.thumbnails }] : [])]),
      ...visit.neighbours.map((each) => () => first(each)),
    ];
    this.#isFetching = true;
    try {
      for (const stage of stages) {
        await stage();
        if (turn !== this.#turn) return;
        this.isBroken = false;
        if (this.#present()) this.stage.redraw();
      }
      this.#isFetching = false;
    } catch {
      this.isBroken = true;
      if (!this.stage.reply) setText(document.querySelector("footer"), index.texts[language].cannot_load);
      setTimeout(() => turn === this.#turn && this.#fetch(turn), RETRY_MS);
    }
    this.stage.redraw();
  }

  // The map for this k; and the table, once the pin has left its recorded place.
  #isNeeded({ slot, first, last }, variant) {
    if (slot.startsWith("hover")) return "pin" in this.visit.settings;
    const runs = variant.large.filter((entry) => entry.slot === slot);
    const k = Math.max(
      runs[0].first,
      Math.min(Number(this.visit.settings.k ?? variant.settings.k), runs.at(-1).last),
    );
    return first <= k && k <= last;
  }

  // Hands the stage whatever is at hand, and returns whether any of it was new.
  #present() {
    const { index, recording, visit, stage } = this;
    const language = this.#language;
    const [variant, words, course] = [
      visit.variant(language),
      index.words[language],
      index.course[language],
    ].map((name) => recording.peek(name));
    const isReady =
      variant &&
      words &&
      course &&
      variant.large.every((entry) => !this.#isNeeded(entry, variant) || recording.peek(entry.file));
    this.isSettled = Boolean(isReady);
    // Until then the sliders move, and the last picture stays.
    this.pending = isReady
      ? {}
      : Object.fromEntries(
          ["k", "weighting", "train"]
            .filter((name) => name in visit.settings)
            .map((name) => [name, Number(visit.settings[name])]),
        );
    if (!isReady) return false;
    const reply = this.#replyFor(variant, language);
    const kMax = variant.parts.find(({ slot }) => slot === "scene").kMax;
    const small = variant.parts.filter(({ key }) =>
      ["", String(Math.min(reply.settings.k, kMax))].includes(key.split(" ")[1]),
    );
    const keyOf = (slot) =>
      variant.large
        .filter((entry) => entry.slot === slot)
        .map(({ file }) => file)
        .join();
    const large = variant.large.map(({ slot, file }) => ({
      slot,
      key: keyOf(slot),
      file,
      part: recording.peek(file),
    }));
    const thumbnails = index.thumbnails && {
      slot: "thumbnails",
      key: "",
      part: recording.peek(index.thumbnails),
    };
    /** @type {{ slot: string, key: string, part: object, file?: string }[]} */
    const entries = [
      { slot: "words", key: language, part: this.#wordsFor(words, language) },
      { slot: "course", key: language, part: course },
      ...small.map((part) => ({ slot: part.slot, key: part.key, part })),
      ...large,
      ...(thumbnails ? [thumbnails] : []),
    ];
    for (const { slot, key } of entries)
      if (this.#keys[slot] !== key) [this.#keys[slot], this.#handed[slot]] = [key, new Set()];
    const fresh = entries.filter(({ slot, part, file }) => part && !this.#handed[slot].has(file));
    for (const { slot, file } of fresh) this.#handed[slot].add(file);
    stage.store.take(fresh.map(({ slot, key, part }) => ({ ...part, slot, key })));
    const isShown = ({ slot }) => visit.settings.regions !== "0" || !slot.startsWith("frames");
    reply.keys = Object.fromEntries(entries.filter(isShown).map(({ slot, key }) => [slot, key]));
    const isNew = fresh.length > 0 || JSON.stringify(reply) !== JSON.stringify(stage.reply);
    stage.receive(reply);
    if (!stage.moving) this.address?.show(reply);
    update(document.documentElement.dataset, { present: reply.settings.present });
    update(document, { title: index.title || words.text.title });
    setText(document.querySelector("footer"), index.texts[language].full_version);
    return isNew;
  }

  #wordsFor(words, language) {
    const datasets = Object.entries(words.datasets).filter(([name]) => this.datasets.includes(name));
    const featured = [...new Set([...words.featured, ...this.datasets])].filter((name) =>
      this.datasets.includes(name),
    );
    return {
      ...words,
      text: { ...words.text, offline: this.index.texts[language].cannot_load },
      datasets: Object.fromEntries(datasets),
      featured: featured.slice(0, words.featured.length),
    };
  }

  /** @returns {Reply} */
  #replyFor(variant, language) {
    const { index, visit } = this;
    const { k, pin, hide, present, regions } = visit.settings;
    const hidden = (hide ?? "").split(",");
    const hasLessons =
      Object.keys(index.screens).filter((name) => name.startsWith("lesson=")).length > (visit.lesson ? 2 : 0);
    const isAbsent = (name) =>
      ["tabs", "drawing"].includes(name) ||
      (name === "lessons" && !hasLessons) ||
      (name === "data" && this.datasets.length < 2) ||
      visit.stops[name]?.length < 2;
    const shown = variant.shown.filter(
      (name) => !isAbsent(name) && !hidden.includes(name) && !hidden.includes(index.restsOn[name]),
    );
    // The working and the tree's search were recorded for one pin.
    const isPinFixed = variant.panel.explainsPin || Boolean(variant.settings.ink);
    const place = pin && !isPinFixed && (/^\d+$/.test(pin) ? Number(pin) : pin);
    const ownK = variant.takesK && k ? Number(k) : variant.settings.k;
    const settings = {
      ...variant.settings,
      k: ownK,
      present: present ? present === "1" : index.opening.present,
      ...(place && { pin: place }),
    };
    const isMoved = ownK !== variant.settings.k || Boolean(place && variant.lesson?.isAboutPin);
    const { large: _large, parts: _parts, ...header } = variant;
    return {
      ...header,
      settings,
      shown,
      isPinFixed,
      link: visit.link,
      wholeLink: visit.link,
      layers: variant.layers.map((each) => ({
        ...each,
        value: each.layer ? !hidden.includes(each.layer) : regions !== "0",
      })),
      lesson: variant.lesson && { ...variant.lesson, isChanged: variant.lesson.isChanged || isMoved },
      notices: this.#missed.length
        ? [fillIn(index.texts[language].not_recorded, { settings: this.#missed.join(", ") })]
        : [],
      progress: {},
    };
  }
}

new RecordedHost(JSON.parse(document.getElementById("index").textContent));
