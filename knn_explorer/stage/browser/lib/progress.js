// A progress bar that shows only once the wait is long enough to notice.

import { element, setText, update } from "./dom.js";

export function createProgress() {
  const [label, bar] = [element("span"), element("progress")];
  const root = element("label", { class: "knn-waiting", hidden: "" }, label, bar);

  /** @param {string} text @param {number | undefined} share undefined when nothing is awaited, 0 while unknown */
  function show(text, share) {
    update(root, { hidden: share === undefined });
    setText(label, text);
    if (share) update(bar, { value: share });
    else bar.removeAttribute("value");
  }
  return { root, show };
}
