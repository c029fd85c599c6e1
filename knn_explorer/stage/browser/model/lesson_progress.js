// What a student has seen and answered. It stays in their own browser, with one record for each course.

export class ProgressRecord {
  #key = "";
  /** @type {Record<string, LessonProgress>} */
  #lessons = {};

  /** Has the record read again, since another tab has written to it. */
  reread() {
    this.#key = "";
  }

  /** @param {Course} course */
  of(course) {
    const key = `knn-explorer:progress:${course.progressKey}`;
    if (key !== this.#key) {
      [this.#key, this.#lessons] = [key, {}];
      try {
        this.#lessons = JSON.parse(localStorage.getItem(key) ?? "null") ?? {};
      } catch {
        // A frame may be denied storage. Progress then lasts as long as the page.
      }
    }
    return this.#lessons;
  }

  /** Notes a question that is open again, or an answer that has been marked. @param {View} view */
  follow(view, isSettled = true) {
    const { lesson } = view.reply;
    if (lesson && !lesson.isRevealed && isSettled) this.note(view, { given: undefined });
    if (view.solution)
      this.note(view, { isSeen: true, ...(markOf(view) && { isRight: markOf(view)?.isRight }) });
  }

  /** @param {View} view @param {LessonProgress} news */
  note({ course, reply: { lesson } }, news) {
    if (!lesson) return;
    const before = JSON.stringify(this.of(course));
    this.#lessons[lesson.progressKey] = { ...this.#lessons[lesson.progressKey], ...news };
    try {
      const text = JSON.stringify(this.#lessons);
      if (text !== before) localStorage.setItem(this.#key, text);
    } catch {
      // As above.
    }
  }
}

/** Returns the mark for the student's answer, if they gave one to these very numbers. @param {View} view */
export function markOf({ reply: { lesson }, progress, question, solution, words }) {
  const { given, numbers } = (lesson && progress[lesson.progressKey]) ?? {};
  return solution && given !== undefined && numbers === lesson?.numbers
    ? question?.judge(given, solution, words)
    : undefined;
}
