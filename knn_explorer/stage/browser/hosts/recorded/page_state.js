// The screen that a visitor is on and their settings there. Each change gives a new state.

// These follow the visitor to every screen.
const PAGE_SETTINGS = ["lang", "present"];
// These need no variant of their own.
export const FREE_SETTINGS = [...PAGE_SETTINGS, "k", "pin", "hide", "regions"];

/** @param {string} lesson @param {boolean} [isRevealed] */
export const lessonScreen = (lesson, isRevealed) => `lesson=${lesson}${isRevealed ? "&reveal=1" : ""}`;

/** Returns the recorded value that is the text, or else nearest to it as a number. @param {string[]} values @param {string} text */
function nearest(values, text) {
  const gap = (/** @type {string} */ value) => Math.abs(Number(value) - Number(text));
  return values.includes(text) ? text : values.reduce((best, each) => (gap(each) < gap(best) ? each : best));
}

export class PageState {
  /**
   * @param {RecordedIndex} index
   * @param {string} name of the screen
   * @param {Record<string, string>} settings those that differ from the screen's own
   */
  constructor(index, name, settings = {}) {
    this.index = index;
    this.name = name;
    this.screen = index.screens[name];
    this.settings = settings;
  }

  /** The link that names the screen even where it is the one that opens. */
  get sharedLink() {
    return [this.name, this.#query].filter(Boolean).join("&");
  }

  get link() {
    const opens = this.name === Object.keys(this.index.screens)[0] && !this.screen.lesson;
    return opens ? this.#query : this.sharedLink;
  }

  get #query() {
    return new URLSearchParams(this.settings).toString().replaceAll("%2C", ",");
  }

  get hidden() {
    return this.settings.hide?.split(",") ?? [];
  }

  /** Where each navigation action leads, as Python decided. */
  get moves() {
    const { moves } = this.screen;
    const recorded =
      moves[this.settings.numbers ?? this.screen.values.numbers?.[0]] ?? Object.values(moves)[0];
    return this.hidden.includes("lessons") ? recorded.withoutLessons : recorded.withLessons;
  }

  /** The states that one change of one control would lead to. */
  get nextStates() {
    return Object.entries(this.screen.values).flatMap(([name, values]) =>
      values.filter((value) => value !== this.value(name)).map((value) => this.with({ [name]: value })),
    );
  }

  /** Returns the current value of a setting that has recorded values. @param {string} name */
  value(name) {
    return this.settings[name] ?? this.screen.values[name][0];
  }

  /** Returns the name of this variant's file. @param {string} language */
  variantFile(language) {
    const position = Object.entries(this.screen.values).reduce(
      (before, [name, values]) => before * values.length + values.indexOf(this.value(name)),
      0,
    );
    return this.screen.variants[position][language];
  }

  /**
   * Returns the state with these settings, each at its nearest recorded value. An empty text unsets one.
   * @param {Record<string, unknown>} changes
   */
  with(changes) {
    const settings = { ...this.settings };
    for (const [name, value] of Object.entries(changes)) {
      const values = this.screen.values[name];
      if (!values && !FREE_SETTINGS.includes(name)) continue;
      const text = String(typeof value === "boolean" ? Number(value) : (value ?? ""));
      settings[name] = values ? nearest(values, text) : text;
      if (settings[name] === (values ? values[0] : "")) delete settings[name];
    }
    return new PageState(this.index, this.name, settings);
  }

  /** @param {string[]} names */
  withHidden(names) {
    return this.with({ hide: this.index.hideable.filter((name) => names.includes(name)).join() });
  }

  /** Returns a lesson's screen as the lesson describes it. @param {string} name @param {unknown} [numbers] */
  toLesson(name, numbers) {
    if (!Object.hasOwn(this.index.screens, name)) return this;
    const hidden = this.hidden.filter((each) => this.index.staysHiddenInLessons.includes(each));
    const opened = this.#carry(PAGE_SETTINGS, new PageState(this.index, name)).withHidden(hidden);
    return numbers === undefined || numbers === null ? opened : opened.with({ numbers });
  }

  /** Returns a dataset as it was left, with the settings that follow the visitor. @param {PageState} left */
  toData(left) {
    const general = this.screen.general.filter((name) => left.screen.general.includes(name));
    // A lesson chose its own layers, so what was hidden before it is hidden again.
    if (this.screen.lesson)
      return this.#carry(PAGE_SETTINGS, left).withHidden([...this.hidden, ...left.hidden]);
    return this.#carry([...PAGE_SETTINGS, "hide", "regions", ...general], left);
  }

  /** Returns the state after a navigation action. @param {string} action @param {PageState} explored the last outside the lessons */
  moved(action, explored) {
    const target = this.moves[action];
    if (!target) return this;
    return target.screen ? this.toLesson(target.screen, target.numbers) : this.toData(explored);
  }

  /** Returns the other state with these settings as they are here. @param {string[]} names @param {PageState} other */
  #carry(names, other) {
    const own = (/** @type {string} */ name) =>
      this.screen.values[name]?.[0] ?? other.screen.values[name]?.[0];
    return other.with(Object.fromEntries(names.map((name) => [name, this.settings[name] ?? own(name)])));
  }
}
