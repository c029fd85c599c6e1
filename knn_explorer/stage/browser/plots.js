// Plotly, loaded once from the installed Python package, and its figures in the page's theme.

import { element } from "./lib/dom.js";

export let Plotly;
let isLoading = false;

const USUAL_MARGIN = { l: 56, r: 8, t: 8, b: 44 };
const WIDEST_LABEL_REM = 5;

/** @param {() => Promise<string>} findAddress */
export function loadPlotly(findAddress, whenLoaded) {
  if (isLoading) return;
  isLoading = true;
  const onload = () => {
    Plotly = Reflect.get(window, "Plotly");
    whenLoaded();
  };
  const onerror = () => {
    isLoading = false;
  };
  const load = () =>
    findAddress().then((src) => document.head.append(element("script", { src, onload, onerror })), onerror);
  requestAnimationFrame(() => setTimeout(load));
}

export function textWidth(text, font) {
  return Object.assign(element("canvas").getContext("2d"), { font }).measureText(text).width;
}

/** @param {Figure} figure @param {Theme} theme @returns {Record<string, number>} */
export function marginOf(figure, theme) {
  const sides = Object.entries(figure?.layout.margin ?? USUAL_MARGIN);
  return Object.fromEntries(sides.map(([side, size]) => [side, Math.round((size * theme.rem) / 16)]));
}

/**
 * @param {Figure} figure @param {Theme} theme
 * @param {{ width: number, height: number }} size
 * @param {string[]} shown the layers
 * @returns {Figure}
 */
export function themed(figure, theme, size, shown = []) {
  const { data: every, layout } = structuredClone(figure);
  const data = every.filter((trace) => (trace.meta?.layers ?? []).every((layer) => shown.includes(layer)));
  for (const trace of data) if (trace.line) trace.line.color ??= theme.ink;
  const font = { color: theme.ink, family: theme.font, size: theme.rem * 0.88 };
  for (const axis of [layout.xaxis, layout.yaxis]) axis.title.font = { size: theme.rem * 0.92 };
  Object.assign(layout, { font, margin: marginOf(figure, theme), ...size });
  nameLines(
    data.filter((trace) => trace.meta?.label),
    layout,
    theme,
  );
  return { data, layout, config: { staticPlot: true, showSendToCloud: false } };
}

// Each name stands to the right of the plot, as level with its line's end as the others allow.
function nameLines(traces, layout, theme) {
  if (!traces.length) return;
  const { margin, font } = layout;
  const widthOf = (text) => textWidth(text, `bold ${font.size}px ${font.family}`);
  const height = layout.height - margin.t - margin.b;
  layout.yaxis.range ??= [0, 1.05 * Math.max(...traces.flatMap((trace) => trace.y))];
  const [bottom, top] = layout.yaxis.range;
  const names = traces
    .map(({ meta: { label }, y, line }) => {
      const lines = widthOf(label) > WIDEST_LABEL_REM * theme.rem ? label.split(/(?<=-)| /) : [label];
      const end = y.findLast((value) => value !== null) ?? bottom;
      return {
        lines,
        colour: line.color,
        half: 0.65 * font.size * lines.length,
        y: (height * (end - bottom)) / (top - bottom),
      };
    })
    .sort((one, other) => one.y - other.y);
  let floor = 0;
  for (const name of names) {
    name.y = Math.max(name.y, floor + name.half);
    floor = name.y + name.half;
  }
  let ceiling = height;
  for (const name of names.toReversed()) {
    name.y = Math.min(name.y, ceiling - name.half);
    ceiling = name.y - name.half;
  }
  const added = Math.ceil(Math.max(...names.flatMap((name) => name.lines.map(widthOf))));
  margin.r += added;
  for (const note of layout.annotations ?? [])
    if (note.xref === "paper" && note.x === 1)
      note.xshift = Math.max(0, Math.min(added, 15 * theme.rem - (layout.width - margin.l - margin.r)));
  const place = {
    xref: "paper",
    yref: "paper",
    x: 1,
    xanchor: "left",
    yanchor: "middle",
    align: "left",
    showarrow: false,
  };
  const labels = names.map(({ lines, colour, y }) => ({
    ...place,
    y: y / height,
    text: `<b>${lines.join("<br>")}</b>`,
    font: { color: colour },
  }));
  layout.annotations = [...(layout.annotations ?? []), ...labels];
}
