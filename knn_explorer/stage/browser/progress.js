// A progress bar that shows only once the wait is long enough to notice.

import { element, setText, update } from "./lib/dom.js";

export class Progress {
  constructor() {
    this.text = element("span");
    this.bar = element("progress");
    this.root = element("label", { class: "knn-waiting", hidden: "" }, this.text, this.bar);
  }

  // `share` is undefined when nothing is awaited, and 0 while it is not known.
  show(text, share) {
    update(this.root, { hidden: share === undefined });
    setText(this.text, text);
    if (share) update(this.bar, { value: share });
    else this.bar.removeAttribute("value");
  }
}
