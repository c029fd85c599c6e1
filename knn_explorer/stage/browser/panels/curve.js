// The scores against k, with a marker for the current k. A click sets k.

import { createChart } from "../lib/chart.js";
import { box, element, setText, update } from "../lib/dom.js";
import { themed } from "../lib/plots.js";

/** @param {MapView} view */
export const isEmpty = ({ shows }) =>
  !["train_curve", "test_curve", "validation_curve"].some((line) => shows(line));

/** @type {PieceMaker<MapView>} */
export const create = (dispatch) => {
  /** @type {MapView} */
  let shown;
  /** @type {Figure | undefined} */
  let figure;
  const [chart, label] = [createChart(dispatch), element("span")];
  const [{ root }, marker] = [chart, box("k-marker", label)];
  root.classList.add("knn-curve");
  root.prepend(marker); // under the label that hovering shows
  root.addEventListener("click", ({ clientX }) => {
    if (!figure || !shown.shows("k")) return;
    const { low, span, left, width } = axisOf(figure);
    const k = Math.round(10 ** (low + (span * (clientX - root.getBoundingClientRect().left - left)) / width));
    dispatch({ set: { k: Math.max(1, Math.min(shown.scene.kMax, k)) } });
  });
  return {
    root,
    draw(view) {
      shown = view;
      update(root, { ariaLabel: view.words.text.curve });
      root.classList.toggle("knn-outdated", !view.scores);
      figure = view.latestScores && chart.show(view.latestScores.figure, view);
      update(marker, { hidden: !figure });
      if (!figure) return;
      const [{ low, span, left, width }, { t, b }] = [axisOf(figure), figure.layout.margin];
      const share = Math.min(1, (Math.log10(view.k) - low) / span);
      update(marker.style, { translate: `${left + share * width}px`, top: `${t}px`, bottom: `${b}px` });
      update(label, { className: share > 0.6 ? "knn-leftward" : "" });
      setText(label, `k = ${view.k}`);
    },
  };
};

/** Returns the k axis, in powers of ten and in pixels. @param {Figure} figure */
function axisOf({ layout: { xaxis, margin, width } }) {
  return {
    low: xaxis.range[0],
    span: xaxis.range[1] - xaxis.range[0],
    left: margin.l,
    width: width - margin.l - margin.r,
  };
}

/** @type {NonNullable<PanelScript["savedChart"]>} */
export function savedChart({ scores, theme, k, words, reply }, size) {
  if (!scores) return undefined;
  const figure = themed(scores.figure, theme, size, reply.shown);
  const line = { color: theme.ink, width: 1.5, dash: "dash" };
  figure.layout.shapes = [{ type: "line", x0: k, x1: k, yref: "paper", y0: 0, y1: 1, line }];
  figure.layout.annotations.push({
    text: `k = ${k}`,
    x: Math.log10(k),
    yref: "paper",
    y: 0.02,
    xanchor: "left",
    showarrow: false,
  });
  const has = (/** @type {string} */ layer) => figure.data.some((trace) => trace.meta.layers.includes(layer));
  return {
    figure,
    note: [has("validation_curve") && words.text.band, has("best") && words.text.star]
      .filter(Boolean)
      .join(" "),
  };
}
