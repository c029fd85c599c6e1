// Takes a student's answer, in the way that the kind of question asks for.

import { box, button, changeDetector, element, setText, update } from "../lib/dom.js";
import { classIcon } from "../map/symbols.js";
import { picking, questionKey } from "../model/local.js";

/** @type {PieceMaker} */
export const createAnswer = (dispatch) => {
  /** @type {View} */
  let shown;
  const submit = (/** @type {Given} */ answer) => dispatch({ answer, edit: { move: "forward" } });
  const [options, prompt] = [box("options"), element("p", { class: "knn-prompt", id: "knn-prompt" })];
  const described = { "aria-describedby": prompt.id };
  const field = element("input", {
    ...described,
    autocomplete: "off",
    inputmode: "decimal",
    oninput: () => dispatch({ local: {} }),
  });
  const check = element("button", { ...described, class: "knn-primary" });
  const root = element("form", { class: "knn-answer" }, options, field, check, prompt);
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(shown.question?.picksRows ? shown.local.picked : field.value);
  });
  const [questionChanged, optionsChanged] = [changeDetector(), changeDetector()];
  return {
    root,
    draw(view) {
      shown = view;
      const { words, main, question, local, reply } = view;
      if (questionChanged(questionKey(reply))) field.value = "";
      update(root, { hidden: !view.isAsking || !main });
      if (!view.isAsking || !main || !question) return;
      const offered = question.options?.(main) ?? [];
      if (optionsChanged(JSON.stringify(offered), question, view.theme)) {
        const press = (/** @type {number} */ value) =>
          question.picksRows ? dispatch(picking(shown.local, value)) : submit(value);
        const buttons = offered.map(({ value, text, iconOf }) =>
          button(() => press(value), iconOf === undefined ? "" : classIcon(main, iconOf), text),
        );
        options.replaceChildren(...buttons);
      }
      for (const [index, { value }] of question.picksRows ? offered.entries() : [])
        update(options.children[index], { ariaPressed: local.picked.includes(value) });
      update(root.dataset, { ask: reply.lesson?.ask });
      const fault = question.faultIn?.(field.value, words);
      update(field, {
        hidden: !question.faultIn,
        ariaLabel: words.lesson.your_answer,
        placeholder: words.lesson.your_answer,
      });
      const isReady = question.picksRows ? local.picked.length > 0 : !fault;
      update(check, {
        hidden: !question.faultIn && !question.picksRows,
        disabled: !isReady,
        textContent: words.lesson.check,
      });
      setText(prompt, (field.value.trim() && fault) || (reply.lesson?.prompt ?? ""));
    },
  };
};
