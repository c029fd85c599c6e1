// Draws any panel that has no script of its own: whatever charts, text and code Python sends.

import { createChart } from "../lib/chart.js";
import { box, changeDetector, element, update } from "../lib/dom.js";

/** @typedef {{ blocks: { chart?: Figure, text?: string, code?: string }[] }} Blocks */

/** @type {PieceMaker<MapView<Blocks>>} */
export const create = (dispatch) => {
  const [root, changed] = [box("blocks-panel"), changeDetector()];
  /** By the index of their block. @type {ReturnType<typeof createChart>[]} */
  const charts = [];
  return {
    root,
    draw(view) {
      const blocks = view.panel?.latest?.blocks ?? [];
      root.classList.toggle("knn-outdated", !view.panel?.part);
      for (const [index, { chart }] of blocks.entries()) {
        if (!chart) continue;
        charts[index] ??= createChart(dispatch);
        update(charts[index].root, { ariaLabel: chart.layout.xaxis.title.text });
        charts[index].show(chart, view);
      }
      if (!changed(view.panel?.latest)) return;
      const nodes = blocks.map(({ chart, code, text = "" }, index) =>
        chart ? charts[index].root : code ? element("pre", { tabindex: 0 }, code) : element("p", {}, text),
      );
      root.replaceChildren(...nodes);
    },
  };
};
