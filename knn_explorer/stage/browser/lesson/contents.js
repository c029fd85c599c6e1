// The list of lessons, with what this student has done.

import { createDialog } from "../lib/dialog.js";
import { box, button, element, keyedList, update } from "../lib/dom.js";

/** @typedef {{ id: string, text: string, state?: string, stateText?: string, isCurrent?: boolean, isHeading?: boolean }} Entry */

/** @type {PieceMaker} */
export const createContents = (dispatch) => {
  const list = box("contents");
  const showEntries = keyedList(
    list,
    (/** @type {Entry} */ { id, text, state, stateText = "", isCurrent, isHeading }) => {
      if (isHeading) return element("h3", {}, text);
      const open = () => dispatch({ local: { dialog: null }, edit: { lesson: { id } } });
      const node = button(
        open,
        element("span", {}, text),
        element("small", { class: `knn-${state}` }, stateText),
      );
      return update(node, { ariaCurrent: isCurrent });
    },
  );
  const dialog = createDialog(dispatch, "contents", list);
  return {
    root: dialog.root,
    draw(view) {
      const { course, words, progress, reply, local } = view;
      const entries = (local.dialog === "contents" ? course.lessons : []).flatMap(
        ({ id, progressKey, title, part }, index) => {
          const { isSeen, isRight } = progress[progressKey] ?? {};
          const state = isRight ? "got_right" : isRight === false ? "got_wrong" : isSeen ? "seen" : "unseen";
          const entry = {
            id,
            text: `${index + 1}. ${title}`,
            state,
            stateText: words.lesson[state],
            isCurrent: id === reply.lesson?.id,
          };
          return part ? [{ id, text: part, isHeading: true }, entry] : [entry];
        },
      );
      if (entries.length) showEntries(entries);
      dialog.show(view, course.title || words.lesson.contents);
    },
  };
};
