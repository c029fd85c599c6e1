// A study in the curve's place: whatever charts, text and code Python sends.

import { Chart } from "./chart.js";
import { box, changeDetector, element, update } from "./lib/dom.js";
import { Progress } from "./progress.js";

export class Exhibit {
  #changed = changeDetector();
  #charts = [];

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.blocks = box("exhibit-blocks");
    this.progress = new Progress();
    this.root = box("exhibit", this.blocks, this.progress.root);
  }

  /** @param {View} view */
  draw(view) {
    const { store } = this.stage;
    const isCurrent = Boolean(store.current("panel"));
    update(this.root, { hidden: !("panel" in store.keys && !view.reply.panel.explainsPin) });
    if (this.root.hidden) return;
    this.root.classList.toggle("knn-outdated", !isCurrent);
    this.progress.show(view.words.text.working, view.reply.progress.panel);
    /** @type {Block[]} */
    const blocks = store.latest("panel")?.blocks ?? [];
    const charted = blocks.filter((block) => block.chart);
    while (this.#charts.length < charted.length) this.#charts.push(new Chart(this.stage));
    if (this.#changed(store.latest("panel"))) {
      const nodeOf = (block) => {
        if (block.chart) return this.#charts[charted.indexOf(block)].root;
        return block.code ? element("pre", { tabindex: 0 }, block.code) : element("p", {}, block.text);
      };
      this.blocks.replaceChildren(...blocks.map(nodeOf));
    }
    for (const [index, { chart }] of charted.entries()) {
      update(this.#charts[index].root, { ariaLabel: chart.layout.xaxis.title.text });
      this.#charts[index].draw(chart, view);
    }
  }
}
