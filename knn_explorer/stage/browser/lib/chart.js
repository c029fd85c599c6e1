// A Plotly figure that fills its box.

import { changeDetector, element } from "./dom.js";
import { Plotly, plotLater, themed } from "./plots.js";

/** @param {Dispatch} dispatch */
export function createChart(dispatch) {
  const plot = element("div", { "aria-hidden": true });
  const root = element("div", { class: "knn-chart", role: "img" }, plot);
  const changed = changeDetector();
  let size = { width: 0, height: 0 };
  /** @type {Figure | undefined} */
  let drawn;
  new ResizeObserver(([{ contentRect }]) => {
    size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    dispatch({});
  }).observe(root);

  /** Returns the figure as it is drawn, once Plotly has come. @param {Figure} figure @param {Basics} view */
  function show(figure, { theme, reply }) {
    if (!Plotly || !size.width || !changed(figure, theme, size.width, size.height, String(reply.shown)))
      return drawn;
    drawn = themed(figure, theme, size, reply.shown);
    const { xaxis, margin } = drawn.layout;
    // Every other tick, where they would touch.
    if (xaxis.tickvals?.length * 2.1 * theme.rem > size.width - margin.l - margin.r)
      xaxis.tickvals = [...xaxis.tickvals].filter((_, index) => index % 2 === 0);
    plotLater(plot, { ...drawn, config: { displayModeBar: false, doubleClick: false, showTips: false } });
    return drawn;
  }
  return { root, show };
}
