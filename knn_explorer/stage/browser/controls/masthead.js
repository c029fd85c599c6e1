// What a newcomer meets first: the name, one sentence, the way into the lessons, and the language.

import { box, button, element, setText, update } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";

/** @type {PieceMaker} */
export const createMasthead = (dispatch) => {
  /** @type {Action} */
  let starting;
  const [title, sentence, language] = [element("h1"), element("p"), createLanguageButton(dispatch)];
  const start = update(
    button(() => dispatch(starting)),
    { className: "knn-primary" },
  );
  const root = box("masthead", title, sentence, box("actions", start, language.root));
  return {
    root,
    draw(view) {
      const { words, reply, main, progress, course } = view;
      update(root, { hidden: Boolean(reply.lesson || reply.settings.present) });
      setText(title, words.text.title);
      const invitation = view.canMovePin && !main?.scene.pixels ? words.text.invitation : "";
      setText(
        sentence,
        fillIn(words.text[main?.scene.target ? "what_regression_is" : "what_it_is"], { invitation }),
      );
      update(start, { textContent: words.text.start, hidden: !view.shows("lessons") });
      // A newcomer goes straight to the first lesson.
      const hasBegun = Object.values(progress).some(({ isSeen }) => isSeen);
      starting = hasBegun
        ? { local: { dialog: "contents" } }
        : { edit: { lesson: { id: course.lessons[0]?.id } } };
      language.draw(view);
    },
  };
};

/** Offers the next language, in that language. @type {PieceMaker} */
export const createLanguageButton = (dispatch) => {
  /** @type {HTMLButtonElement} */
  const root = button(() => dispatch({ set: { lang: root.lang } }));
  return {
    root,
    draw({ words }) {
      const tags = Object.keys(words.languages);
      const lang = tags[(tags.indexOf(words.language) + 1) % tags.length];
      update(root, { lang, textContent: words.languages[lang] });
    },
  };
};
