// The address bar. Safari throws after 100 changes in 10 seconds, or in 30 in older versions.

// A burst and then a steady pace, which come to at most 80 changes in 30 seconds.
const BURST = 20;
const PACE_MS = 500;

// Not `location.origin`, which is "null" for a file in Firefox.
export const addressOf = (link) => location.href.split(/[?#]/)[0] + (link && `?${link}`);

// Each entry of the history has a name, and holds its whole link.
export const currentEntry = () => ({ link: location.search.slice(1), ...history.state });

export class Address {
  #wanted = null;
  #timer = null;
  #paidUntil = -Infinity;
  #lesson = null;
  #wasRefused = false;

  // `caughtUp` is called after a change that had to wait.
  constructor(caughtUp) {
    this.caughtUp = caughtUp;
    addEventListener("popstate", () => {
      this.#wanted = this.#lesson = null;
    });
  }

  get isBehind() {
    return this.#wanted !== null && !this.#wasRefused;
  }

  /** @param {Reply} reply */
  show({ link, wholeLink, settings: { lesson } }) {
    this.#lesson ??= lesson;
    this.#wanted = { address: addressOf(link), link: wholeLink, lesson };
    this.#write();
  }

  #write() {
    if (this.#wanted?.address === location.href && this.#wanted.link === history.state?.link)
      this.#wanted = null;
    if (!this.#wanted || this.#timer !== null) return;
    const { address, link, lesson } = this.#wanted;
    // Back steps through lessons, but not through every slider move.
    const isNewEntry = lesson !== this.#lesson;
    const now = performance.now();
    const early = this.#paidUntil - now - (BURST - 1) * PACE_MS;
    if (early > 0) return this.#writeAfter(early);
    this.#paidUntil = Math.max(this.#paidUntil, now) + PACE_MS;
    const entry = (!isNewEntry && history.state?.entry) || `${Date.now()}-${Math.random()}`;
    try {
      history[isNewEntry ? "pushState" : "replaceState"]({ entry, link }, "", address);
      [this.#wanted, this.#wasRefused, this.#lesson] = [null, false, lesson];
    } catch {
      this.#wasRefused = true;
      this.#writeAfter(PACE_MS);
    }
  }

  #writeAfter(delayMs) {
    this.#timer = setTimeout(() => {
      this.#timer = null;
      this.#write();
      this.caughtUp();
    }, delayMs);
  }
}
