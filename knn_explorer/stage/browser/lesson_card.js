// The lesson's card: its question, and its explanation once that is revealed.

import { box, button, element, setText, update } from "./dom.js";
import { Progress } from "./progress.js";

export class LessonCard {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.title = element("h2");
    this.question = element("p", { class: "knn-asked" });
    this.explanation = element("p", { role: "status" });
    this.progress = new Progress();
    this.buttons = {
      reveal: Object.assign(
        button(() => stage.edit({ advance: 1 })),
        { className: "knn-primary" },
      ),
      previous: button(() => stage.edit({ lesson: stage.reply.lesson.previous })),
      next: button(() => stage.edit({ lesson: stage.reply.lesson.next })),
      leave: button(() => stage.edit({ lesson: 0 })),
    };
    const foot = box("actions", ...Object.values(this.buttons));
    this.root = box("card", this.title, this.question, this.explanation, this.progress.root, foot);
  }

  /** @param {Controls} view */
  draw({ words, reply: { lesson, shown, progress } }) {
    update(this.root, { hidden: !lesson });
    if (!lesson) return;
    setText(this.title, lesson.title);
    setText(this.question, lesson.question);
    setText(this.explanation, this.stage.store.current("explanation")?.text ?? "");
    this.progress.show(words.text.working, progress.explanation);
    const canMove = shown.includes("lessons");
    const applies = {
      reveal: !lesson.isRevealed,
      previous: canMove && lesson.previous,
      next: canMove && lesson.next,
      leave: canMove,
    };
    for (const [name, node] of Object.entries(this.buttons))
      update(node, { textContent: words.lesson[name], hidden: !applies[name] });
  }
}
