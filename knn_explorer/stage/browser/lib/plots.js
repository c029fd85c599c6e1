// Plotly, loaded once from the installed Python package, and its figures in the page's theme.

import { marginOf } from "../model/viewport.js";
import { GREY } from "./colours.js";
import { afterPaint, element, penOf } from "./dom.js";

/** @type {{ react(node: Element, figure: Figure): void, toImage(figure: Figure, options: object): Promise<string> }} */
export let Plotly;
let isLoading = false;
/** @type {WeakMap<Element, Figure>} */
const due = new WeakMap();

const WIDEST_LABEL_REM = 5;

/** @param {() => Promise<string>} findAddress @param {() => void} whenLoaded */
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
  afterPaint(() =>
    findAddress().then((src) => document.head.append(element("script", { src, onload, onerror })), onerror),
  );
}

/** Plotly takes a frame or more, so the map is painted first. @param {Element} node @param {Figure} figure */
export function plotLater(node, figure) {
  due.set(node, figure);
  afterPaint(() => due.get(node) === figure && Plotly.react(node, figure));
}

/** @param {string} text @param {string} font */
export const textWidth = (text, font) =>
  Object.assign(penOf(element("canvas")), { font }).measureText(text).width;

/**
 * Returns a copy in the theme's colours and type, without the traces of hidden layers.
 * @param {Figure} figure @param {Theme} theme @param {Size} size @param {string[]} shown @returns {Figure}
 */
export function themed(figure, theme, { width, height }, shown = []) {
  const { data: every, layout } = structuredClone(figure);
  const data = every.filter((trace) => (trace.meta?.layers ?? []).every((layer) => shown.includes(layer)));
  for (const trace of data) if (trace.line) trace.line.color ??= theme.ink;
  const font = { color: theme.ink, family: theme.font, size: theme.rem * 0.88 };
  for (const axis of [layout.xaxis, layout.yaxis]) axis.title.font = { size: theme.rem * 0.92 };
  const hoverlabel = { bgcolor: theme.paper, bordercolor: GREY, font };
  Object.assign(layout, {
    font,
    hoverlabel,
    dragmode: false,
    margin: marginOf(figure, theme),
    width,
    height,
  });
  nameLines(data, layout, theme);
  return { data, layout, config: { staticPlot: true } };
}

/**
 * Puts each line's name to the right of the plot, as level with the line's end as the others allow.
 * @param {Trace[]} data @param {Figure["layout"]} layout @param {Theme} theme
 */
function nameLines(data, layout, theme) {
  const traces = data.filter((trace) => trace.meta?.label);
  if (!traces.length) return;
  const { margin, font } = layout;
  const widthOf = (/** @type {string} */ text) => textWidth(text, `bold ${font.size}px ${font.family}`);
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
  const beside = {
    xref: "paper",
    yref: "paper",
    x: 1,
    xanchor: "left",
    yanchor: "middle",
    align: "left",
    showarrow: false,
  };
  const labels = names.map(({ lines, colour, y }) => ({
    ...beside,
    y: y / height,
    text: `<b>${lines.join("<br>")}</b>`,
    font: { color: colour },
  }));
  layout.annotations = [...(layout.annotations ?? []), ...labels];
}
