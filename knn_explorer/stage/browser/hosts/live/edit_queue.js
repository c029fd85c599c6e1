// The edits that Python has yet to confirm. They are numbered and repeated, so none is lost or applied twice.

export class EditQueue {
  /** @type {(LiveEdit & { number: number })[]} */
  edits = [];
  #count = 0;
  #lastSent = 0;

  // The settings that they change.
  get settings() {
    return Object.assign({}, ...this.edits.map((edit) => edit.set));
  }

  /**
   * Adds an edit. Settings join the last edit's, unless Python may already have that.
   * @param {LiveEdit} edit
   */
  add(edit) {
    const last = this.edits.at(-1);
    if (edit.set && last?.set && last.number > this.#lastSent) last.set = { ...last.set, ...edit.set };
    else this.edits.push({ ...edit, number: ++this.#count });
  }

  // Returns the edits for a request.
  send() {
    this.#lastSent = this.#count;
    return this.edits;
  }

  /** @param {number} number of the last edit that Python has applied */
  confirm(number) {
    this.edits = this.edits.filter((edit) => edit.number > number);
  }

  /**
   * Numbers the edits afresh for a new visit, behind the one that restores the backup.
   * @param {LiveEdit | null} resume
   */
  restart(resume) {
    const kept = this.edits.filter((edit) => !edit.open?.backup);
    this.edits = [];
    for (const edit of resume ? [resume, ...kept] : kept) this.add(edit);
  }
}
