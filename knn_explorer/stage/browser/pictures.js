// Saves the maps or the curve for slides: Plotly's own SVG, the stage's marks over it, and a caption.

import { datasetsOf } from "./front_door.js";
import { captionOf, legendEntries } from "./legend.js";
import { element } from "./lib/dom.js";
import { axesFigure, summaryOf, titleOf } from "./map.js";
import { gridMarks, pinMarks, pointMarks } from "./map_marks.js";
import { asSvg, blank, escaped } from "./marks.js";
import { Plotly, textWidth, themed } from "./plots.js";
import { regionMarks } from "./regions.js";
import { treeMarks } from "./tree.js";
import { Viewport } from "./viewport.js";

// One size whatever the screen, so that type is always in proportion.
const MAP_WIDTH = 700;
const CURVE_SIZE = { width: 780, height: 460 };
const TYPE = { rem: 20, font: "sans-serif" };
const [TEXT_SIZE, LINE, EDGE] = [18, 26, 16];
const PNG_DENSITY = 3;

/** @param {View} view */
const nameOf = (view) => datasetsOf(view)[view.settings.data]?.[0] ?? view.words.text.title;

async function plotlySvg(figure) {
  const { width, height } = figure.layout;
  const address = await Plotly.toImage(figure, { format: "svg", width, height });
  return decodeURIComponent(address.slice(address.indexOf(",") + 1));
}

// A column of things, each below the last.
class Sheet {
  body = "";
  height = EDGE / 2;

  constructor(width, ink) {
    this.width = width;
    this.ink = ink;
  }

  add(svg, height, x = 0) {
    this.body += `<g transform="translate(${x} ${this.height})">${svg}</g>`;
    this.height += height;
  }

  /** Words, or legend entries, on as many lines as they need. @param {{ name: string, marks?: Mark[] }[]} items */
  flow(items, weight = "normal") {
    const font = `${weight} ${TEXT_SIZE}px ${TYPE.font}`;
    let x = EDGE;
    for (const { name, marks } of items) {
      const indent = marks ? 26 : 0;
      const width = indent + textWidth(name, font) + (items.length > 1 ? 18 : 0);
      if (x > EDGE && x + width > this.width - EDGE) [x, this.height] = [EDGE, this.height + LINE];
      const sign = marks ? `<g transform="translate(11 ${LINE / 2}) scale(1.2)">${asSvg(marks)}</g>` : "";
      this.add(
        `${sign}<text x="${indent}" y="${0.75 * LINE}" style="font: ${font}" fill="${this.ink}">${escaped(name)}</text>`,
        0,
        x,
      );
      x += width;
    }
    if (items.length) this.height += LINE;
  }

  write(text, weight = "normal") {
    const lines = [""];
    for (const { segment } of new Intl.Segmenter([], { granularity: "word" }).segment(text)) {
      const isFull =
        /^[\p{L}\p{N}]/u.test(segment) &&
        textWidth(lines.at(-1) + segment, `${weight} ${TEXT_SIZE}px ${TYPE.font}`) > this.width - 3 * EDGE;
      if (isFull) lines.push("");
      lines[lines.length - 1] += segment;
    }
    for (const name of lines.filter(Boolean)) this.flow([{ name }], weight);
  }
}

/** @param {View} view */
async function oneMap(view) {
  const viewport = new Viewport(view.bounds, MAP_WIDTH, MAP_WIDTH / view.words.aspect);
  const figure = axesFigure(view, viewport);
  const { margin, width, height } = figure.layout;
  const marks = [regionMarks, gridMarks, pointMarks, treeMarks, pinMarks].flatMap((layer) =>
    layer(view, viewport),
  );
  const plot = `<svg x="${margin.l}" y="${margin.t}" width="${viewport.width}" height="${viewport.height}">${asSvg(marks)}</svg>`;
  const sheet = new Sheet(width + EDGE / 2, view.theme.ink);
  sheet.write(`${nameOf(view)}: ${titleOf(view)}`, "bold");
  sheet.add((await plotlySvg(figure)) + plot, height);
  for (const line of summaryOf(view)) sheet.write(line);
  return sheet;
}

/** @param {View[]} views */
async function mapsPicture(views) {
  const maps = await Promise.all(views.map(oneMap));
  const sheet = new Sheet(maps.length * maps[0].width, views[0].theme.ink);
  for (const [index, map] of maps.entries()) sheet.add(map.body, 0, index * map.width);
  sheet.height += Math.max(...maps.map((map) => map.height));
  sheet.flow(legendEntries(views).filter((entry) => entry.isUsed));
  sheet.write(`${views[0].reply.described} ${captionOf(views[0])}`);
  return sheet;
}

/** @param {View} view */
async function curvePicture(view) {
  const { theme, k, words, reply } = view;
  const figure = themed(view.scores.figure, theme, CURVE_SIZE, reply.shown);
  figure.layout.shapes = [
    {
      type: "line",
      x0: k,
      x1: k,
      yref: "paper",
      y0: 0,
      y1: 1,
      line: { color: theme.ink, width: 1.5, dash: "dash" },
    },
  ];
  figure.layout.annotations.push({
    text: `k = ${k}`,
    x: Math.log10(k),
    yref: "paper",
    y: 0.02,
    xanchor: "left",
    showarrow: false,
  });
  const sheet = new Sheet(CURVE_SIZE.width, theme.ink);
  sheet.write(nameOf(view), "bold");
  sheet.add(await plotlySvg(figure), CURVE_SIZE.height);
  const has = (layer) => figure.data.some((trace) => trace.meta.layers.includes(layer));
  const notes = [reply.described, has("validation_curve") && words.text.band, has("best") && words.text.star];
  sheet.write(notes.filter(Boolean).join(" "));
  return sheet;
}

async function asPng(svg, width, height) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = element("canvas");
  blank(canvas, width, height, PNG_DENSITY).drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export function saveFile(file, name) {
  const link = element("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}

/** @param {View[]} onScreen from left to right */
export async function savePicture(onScreen, subject, format) {
  const views = onScreen.map((view) => ({ ...view, theme: { ...view.theme, ...TYPE }, litRow: null }));
  const main = views.find((view) => !view.map.number);
  if (subject === "curve" && !main.scores) return;
  const sheet = await (subject === "map" ? mapsPicture(views) : curvePicture(main));
  const [width, height] = [sheet.width, Math.ceil(sheet.height + EDGE / 2)];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
    <rect width="100%" height="100%" fill="${main.theme.paper}"/>${sheet.body}</svg>`;
  saveFile(
    format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : await asPng(svg, width, height),
    `knn-${subject}-k${main.k}.${format}`,
  );
}
