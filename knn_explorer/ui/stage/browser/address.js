// The address bar. Safari throws after 100 changes in 10 seconds, or in 30 in older versions.

// A burst and then a steady pace, which come to at most 80 changes in 30 seconds.
const BURST = 20;
const PACE_MS = 500;

export const lessonInAddress = () => Number(new URLSearchParams(location.search).get("lesson"));

export const addressOf = (link) => location.origin + location.pathname + (link && `?${link}`);

export class Address {
  #wanted = null;
  #timer = null;
  #paidUntil = -Infinity;
  #hasBeenShown = false;
  #wasRefused = false;

  // `caughtUp` is called after a change that had to wait.
  constructor(caughtUp) {
    this.caughtUp = caughtUp;
    addEventListener("popstate", () => (this.#wanted = null));
  }

  get isBehind() {
    return this.#wanted !== null && !this.#wasRefused;
  }

  show(link, lesson) {
    // Back steps through lessons, but not through every slider move.
    this.#wanted = { address: addressOf(link), isNewLesson: this.#hasBeenShown && lesson !== lessonInAddress() };
    this.#hasBeenShown = true;
    this.#write();
  }

  #write() {
    if (this.#wanted?.address === location.href) this.#wanted = null;
    if (!this.#wanted || this.#timer !== null) return;
    const now = performance.now();
    const early = this.#paidUntil - now - (BURST - 1) * PACE_MS;
    if (early > 0) return this.#writeAfter(early);
    this.#paidUntil = Math.max(this.#paidUntil, now) + PACE_MS;
    try {
      history[this.#wanted.isNewLesson ? "pushState" : "replaceState"](null, "", this.#wanted.address);
      [this.#wanted, this.#wasRefused] = [null, false];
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
