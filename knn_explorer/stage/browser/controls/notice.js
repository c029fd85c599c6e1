// The one line at the foot of the window: Python's notices, and the stage's own announcements.

import { element, namedButtons, setText, update } from "../lib/dom.js";

/** @type {PieceMaker} */
export const createNotice = (dispatch) => {
  const text = element("span");
  const buttons = namedButtons({
    dismiss: () => dispatch({ edit: { dismiss: true } }),
    cancel: () => dispatch({ local: { wantedImages: [] } }),
  });
  const root = element("div", { class: "knn-notice", role: "status", hidden: "" }, text, ...buttons.all);
  return {
    root,
    draw({ words, reply, isOffline, local: { announcement, wantedImages } }) {
      const announced = announcement?.link === reply.link ? announcement.text : "";
      const [passing, isSaving] = [isOffline ? words.text.offline : announced, wantedImages.length > 0];
      const said = passing || (isSaving ? words.text.saving : reply.notices.join(" "));
      setText(text, said);
      update(root, { hidden: !said });
      buttons.show(words.text, { dismiss: !passing && !isSaving, cancel: !passing && isSaving });
    },
  };
};
