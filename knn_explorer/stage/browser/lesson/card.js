// The lesson's card: the question and the student's answer, then what was right and why.

import { createLanguageButton } from "../controls/masthead.js";
import { box, element, namedButtons, setText, update } from "../lib/dom.js";
import { createProgress } from "../lib/progress.js";
import { fillIn } from "../lib/text.js";
import { markOf } from "../model/lesson_progress.js";
import { createAnswer } from "./answer.js";

/** @type {PieceMaker} */
export const createCard = (dispatch) => {
  /** @type {Lesson} */
  let lesson;
  /** @type {Abilities} */
  let host;
  const moving = (/** @type {Move} */ move) => () => dispatch({ edit: { move } });
  const buttons = namedButtons({
    restore: () =>
      dispatch({ edit: { lesson: { id: lesson.id, numbers: lesson.numbers, revealed: lesson.isRevealed } } }),
    reveal: moving("forward"),
    new_numbers: () =>
      dispatch({ edit: { lesson: { id: lesson.id, numbers: host.numbersAfter(lesson.numbers ?? 0) } } }),
    previous: moving("previous"),
    next: moving("next"),
    contents: () => dispatch({ local: { dialog: "contents" } }),
    leave: moving("leave"),
  });
  buttons.next.className = "knn-primary";
  const [answer, progress, language] = [
    createAnswer(dispatch),
    createProgress(),
    createLanguageButton(dispatch),
  ];
  const [story, asked, feedback, explanation, invitation] = [
    "story",
    "asked",
    "feedback",
    "explanation",
    "invitation",
  ].map((name) => element("p", { class: `knn-${name}` }));
  const [title, changed] = [element("h2", { tabindex: -1 }), element("p")];
  const described = element(
    "div",
    { class: "knn-described", role: "status" },
    story,
    asked,
    feedback,
    explanation,
    progress.root,
  );
  const text = box("card-text", box("swap", described, box("changed", changed, buttons.restore)), invitation);
  const root = box("card", title, text, answer.root, box("actions", ...buttons.all.slice(1), language.root));
  return {
    root,
    draw(view) {
      const { words, reply, course, solution } = view;
      update(root, { hidden: !reply.lesson });
      answer.draw(view);
      if (!reply.lesson) return;
      [lesson, host] = [reply.lesson, view.host];
      const [{ isRevealed }, mark] = [lesson, markOf(view)];
      const number = course.lessons.findIndex(({ id }) => id === lesson.id) + 1;
      setText(title, number ? `${number}. ${lesson.title}` : lesson.title);
      setText(story, isRevealed ? "" : lesson.story);
      setText(asked, lesson.question);
      setText(feedback, solution && lesson.ask ? feedbackOn(mark, solution, words.lesson) : "");
      setText(explanation, solution?.explanation ?? "");
      setText(invitation, isRevealed ? lesson.invitation : "");
      setText(changed, words.lesson.changed);
      update(root.dataset, { revealed: isRevealed, right: mark?.isRight, changed: view.hasLeftLesson });
      progress.show(words.text.computing, reply.progress.solution);
      buttons.show(words.lesson, {
        reveal: !isRevealed,
        new_numbers: isRevealed && lesson.numbers !== null,
        previous: reply.moves.includes("previous"),
        next: reply.moves.includes("next"),
        contents: view.shows("lessons"),
        leave: reply.moves.includes("leave"),
      });
      update(buttons.reveal, { className: lesson.ask ? "" : "knn-primary" });
      // A page of lessons alone has no masthead.
      update(language.root, { hidden: host.canLeaveLessons });
      language.draw(view);
    },
  };
};

/** A right answer with no reason of its own gets the solution's. @param {ReturnType<typeof markOf>} mark @param {Solution} solution @param {Texts} say */
function feedbackOn(mark, solution, say) {
  const answer = fillIn(say.answer, { answer: solution.text });
  if (!mark) return answer;
  const sentences = mark.isRight ? [say.right, mark.reason ?? answer] : [say.wrong, mark.reason, answer];
  return sentences.filter(Boolean).join(" ").replaceAll("。 ", "。");
}
