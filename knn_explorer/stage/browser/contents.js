// The list of lessons, with what this student has done. That stays in their own browser.

import { box, button, dialog, element, setText } from "./lib/dom.js";

export class Contents {
  #key = null;
  /** @type {Record<string, { isSeen?: boolean, isRight?: boolean, given?: unknown, numbers?: number }>} */
  #done = {};

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.heading = element("h2", { id: "knn-contents-heading" });
    this.close = button(() => this.root.close());
    this.list = box("contents");
    this.root = dialog(this.heading, this.close, this.list);
    addEventListener("storage", () => {
      this.#key = null;
    });
  }

  get #progress() {
    const key = `knn-explorer:progress:${this.stage.store.latest("course").key}`;
    if (key !== this.#key) {
      [this.#key, this.#done] = [key, {}];
      try {
        this.#done = JSON.parse(localStorage.getItem(key)) ?? {};
      } catch {
        // A frame may be denied storage. Progress then lasts as long as the page.
      }
    }
    return this.#done;
  }

  /** @param {Lesson} lesson */
  given({ id, numbers }) {
    return this.#progress[id]?.numbers === numbers ? this.#progress[id].given : undefined;
  }

  /** @param {Lesson} lesson */
  record({ id, numbers }, news) {
    const before = JSON.stringify(this.#progress);
    this.#done[id] = { ...this.#done[id], ...news, ...("given" in news && { numbers }) };
    try {
      if (JSON.stringify(this.#done) !== before) localStorage.setItem(this.#key, JSON.stringify(this.#done));
    } catch {
      // As above.
    }
  }

  // A newcomer goes straight to the first lesson.
  start() {
    if (Object.values(this.#progress).some(({ isSeen }) => isSeen)) this.open();
    else this.stage.edit({ lesson: { id: this.stage.store.latest("course").lessons[0].id } });
  }

  open() {
    const { stage } = this;
    const [course, words] = [stage.store.latest("course"), stage.store.latest("words")];
    const entry = ({ id, title, part }, index) => {
      const { isSeen, isRight } = this.#progress[id] ?? {};
      const state = isRight ? "got_right" : isRight === false ? "got_wrong" : isSeen ? "seen" : null;
      const open = () => {
        this.root.close();
        stage.edit({ lesson: { id } });
      };
      const node = button(
        open,
        element("span", {}, `${index + 1}. ${title}`),
        element("small", { class: `knn-${state}` }, words.lesson[state] ?? ""),
      );
      node.ariaCurrent = String(id === stage.reply.lesson?.id);
      return [...(part ? [element("h3", {}, part)] : []), node];
    };
    setText(this.heading, course.title || words.lesson.contents);
    setText(this.close, words.text.close);
    this.list.replaceChildren(...course.lessons.flatMap(entry));
    this.root.showModal();
  }
}
