// Where a visitor is on a published page, and the address that says so. Each step gives a new one.

// These need no recording of their own, and follow the visitor from screen to screen.
const PAGE_SETTINGS = ["lang", "present"];
const GENERAL_SETTINGS = ["k", "weighting", "train", "hide", "regions"];
const NOT_OURS = /^(utm_.*|fbclid|gclid|msclkid|mc_cid|mc_eid|igshid)$/;

const picked = (settings, names) =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));

export class Visit {
  /** @param {Index} index @param {string} screen @param {Record<string, string>} settings those that differ from the screen's own */
  constructor(index, screen, settings = {}) {
    this.index = index;
    this.screen = screen;
    this.settings = settings;
  }

  /** Also gives what the link asked for that was not recorded. @param {Index} index */
  static from(index, link) {
    const { lesson, reveal, data, ...given } = Object.fromEntries(new URLSearchParams(link));
    const id = index.numberedLessons[lesson] ?? lesson;
    const [first] = Object.keys(index.screens);
    const wanted = id
      ? `lesson=${id}${["1", "true"].includes(reveal) ? "&reveal=1" : ""}`
      : data
        ? `data=${data}`
        : first;
    const screen = Object.hasOwn(index.screens, wanted) ? wanted : first;
    const known = [
      ...PAGE_SETTINGS,
      "k",
      "pin",
      "hide",
      "regions",
      ...Object.keys(index.screens[screen].stops),
    ];
    const isUsable = ([name, value]) =>
      known.includes(name) &&
      (name === "k"
        ? /^[1-9]\d*$/.test(value) && Number(value) <= index.maxK
        : name !== "pin" || /^[-\d.e+]+(,[-\d.e+]+)?$/.test(value));
    const visit = new Visit(index, screen).with(Object.fromEntries(Object.entries(given).filter(isUsable)));
    const isMoved = ([name, value]) =>
      name in visit.stops && value !== visit.stop(name) && Number(value) !== Number(visit.stop(name));
    const missed = Object.entries(given).filter(
      (entry) => (!isUsable(entry) || isMoved(entry)) && !NOT_OURS.test(entry[0]),
    );
    return {
      visit,
      missed: [...(screen === wanted ? [] : [wanted]), ...missed.map((entry) => entry.join("="))],
    };
  }

  get link() {
    const isFirst = this.screen === Object.keys(this.index.screens)[0] && !this.lesson;
    const rest = new URLSearchParams(this.settings).toString().replaceAll("%2C", ",");
    return [!isFirst && this.screen, rest].filter(Boolean).join("&");
  }

  get lesson() {
    return new URLSearchParams(this.screen).get("lesson");
  }

  get isRevealed() {
    return this.screen.endsWith("&reveal=1");
  }

  get stops() {
    return this.index.screens[this.screen].stops;
  }

  stop(name) {
    return this.settings[name] ?? this.stops[name][0];
  }

  // Variants are listed with the last setting changing fastest.
  variant(language) {
    const place = Object.entries(this.stops).reduce(
      (before, [name, stops]) => before * stops.length + stops.indexOf(this.stop(name)),
      0,
    );
    return this.index.screens[this.screen].variants[place][language];
  }

  // Each recorded setting goes to its nearest stop.
  with(changes) {
    const settings = { ...this.settings };
    for (const [name, value] of Object.entries(changes)) {
      const [text, stops] = [String(typeof value === "boolean" ? Number(value) : value), this.stops[name]];
      const gap = (stop) => (stop === text ? -1 : Math.abs(Number(stop) - Number(text)));
      settings[name] = stops
        ? stops.reduce((best, stop) => (gap(stop) < gap(best) || gap(stop) < 0 ? stop : best))
        : text;
      if (settings[name] === (stops ? stops[0] : "")) delete settings[name];
    }
    return new Visit(this.index, this.screen, settings);
  }

  // Those that one step of one control would lead to.
  get neighbours() {
    return Object.entries(this.stops).flatMap(([name, stops]) =>
      stops.filter((stop) => stop !== this.stop(name)).map((stop) => this.with({ [name]: stop })),
    );
  }

  to(screen, settings = {}) {
    if (!Object.hasOwn(this.index.screens, screen)) return this;
    const isExploring = !this.lesson && screen.startsWith("data=");
    const next = new Visit(this.index, screen);
    const recorded = [...Object.keys(next.stops), "k", "hide", "regions"];
    const general = isExploring ? picked(picked(this.settings, GENERAL_SETTINGS), recorded) : {};
    return next.with({
      ...picked(this.settings, PAGE_SETTINGS),
      ...general,
      ...picked(settings, [...recorded, "pin"]),
    });
  }

  toLesson(id, revealed = false, numbers = undefined) {
    return this.to(
      `lesson=${id}${revealed ? "&reveal=1" : ""}`,
      numbers === undefined || numbers === null ? {} : { numbers },
    );
  }

  // Each lesson is a question and then its answer.
  advanced(by, ids) {
    if (!this.lesson) return this;
    if (this.isRevealed === by < 0)
      return this.toLesson(this.lesson, !this.isRevealed, this.settings.numbers);
    return this.toLesson(ids[ids.indexOf(this.lesson) + by], by < 0);
  }
}
