// Saves the map or the curve for slides: Plotly's own SVG, with the stage's marks laid over it.

import { element } from "./dom.js";
import { legendEntries } from "./legend.js";
import { asSvg, blank } from "./marks.js";
import { Plotly, themed } from "./plots.js";

const PNG_DENSITY = 3;
const CURVE_SIZE = { width: 720, height: 420 };

const escaped = (text) => element("div", {}, text).innerHTML.replaceAll("&nbsp;", " ");

async function plotlySvg(figure) {
  const { width, height } = figure.layout;
  const address = await Plotly.toImage(figure, { format: "svg", width, height });
  return decodeURIComponent(address.slice(address.indexOf(",") + 1));
}

async function mapPicture({ map, view }) {
  const { theme } = view;
  const figure = map.axesFigure(view);
  const cells = element("canvas");
  const context = blank(cells, map.width, map.height, PNG_DENSITY);
  map.drawCells(context, view.frame);
  const plot = `<svg x="${map.margin.l}" y="${map.margin.t}" width="${map.width}" height="${map.height}">
    <image width="${map.width}" height="${map.height}" xlink:href="${cells.toDataURL()}"/>${asSvg([...map.pointMarks(), ...map.answerMarks(view)])}</svg>`;
  context.font = `13px sans-serif`;
  let [x, y] = [map.margin.l, figure.layout.height + 12];
  const legend = [[`k = ${view.k}`, []], ...legendEntries(view)].map(([name, marks]) => {
    const indent = marks.length ? 22 : 0;
    const width = indent + context.measureText(name).width + 14;
    if (x + width > figure.layout.width) [x, y] = [map.margin.l, y + 22];
    const entry = `<g transform="translate(${x + 9} ${y})">${asSvg(marks)}<text x="${indent - 9}" y="4.5" font-size="13" font-family="sans-serif" fill="${theme.ink}">${escaped(name)}</text></g>`;
    x += width;
    return entry;
  });
  return {
    width: figure.layout.width,
    height: y + 18,
    body: (await plotlySvg(figure)) + plot + legend.join(""),
  };
}

async function curvePicture({ view }) {
  const figure = themed(view.anyScores.figure, view.theme, CURVE_SIZE);
  // A slide has no tiles beside it to say what the star and the band are.
  for (const trace of figure.data) trace.showlegend = Boolean(trace.name);
  const line = { color: view.theme.ink, width: 1.5, dash: "dash" };
  figure.data.push({
    type: "scatter",
    mode: "lines",
    x: [view.k, view.k],
    y: [0, 1.1],
    name: `k = ${view.k}`,
    line,
  });
  return { ...CURVE_SIZE, body: await plotlySvg(figure) };
}

async function asPng(svg, width, height) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = element("canvas");
  blank(canvas, width, height, PNG_DENSITY).drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export async function savePicture(stage, subject, format) {
  const { view } = stage;
  if (subject === "curve" && !view.scores) return;
  const { width, height, body } = await (subject === "map" ? mapPicture : curvePicture)(stage);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
    <rect width="100%" height="100%" fill="${view.theme.paper}"/>${body}</svg>`;
  const file =
    format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : await asPng(svg, width, height);
  const link = element("a", {
    href: URL.createObjectURL(file),
    download: `knn-${subject}-k${view.k}.${format}`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}
