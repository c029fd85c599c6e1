// The one line at the foot of the window: Python's notices, and the stage's own announcements.

import { element, setText, update } from "./lib/dom.js";

const ANNOUNCEMENT_MS = 5000;

export class Notice {
  #announcement = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.text = element("span");
    this.button = element("button", { type: "button", onclick: () => this.#dismiss() });
    this.root = element("div", { class: "knn-notice", role: "status", hidden: "" }, this.text, this.button);
  }

  // It is about the screen as it stands, and goes when that changes.
  announce(text) {
    this.#announcement = { text, link: this.stage.reply.link, until: Date.now() + ANNOUNCEMENT_MS };
    setTimeout(() => this.stage.redraw(), ANNOUNCEMENT_MS + 20);
    this.stage.redraw();
  }

  /** @param {Controls} view */
  draw({ words, reply }) {
    const { text, link, until } = this.#announcement ?? {};
    const announced = link === reply.link && Date.now() < until ? text : "";
    const passing = this.stage.host.channel.isBroken ? words.text.offline : announced;
    const isSaving = this.stage.wantedPictures.size > 0;
    setText(this.text, passing || (isSaving ? words.text.saving : reply.notices.join(" ")));
    setText(this.button, isSaving ? words.text.cancel : words.text.dismiss);
    update(this.root, { hidden: !this.text.textContent });
    update(this.button, { hidden: Boolean(passing) });
  }

  #dismiss() {
    if (!this.stage.wantedPictures.size) this.stage.edit({ dismiss: true });
    this.stage.wantedPictures.clear();
    this.stage.redraw();
  }
}
