// Saves the maps or the panel's chart for slides: Plotly's own SVG, the stage's marks over it, and a caption.

import { element, saveFile } from "../lib/dom.js";
import { Plotly, textWidth } from "../lib/plots.js";
import { datasetsOf } from "../model/view.js";
import { Viewport } from "../model/viewport.js";
import { captionOf, legendEntries } from "./legend.js";
import { axesFigure, summaryOf, titleOf } from "./map.js";
import { blank } from "./marks.js";
import { pinMarks } from "./pin.js";
import { gridMarks, pointMarks } from "./points.js";
import { regionMarks } from "./regions.js";
import { asSvg, escaped, wellFormed } from "./svg.js";

// One size whatever the screen, so that type is always in proportion.
const MAP_WIDTH = 700;
const CHART_SIZE = { width: 780, height: 460 };
const TYPE = { rem: 20, font: "sans-serif" };
const [TEXT_SIZE, LINE, EDGE] = [18, 26, 16];
const PNG_DENSITY = 3;

/** @param {MapView} view */
const nameOf = (view) => datasetsOf(view)[view.settings.data]?.[0] ?? view.words.text.title;

/** @param {Figure} figure */
async function plotlySvg(figure) {
  const { width, height } = figure.layout;
  const address = await Plotly.toImage(figure, { format: "svg", width, height });
  return decodeURIComponent(address.slice(address.indexOf(",") + 1));
}

// A column of things, each below the last.
class Sheet {
  body = "";
  height = EDGE / 2;

  /** @param {number} width @param {string} ink */
  constructor(width, ink) {
    this.width = width;
    this.ink = ink;
  }

  /** @param {string} svg @param {number} height */
  add(svg, height, x = 0) {
    this.body += `<g transform="translate(${x} ${this.height})">${svg}</g>`;
    this.height += height;
  }

  /** Lays out words, or legend entries, on as many lines as they need. @param {import("./legend.js").LegendEntry[]} items */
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

  /** @param {string} text */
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

/** @param {MapView} view @param {boolean} isAlone */
async function oneMap(view, isAlone) {
  const [figure, { viewport }] = [axesFigure(view), view];
  const { margin, width, height } = figure.layout;
  const marks = [...regionMarks(view), ...gridMarks(view), ...pointMarks(view), ...pinMarks(view)];
  const plot = `<svg x="${margin.l}" y="${margin.t}" width="${viewport.width}" height="${viewport.height}">${asSvg(marks)}</svg>`;
  const sheet = new Sheet(width + EDGE / 2, view.theme.ink);
  sheet.write(`${nameOf(view)}: ${titleOf(view)}`, "bold");
  sheet.add((await plotlySvg(figure)) + plot, height);
  for (const line of summaryOf(view)) sheet.write(line);
  if (!isAlone) sheet.write(`${view.map.described} ${captionOf(view)}`);
  return sheet;
}

/** @param {MapView} main @param {MapView[]} views */
async function mapsSheet(main, views) {
  const maps = await Promise.all(views.map((view) => oneMap(view, views.length === 1)));
  const sheet = new Sheet(maps.length * maps[0].width, main.theme.ink);
  for (const [index, map] of maps.entries()) sheet.add(map.body, 0, index * map.width);
  sheet.height += Math.max(...maps.map((map) => map.height));
  sheet.flow(legendEntries(main, views).filter(({ isUnused }) => !isUnused));
  if (views.length === 1) sheet.write(`${main.map.described} ${captionOf(main)}`);
  return sheet;
}

/** @param {MapView} view */
async function chartSheet(view) {
  const chart = view.panel?.script.savedChart?.(view, CHART_SIZE);
  if (!chart) return undefined;
  const sheet = new Sheet(CHART_SIZE.width, view.theme.ink);
  sheet.write(nameOf(view), "bold");
  sheet.add(await plotlySvg(chart.figure), CHART_SIZE.height);
  sheet.write(`${view.map.described} ${chart.note}`);
  return sheet;
}

/** @param {string} svg @param {Size} size @returns {Promise<Blob | null>} */
async function asPng(svg, size) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = element("canvas");
  blank(canvas, size, PNG_DENSITY).drawImage(image, 0, 0, size.width, size.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {View} view @param {string} name such as "map.svg" */
export async function saveImage({ maps, theme, words }, name) {
  const [subject, format] = name.split(".");
  const size = { width: MAP_WIDTH, height: MAP_WIDTH / words.aspect };
  const views = maps.map((view) => ({
    ...view,
    theme: { ...theme, ...TYPE },
    viewport: new Viewport(view.viewport.bounds, size),
  }));
  const main = views.find(({ map }) => !map.number);
  const sheet = main && (await (subject === "map" ? mapsSheet(main, views) : chartSheet(main)));
  if (!sheet) return;
  const [width, height] = [sheet.width, Math.ceil(sheet.height + EDGE / 2)];
  const svg =
    wellFormed(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
    <rect width="100%" height="100%" fill="${theme.paper}"/>${sheet.body}</svg>`);
  const file =
    format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : await asPng(svg, { width, height });
  if (file) saveFile(file, `knn-${subject}-k${main.k}.${format}`);
}
