// The pinned point's vote: bars and a sentence.

import { box, changeDetector, element, setText, update } from "./dom.js";
import { icon } from "./marks.js";
import { Symbols } from "./symbols.js";

const MOST_BARS = 4;

export class Vote {
  #changed = changeDetector();

  constructor(stage) {
    this.next = element("button", { type: "button", onclick: () => stage.edit({ mistake: 1 }) });
    update(this, { title: box("vote-title") });
    this.pictures = box("strip");
    this.bars = box("bars");
    this.verdict = element("strong");
    this.remarks = element("span");
    this.root = box("vote", box("vote-head", this.title, this.next), this.pictures, this.bars, element("p", { class: "knn-verdict", role: "status" }, this.verdict, " ", this.remarks));
  }

  draw({ words, scene, pin, theme, k, reply }) {
    update(this.next, { hidden: !reply.shown.includes("tabs") });
    setText(this.next, words.text.next_mistake);
    update(this.root, { hidden: !pin });
    if (!pin || !this.#changed(pin, k, theme)) return;
    const first = (k - 1) * scene.classes.length;
    const symbols = new Symbols(words.styles, theme, 0, 1.25);
    // A few classes keep their order, so that bars do not jump about. Of many, the leaders show.
    const isMany = scene.classes.length > MOST_BARS;
    const labels = scene.classes
      .map((_, label) => label)
      .sort((one, other) => (other === pin.winners[k - 1]) - (one === pin.winners[k - 1]) || pin.shares[first + other] - pin.shares[first + one])
      .slice(0, isMany ? MOST_BARS - 1 : MOST_BARS)
      .sort((one, other) => (isMany ? 0 : one - other));
    const rows = labels.flatMap((label) => {
      const share = pin.shares[first + label];
      const bar = element("div", { style: `width: ${100 * share}%; background: ${words.styles[label].colour}` });
      const cells = [
        box("bar-name", icon([symbols.point(label, false)]), scene.classes[label]),
        box("bar", bar),
        box("bar-figure", String(pin.counts[first + label])),
        box("bar-figure", `${Math.round(100 * share)}%`),
      ];
      if (!share && isMany) for (const cell of cells) cell.style.visibility = "hidden";
      for (const cell of cells) cell.classList.toggle("knn-winner", label === pin.winners[k - 1]);
      return cells;
    });
    this.bars.replaceChildren(...rows);
    const picture = (src, alt, colour) => element("img", { src, alt, style: `border-color: ${colour}` });
    const [own, ...others] = pin.pictures.slice(0, k + 1);
    const neighbours = others.map((src, rank) => picture(src, scene.classes[pin.labels[rank]], words.styles[pin.labels[rank]].colour));
    this.pictures.replaceChildren(...(own ? [picture(own, pin.title, theme.ink), "→"] : []), ...neighbours);
    setText(this.title, pin.title);
    setText(this.verdict, pin.verdicts[k - 1]);
    setText(this.remarks, pin.remarks[k - 1]);
  }
}
