// A Plotly figure that fills its box.

import { changeDetector, element } from "./lib/dom.js";
import { Plotly, themed } from "./plots.js";

export class Chart {
  #changed = changeDetector();
  #size = { width: 0, height: 0 };
  /** @type {Figure} */
  figure = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.plot = element("div", { "aria-hidden": true });
    this.root = element("div", { class: "knn-chart", role: "img" }, this.plot);
    new ResizeObserver(
      ([
        {
          contentRect: { width, height },
        },
      ]) => {
        this.#size = { width: Math.floor(width), height: Math.floor(height) };
        stage.redraw();
      },
    ).observe(this.root);
  }

  /** @param {Figure} figure @param {Controls} view */
  draw(figure, { theme, reply }) {
    const { width, height } = this.#size;
    if (!Plotly || !width || !this.#changed(figure, theme, width, height, String(reply.shown))) return;
    const next = themed(figure, theme, this.#size, reply.shown);
    const { xaxis, margin } = next.layout;
    // Every other tick, where they would touch.
    if (xaxis.tickvals?.length * 2.1 * theme.rem > width - margin.l - margin.r)
      xaxis.tickvals = xaxis.tickvals.filter((_, index) => index % 2 === 0);
    this.figure = next;
    // Plotly takes a frame or more, so the map is painted first.
    requestAnimationFrame(() => setTimeout(() => next === this.figure && Plotly.react(this.plot, next)));
  }
}
