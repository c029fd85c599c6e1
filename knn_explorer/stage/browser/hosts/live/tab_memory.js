// What this browser tab holds for its visitor through a reload or a restart: whole links, however long.

import { currentEntry } from "../address.js";

const KEY = `knn-explorer:${location.pathname}`;

export class TabMemory {
  /** @type {{ backup?: object, screen?: string, entry?: string }} */
  #held = {};

  constructor() {
    try {
      this.#held = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
    } catch {
      // A frame may be denied storage. A restart still loses nothing.
    }
  }

  // The address bar may be a moment behind the screen, and leaves out a large drawing.
  get linkOfAddress() {
    const { entry, link } = currentEntry();
    return entry && entry === this.#held.entry ? this.#held.screen : link;
  }

  // The edit that brings a new visit up to date, if there is anything to tell it.
  get resume() {
    const { backup, screen } = this.#held;
    return backup ? { open: { link: this.linkOfAddress, backup, lastScreen: screen } } : null;
  }

  keep(screen, { snapshots, setAside, course }) {
    const [before, { entry }] = [this.#held, currentEntry()];
    this.#held = { backup: { snapshots, setAside, course }, screen, entry };
    const text = JSON.stringify(this.#held);
    if (text === JSON.stringify(before)) return;
    try {
      sessionStorage.setItem(KEY, text);
    } catch {
      // As above.
    }
  }
}
