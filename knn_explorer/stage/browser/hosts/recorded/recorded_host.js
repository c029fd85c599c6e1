// The stage's host on a published page. It looks up what Python worked out beforehand, and is its own channel.

import { setText, update } from "../../lib/dom.js";
import { fillIn } from "../../lib/text.js";
import { Stage } from "../../stage.js";
import { Address, addressOf } from "../address.js";
import { shouldReload } from "./edition.js";
import { readLink } from "./link.js";
import { lessonScreen, PageState } from "./page_state.js";
import { Recording, readFile } from "./recording.js";
import { filesNeeded, partsOnScreen, replyFor } from "./reply.js";

const RETRY_MS = 2000;
const SLIDERS = ["k", "weighting", "train"];

export class RecordedHost {
  canZoom = false;
  canDraw = false;
  snapsPin = true;
  channel = this;
  /** @type {Record<string, number>} */
  pending = {};
  hasEdits = false;
  isBroken = false;
  isSettled = false;
  /** @type {PageState} */
  #state;
  /** What the address asked for that was not recorded. @type {string[]} */
  #missed = [];
  /** Each dataset as it was left, the latest last. @type {Map<string, PageState>} */
  #explored = new Map();
  /** For each slot, what the stage holds. @type {Map<string, { key: string, files: Set<string> }>} */
  #handed = new Map();
  #isLoading = false;
  // It counts loads, so that only the latest goes on.
  #turn = 0;

  /** @param {RecordedIndex} index @param {Element} main @param {Element} footer */
  constructor(index, main, footer) {
    this.index = index;
    this.footer = footer;
    this.recording = new Recording((name) => readFile(index.folder, name));
    const names = Object.keys(index.screens);
    const firstData = names.find((name) => !index.screens[name].lesson);
    this.canLeaveLessons = Boolean(firstData);
    this.#state = new PageState(index, firstData ?? names[0]);
    this.#explored.set(this.#state.name, this.#state);
    // A notebook's frame has no address of its own.
    this.address = /^(https?|file):$/.test(location.protocol) ? new Address(() => this.stage.redraw()) : null;
    this.addressOf = this.address ? addressOf : undefined;
    this.stage = new Stage(this);
    addEventListener("popstate", () => this.#openAddress());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.stage.remeasure());
    this.stage.attach(main);
    this.#openAddress();
  }

  get isBusy() {
    return this.#isLoading || Boolean(this.address?.isBehind);
  }

  get #language() {
    const tags = [this.#state.settings.lang, this.index.opening.lang, navigator.language.split("-")[0]];
    return tags.find((tag) => Object.hasOwn(this.index.words, tag)) ?? "en";
  }

  async plotlyAddress() {
    const script = await this.recording.read(this.index.plotly).catch(async (error) => {
      await this.#reloadIfReplaced();
      throw error;
    });
    return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  }

  /** @param {number} numbers */
  numbersAfter(numbers) {
    const seeds = this.#state.screen.values.numbers ?? [String(numbers)];
    return Number(seeds[(seeds.indexOf(String(numbers)) + 1) % seeds.length]);
  }

  /** @param {string} name @returns {number[] | undefined} */
  recordedValues(name) {
    return this.#state.screen.values[name]?.map(Number).sort((one, other) => one - other);
  }

  // Whatever was recorded is already on its way. But a drag may have ended, and then the address follows.
  ask() {
    if (this.isSettled && !this.stage.activity.moving) this.#showAddress();
  }

  /** @param {Record<string, unknown>} changes */
  set({ present, regions, ...changes }) {
    if (present !== undefined)
      changes.present = Boolean(present) === this.index.opening.present ? "" : present;
    if (regions !== undefined) changes.regions = regions ? "" : "0";
    // A pinned row replaces a drawn or shifted picture.
    const unaltered = typeof changes.pin === "number" && { ink: "", shift: "0,0" };
    this.#go(this.#state.with({ ...unaltered, ...changes }));
  }

  /** @param {RecordedEdit} edit */
  edit({ data, lesson, move, layer }) {
    const [state, dataScreen] = [this.#state, `data=${data}`];
    if (move) this.#go(state.moved(move, [...this.#explored.values()].at(-1) ?? state));
    else if (lesson) this.#go(state.toLesson(lessonScreen(lesson.id, lesson.revealed), lesson.numbers));
    else if (layer) {
      const [name, isShown] = layer;
      this.#go(
        state.withHidden(isShown ? state.hidden.filter((each) => each !== name) : [...state.hidden, name]),
      );
    } else if (dataScreen in this.index.screens)
      this.#go(state.toData(this.#explored.get(dataScreen) ?? new PageState(this.index, dataScreen)));
    else this.#go(state); // which dismisses the notice
  }

  #openAddress() {
    const { state, missed } = readLink(this.index, location.search);
    this.#go(state, missed);
  }

  /** @param {PageState} state @param {string[]} missed */
  #go(state, missed = []) {
    [this.#state, this.#missed] = [state, missed];
    if (!state.screen.lesson) {
      this.#explored.delete(state.name);
      this.#explored.set(state.name, state);
    }
    this.#present();
    this.#load();
  }

  /** Loads what is on screen, then the rest of its variant, then what one change would need. */
  async #load() {
    const { index, recording } = this;
    const [state, language, turn] = [this.#state, this.#language, ++this.#turn];
    const loadScreen = async (/** @type {PageState} */ each) =>
      recording.loadParts(filesNeeded(await recording.loadVariant(each.variantFile(language)), each));
    const loadRest = async () => {
      const { parts } = await recording.loadVariant(state.variantFile(language));
      const thumbnails = index.thumbnails ? [index.thumbnails] : [];
      return recording.loadParts([...parts.flatMap(({ recorded }) => recorded.files), ...thumbnails]);
    };
    const steps = [
      () =>
        Promise.all([
          loadScreen(state),
          recording.loadParts([index.words[language], index.course[language]]),
        ]),
      loadRest,
      ...state.nextStates.map((each) => () => loadScreen(each)),
    ];
    this.#isLoading = true;
    try {
      for (const step of steps) {
        await step();
        if (turn !== this.#turn) return;
        this.isBroken = false;
        if (this.#present()) this.stage.redraw();
      }
      if (turn === this.#turn) this.#isLoading = false;
    } catch {
      if (turn !== this.#turn || (await this.#reloadIfReplaced())) return;
      this.isBroken = true;
      if (!this.stage.reply) setText(this.footer, index.texts[language].cannot_load);
      setTimeout(() => turn === this.#turn && this.#load(), RETRY_MS);
    }
    this.stage.redraw();
  }

  async #reloadIfReplaced() {
    if (!this.index.folder || !(await shouldReload(this.index.edition))) return false;
    // The new page is to open on the screen that the visitor was going to.
    this.#showAddress();
    location.reload();
    return true;
  }

  #showAddress() {
    const { link, screen } = this.#state;
    this.address?.show({ link, wholeLink: link, settings: { lesson: screen.lesson } }, this.index.linkNames);
  }

  /** Gives the stage the current screen if it has been loaded. Returns whether anything was new. */
  #present() {
    const { index, recording, stage } = this;
    const [state, language] = [this.#state, this.#language];
    const variant = /** @type {RecordedVariant | undefined} */ (recording.peek(state.variantFile(language)));
    const shared = { words: index.words[language], course: index.course[language] };
    const needed = variant && [...Object.values(shared), ...filesNeeded(variant, state)];
    this.isSettled = Boolean(needed?.every((name) => recording.peek(name)));
    // Until then the sliders move, and the last map stays.
    const moved = SLIDERS.filter(
      (name) => !this.isSettled && (name in state.settings || name in state.screen.values),
    );
    this.pending = Object.fromEntries(moved.map((name) => [name, Number(state.value(name))]));
    if (!variant || !this.isSettled) return false;
    if (this.#lacksPinnedRow(variant)) {
      this.#go(state.with({ pin: "" }), [...this.#missed, `pin=${state.settings.pin}`]);
      return true;
    }
    /** @type {RecordedPart[]} */
    const sharedParts = Object.entries({ ...shared, thumbnails: index.thumbnails }).flatMap(([slot, file]) =>
      file ? [{ slot, key: file, recorded: { files: [file], ks: null } }] : [],
    );
    const keys = Object.fromEntries(
      [...sharedParts, ...partsOnScreen(variant, state)].map(({ slot, key }) => [slot, key]),
    );
    const hasNewParts = this.#hand(
      [...sharedParts, ...variant.parts].filter(({ slot, key }) => keys[slot] === key),
    );
    const texts = index.texts[language];
    const notices = this.#missed.length
      ? [fillIn(texts.not_recorded, { settings: this.#missed.join(", ") })]
      : [];
    const reply = { ...replyFor(variant, state), keys, notices };
    const isNew = hasNewParts || JSON.stringify(reply) !== JSON.stringify(stage.reply);
    stage.receive(reply);
    this.ask();
    update(document.documentElement.dataset, { present: reply.settings.present });
    update(document, { title: index.title || stage.store.latest("words")?.text.title });
    setText(this.footer, texts.full_version);
    return isNew;
  }

  /** Returns whether the pin is on a row that this variant has no answer for. @param {RecordedVariant} variant */
  #lacksPinnedRow({ parts }) {
    const { pin } = this.#state.settings;
    if (!/^\d+$/.test(pin)) return false;
    const [own, hover] = ["pin", "hover"].map((name) => parts.find(({ slot }) => slot === name));
    return (
      own?.row !== Number(pin) && !(hover && this.recording.joined(hover)?.pointRows.includes(Number(pin)))
    );
  }

  /** Gives the stage those of the parts that are loaded and new to it, and returns whether any were. @param {RecordedPart[]} parts */
  #hand(parts) {
    const fresh = parts.flatMap((part) => {
      const before = this.#handed.get(part.slot);
      const held = before?.key === part.key ? before : { key: part.key, files: new Set() };
      const joined = !held.files.has(String(part.recorded.files)) && this.recording.joined(part);
      if (!joined) return [];
      held.files.add(String(part.recorded.files));
      this.#handed.set(part.slot, held);
      return [joined];
    });
    this.stage.store.take(fresh);
    return fresh.length > 0;
  }
}
