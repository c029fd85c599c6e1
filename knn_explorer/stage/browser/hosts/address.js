// The address bar. Safari throws after 100 changes in 10 seconds, or in 30 in older versions.

// A burst and then a steady pace, which come to at most 80 changes in 30 seconds.
const BURST = 20;
const PACE_MS = 500;

/**
 * Returns this page's address with `link` as its whole query.
 * Not from `location.origin`, which is "null" for a file in Firefox.
 * @param {string} link
 */
export const addressOf = (link) => location.href.split(/[?#]/)[0] + (link && `?${link}`);

/**
 * Returns the pairs of a query, as they were written, whose names are ours or else are not.
 * @param {string} query @param {string[]} linkNames @param {boolean} isOurs
 */
const pairsOf = (query, linkNames, isOurs) =>
  query
    .replace(/^\?/, "")
    .split("&")
    .filter((pair) => pair && linkNames.includes([...new URLSearchParams(pair).keys()][0]) === isOurs);

/**
 * Returns a query without the names that others added, such as Moodle's `embed`.
 * @param {string} query @param {string[]} linkNames
 */
export const ownPart = (query, linkNames) => pairsOf(query, linkNames, true).join("&");

/**
 * Returns the current entry of the history: its name, its whole link, and the query that the page first opened with.
 * @returns {{ entry?: string, link: string, arrival: string }}
 */
export function currentEntry() {
  const link = location.search.slice(1);
  return { link, arrival: link, ...history.state };
}

export class Address {
  /** @type {{ address: string, link: string, lesson: string } | null} */
  #wanted = null;
  /** @type {string | null} */
  #lesson = null;
  #isWaiting = false;
  #paidUntil = -Infinity;
  #wasRefused = false;

  /** @param {() => void} caughtUp is called after a change that had to wait */
  constructor(caughtUp) {
    this.caughtUp = caughtUp;
    addEventListener("popstate", () => {
      this.#wanted = this.#lesson = null;
    });
  }

  get isBehind() {
    return this.#wanted !== null && !this.#wasRefused;
  }

  /**
   * Puts a reply's link in the address bar, beside any names that are not among `linkNames`.
   * @param {{ link: string, wholeLink: string, settings: { lesson: string } }} reply
   * @param {string[]} linkNames
   */
  show({ link, wholeLink, settings: { lesson } }, linkNames) {
    const foreign = pairsOf(location.search, linkNames, false);
    const address = addressOf([link, ...foreign].filter(Boolean).join("&"));
    this.#lesson ??= lesson;
    this.#wanted = { address, link: wholeLink, lesson };
    this.#write();
  }

  #write() {
    if (this.#wanted?.address === location.href && this.#wanted.link === history.state?.link)
      this.#wanted = null;
    if (!this.#wanted || this.#isWaiting) return;
    const { address, link, lesson } = this.#wanted;
    // Back steps through lessons, but not through every slider move.
    const isNewEntry = lesson !== this.#lesson;
    const now = performance.now();
    const early = this.#paidUntil - now - (BURST - 1) * PACE_MS;
    if (early > 0) return this.#writeAfter(early);
    this.#paidUntil = Math.max(this.#paidUntil, now) + PACE_MS;
    const { entry: current, arrival } = currentEntry();
    const entry = (!isNewEntry && current) || `${Date.now()}-${Math.random()}`;
    try {
      history[isNewEntry ? "pushState" : "replaceState"]({ entry, link, arrival }, "", address);
      [this.#wanted, this.#wasRefused, this.#lesson] = [null, false, lesson];
    } catch {
      this.#wasRefused = true;
      this.#writeAfter(PACE_MS);
    }
  }

  /** @param {number} delayMs */
  #writeAfter(delayMs) {
    this.#isWaiting = true;
    setTimeout(() => {
      this.#isWaiting = false;
      this.#write();
      this.caughtUp();
    }, delayMs);
  }
}
