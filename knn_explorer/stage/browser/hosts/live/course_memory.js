// The course that is being written in this browser. It outlasts the tab, and every tab that writes it shares it.
// A tab takes it up only on opening the editor, so the next person at the machine still gets the server's lessons.

import { StoredValue } from "./stored_value.js";

export class CourseMemory {
  #hasHadCourse = false;
  #isTypingDue = true;

  /** @param {string} key @param {string} lastSeen the stored course as this tab last saw it */
  constructor(key, lastSeen) {
    this.lastSeen = lastSeen;
    /** @type {StoredValue<{ text: string }>} */
    this.course = new StoredValue("localStorage", `${key}:course`);
    /** Text that Python has yet to confirm, by its field's key. @type {StoredValue<Record<string, string>>} */
    this.typing = new StoredValue("localStorage", `${key}:typing`);
  }

  get hasFailed() {
    return this.course.hasFailed || this.typing.hasFailed;
  }

  /** @param {string} field @param {string} text */
  noteTyping(field, text) {
    this.typing.write({ ...this.typing.read(), [field]: text });
  }

  /** @param {Record<string, string>} fieldTexts what Python has of each field */
  confirmTyping(fieldTexts) {
    const typed = Object.entries(this.typing.read());
    const left = typed.filter(([field, text]) => fieldTexts[field] !== text);
    if (left.length < typed.length) this.typing.write(Object.fromEntries(left));
  }

  // Notes that the server may have lost the course, or missed some typing.
  disconnect() {
    [this.#hasHadCourse, this.#isTypingDue] = [false, true];
  }

  /**
   * Stores the tab's course, or else returns the edit that first brings it up to date.
   * @param {string} course as Python has it, with no edits outstanding
   * @param {boolean} isWriting
   * @returns {LiveEdit | null}
   */
  sync(course, isWriting) {
    // Only a visit that has had the course can have emptied it.
    this.#hasHadCourse ||= Boolean(course);
    if (!this.#hasHadCourse && !isWriting) return null;
    const [stored, lastSeen] = [this.course.read().text ?? "", this.lastSeen];
    if (stored !== lastSeen) {
      this.lastSeen = stored;
      return { open: { storedCourse: stored, lastSeen } };
    }
    if (this.#hasHadCourse && course !== stored) {
      this.course.write({ text: course });
      if (!this.course.hasFailed) this.lastSeen = course;
    }
    if (!course || !this.#isTypingDue) return null;
    this.#isTypingDue = false;
    const typed = this.typing.read();
    if (!Object.keys(typed).length) return null;
    this.typing.write({});
    return { open: { typed } };
  }
}
