// The pinned point's vote: bars and a sentence.

import { box, changeDetector, element, setText } from "./dom.js";
import { icon } from "./marks.js";
import { Symbols } from "./symbols.js";

const MOST_BARS = 4;

export class Vote {
  #changed = changeDetector();

  constructor() {
    this.title = box("vote-title");
    this.bars = box("bars");
    this.verdict = element("strong");
    this.remarks = element("span");
    this.root = box("vote", this.title, this.bars, element("p", { class: "knn-verdict", role: "status" }, this.verdict, " ", this.remarks));
  }

  draw({ words, scene, pin, theme, k }) {
    this.root.hidden = !pin;
    if (!pin || !this.#changed(pin, k, theme)) return;
    const first = (k - 1) * scene.classes.length;
    const symbols = new Symbols(words.styles, theme, 0, 1.25);
    // With many classes, the leaders; always in the classes' own order, so that bars do not jump about.
    const labels = scene.classes
      .map((_, label) => label)
      .sort((one, other) => (other === pin.winners[k - 1]) - (one === pin.winners[k - 1]) || pin.shares[first + other] - pin.shares[first + one])
      .slice(0, MOST_BARS)
      .sort((one, other) => one - other);
    const rows = labels.flatMap((label) => {
      const share = pin.shares[first + label];
      const bar = element("div", { style: `width: ${100 * share}%; background: ${words.styles[label].colour}` });
      const cells = [
        box("bar-name", icon([symbols.point(label, false)]), scene.classes[label]),
        box("bar", bar),
        box("bar-figure", String(pin.counts[first + label])),
        box("bar-figure", `${Math.round(100 * share)}%`),
      ];
      for (const cell of cells) cell.classList.toggle("knn-winner", label === pin.winners[k - 1]);
      return cells;
    });
    this.bars.replaceChildren(...rows);
    setText(this.title, pin.title);
    setText(this.verdict, pin.verdicts[k - 1]);
    setText(this.remarks, pin.remarks[k - 1]);
  }
}
