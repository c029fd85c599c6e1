// What this browser tab holds through a reload or a restart: the backup, the screen, and unconfirmed edits.

import { currentEntry, ownPart } from "../address.js";
import { StoredValue } from "./stored_value.js";

export const KEY = `knn-explorer:${location.pathname}`;

/** @typedef {{ backup: object, screen: string, entry: string, storedCourse: string, edits: LiveEdit[] }} Held */

export class TabMemory {
  #isOnLastScreen;
  /** @type {LiveBackup | null} */
  #backup = null;

  /** @param {string[]} linkNames */
  constructor(linkNames) {
    const { entry, link, arrival } = currentEntry();
    // A frame starts again from its first address when the page around it is reloaded, and it may have siblings.
    const frame = window === top ? "" : `?${ownPart(arrival, linkNames)}`;
    /** @type {StoredValue<Held>} */
    this.stored = new StoredValue("sessionStorage", KEY + frame);
    /** @type {Partial<Held>} */
    this.held = this.stored.read();
    // Earlier releases kept a frame's under the plain key. Its history entry shows that it is this frame's.
    if (frame && entry && !this.held.backup) this.held = new StoredValue("sessionStorage", KEY).read();
    this.unconfirmed = this.held.edits ?? [];
    this.#isOnLastScreen = Boolean(frame) && !entry;
    if (this.unconfirmed.length && !this.#isOnLastScreen && entry !== this.held.entry) {
      // The edits belong to the last screen, so another address opens after them.
      this.unconfirmed.push({ open: { link } });
      this.#isOnLastScreen = true;
    }
  }

  // The address bar may be a moment behind the screen, and leaves out a large drawing.
  get linkOfAddress() {
    const { entry, link } = currentEntry();
    const isCurrent = this.#isOnLastScreen || (entry && entry === this.held.entry);
    return isCurrent ? (this.held.screen ?? link) : link;
  }

  // The edit that brings a new visit up to date, if there is anything to tell it.
  get resume() {
    const { backup, screen } = this.held;
    return backup ? { open: { link: this.linkOfAddress, backup, lastScreen: screen } } : null;
  }

  /** @param {string} screen @param {LiveBackup} backup @param {string} storedCourse see CourseMemory */
  keep(screen, backup, storedCourse) {
    const [before, { entry }] = [this.held, currentEntry()];
    this.#isOnLastScreen = false;
    const isSame = screen === before.screen && entry === before.entry && storedCourse === before.storedCourse;
    if (isSame && backup === this.#backup && !before.edits) return;
    this.#backup = backup;
    this.held = { backup: { ...backup.state, course: backup.course }, screen, entry, storedCourse };
    this.stored.write(this.held);
  }

  /** @param {LiveEdit[]} edits */
  keepUnconfirmed(edits) {
    this.held = { ...this.held, edits };
    this.stored.write(this.held);
  }
}
