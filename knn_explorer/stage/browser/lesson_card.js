// The lesson's card: the question and the student's answer, then what was right and why.

import { Answer } from "./answer.js";
import { Contents } from "./contents.js";
import { box, button, element, setText, update } from "./lib/dom.js";
import { Progress } from "./progress.js";

export class LessonCard {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.contents = new Contents(stage);
    this.answer = new Answer(stage, (given) => {
      this.contents.record(stage.reply.lesson, { given });
      stage.edit({ advance: 1 });
    });
    this.title = element("h2", { tabindex: -1 });
    this.texts = Object.fromEntries(
      ["story", "asked", "feedback", "explanation", "invitation"].map((name) => [
        name,
        element("p", { class: `knn-${name}` }),
      ]),
    );
    const { story, asked, feedback, explanation, invitation } = this.texts;
    const again = (lesson) => stage.edit({ lesson: { id: stage.reply.lesson.id, ...lesson } });
    this.buttons = {
      reveal: button(() => stage.edit({ advance: 1 })),
      new_numbers: button(() => again({ numbers: stage.host.numbersAfter(stage.reply.lesson.numbers) })),
      previous: button(() => this.#go(-1)),
      next: button(() => this.#go(1)),
      contents: button(() => this.contents.open()),
      leave: button(() => stage.edit({ lesson: { id: "" } })),
      restore: button(() =>
        again({ numbers: stage.reply.lesson.numbers, revealed: stage.reply.lesson.isRevealed }),
      ),
    };
    const { restore, ...always } = this.buttons;
    this.progress = new Progress();
    this.described = element(
      "div",
      { class: "knn-described", role: "status" },
      story,
      asked,
      feedback,
      explanation,
      this.progress.root,
    );
    this.changed = box("changed", element("p"), restore);
    const foot = box("actions", ...Object.values(always));
    this.root = box(
      "card",
      this.title,
      box("card-text", box("swap", this.described, this.changed), invitation),
      this.answer.root,
      foot,
    );
  }

  #neighbour(by) {
    const { lessons } = this.stage.store.latest("course");
    const place = lessons.findIndex(({ id }) => id === this.stage.reply.lesson.id);
    return place < 0 ? undefined : lessons[place + by];
  }

  #go(by) {
    this.stage.edit({ lesson: { id: this.#neighbour(by).id } });
  }

  /** Whether the screen is no longer the one that the words describe. @param {Controls} view */
  isChanged({ reply: { lesson, settings: confirmed }, settings }) {
    const isPending = (name) => settings[name] !== confirmed[name];
    return (
      lesson.isChanged ||
      ["k", "weighting", "train", ...(lesson.isAboutPin ? ["pin", "ink"] : [])].some(isPending)
    );
  }

  /** @param {Controls} view */
  draw(view) {
    const {
      words,
      reply: { lesson, shown, progress },
    } = view;
    const hadFocus = this.root.contains(document.activeElement);
    update(this.root, { hidden: !lesson });
    if (!lesson) return;
    const { isRevealed } = lesson;
    const number = this.stage.store.latest("course").lessons.findIndex(({ id }) => id === lesson.id) + 1;
    setText(this.title, number ? `${number}. ${lesson.title}` : lesson.title);
    /** @type {Solution} */
    const solution = isRevealed && this.stage.store.current("solution");
    if (!isRevealed && this.stage.host.channel.isSettled) this.contents.record(lesson, { given: undefined });
    const { isRight, text } = solution
      ? this.answer.judge(view, solution, this.contents.given(lesson))
      : { isRight: undefined, text: "" };
    if (solution) this.contents.record(lesson, { isSeen: true, ...(isRight !== undefined && { isRight }) });
    const texts = {
      story: !isRevealed && lesson.story,
      asked: lesson.question,
      feedback: text,
      explanation: solution?.explanation,
      invitation: isRevealed && lesson.invitation,
    };
    for (const [name, node] of Object.entries(this.texts)) setText(node, texts[name] || "");
    update(this.root.dataset, { revealed: isRevealed, right: isRight, changed: this.isChanged(view) });
    setText(this.changed.firstChild, words.lesson.changed);
    this.progress.show(words.text.working, progress.solution);
    this.answer.draw(view);
    const canMove = shown.includes("lessons");
    const applies = {
      reveal: !isRevealed,
      new_numbers: isRevealed && lesson.numbers !== null,
      previous: canMove && isRevealed && this.#neighbour(-1),
      next: canMove && isRevealed && this.#neighbour(1),
      contents: canMove,
      leave: canMove && this.stage.host.canLeaveLessons,
      restore: true,
    };
    for (const [name, node] of Object.entries(this.buttons))
      update(node, { textContent: words.lesson[name], hidden: !applies[name] });
    update(this.buttons.reveal, { className: lesson.ask ? "" : "knn-primary" });
    update(this.buttons.next, { className: "knn-primary" });
    // The button that was pressed may have gone.
    if (hadFocus && !(/** @type {HTMLElement} */ (document.activeElement).offsetParent))
      this.title.focus({ preventScroll: true });
  }
}
