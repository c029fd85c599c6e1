// Paints marks (see types.d.ts) on a canvas. svg.js writes the very same ones for a saved image.

import { element, penOf } from "../lib/dom.js";

export const CIRCLE = Array.from({ length: 32 }, (_, step) => [
  Math.cos((step * Math.PI) / 16),
  Math.sin((step * Math.PI) / 16),
]);
export const HATCH_GAP = 7;
const MOST_LABELS_KEPT = 500;

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen */

/** Pairs up a list of x, y, x, y, ... @param {number[]} numbers @returns {Position[]} */
export const pairs = (...numbers) =>
  numbers.flatMap((x, index) => (index % 2 ? [] : [[x, numbers[index + 1]]]));

/** @param {Position} corner @param {Position} opposite */
export const rectangle = ([x, y], [farX, farY]) => pairs(x, y, farX, y, farX, farY, x, farY);

/** @param {Mark} mark */
export const fontOf = ({ size = 1 }) => `600 ${Math.round(size)}px sans-serif`;

/** Tells `path` the mark's path. @template {Pick<Path2D, "moveTo" | "lineTo" | "closePath">} Path @param {Mark} mark @param {Path} path */
export function follow({ outline, size = 1, open, loops = [], grid }, path) {
  for (const [index, [x, y]] of outline?.entries() ?? [])
    path[index ? "lineTo" : "moveTo"](x * size, y * size);
  if (outline && !open) path.closePath();
  if (!grid) return path;
  const [[left, bottom], [across, up]] = [grid.origin, grid.step];
  for (const loop of loops) {
    path.moveTo(left + loop[0] * across, bottom + loop[1] * up);
    // Not closePath, whose cost grows with the path so far.
    for (let index = loop.length - 2; index >= 0; index -= 2)
      path.lineTo(left + loop[index] * across, bottom + loop[index + 1] * up);
  }
  return path;
}

/**
 * Sizes the canvas for the screen's pixel density, clears it, and returns its pen in CSS pixels.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas @param {Size} size
 */
export function blank(canvas, { width, height }, density = devicePixelRatio) {
  const [across, down] = [Math.round(width * density), Math.round(height * density)];
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, width, height);
  return pen;
}

/** @param {Pen} pen @param {Mark[]} marks */
export function paint(pen, marks) {
  const density = pen.getTransform().a;
  Object.assign(pen, { lineJoin: "round", lineCap: "round" });
  for (const mark of marks) {
    const [path, stroke] = [follow(mark, new Path2D()), mark.stroke ?? mark.hatch];
    const label = mark.text && labelImage(mark, density);
    pen.save();
    pen.globalAlpha = mark.alpha ?? 1;
    pen.lineWidth = mark.width ?? 1;
    if (mark.fill) pen.fillStyle = mark.fill;
    if (stroke) pen.strokeStyle = stroke;
    if (mark.dash) pen.setLineDash(mark.dash);
    if (mark.image && mark.box) pen.drawImage(mark.image, ...mark.box);
    if (mark.hatch) hatch(pen, path, density);
    for (const [x, y] of mark.at ?? [[0, 0]]) {
      if (label) {
        pen.resetTransform();
        pen.drawImage(label.image, Math.round((x - label.x) * density), Math.round((y - label.y) * density));
        continue;
      }
      pen.setTransform(density, 0, 0, density, x * density, y * density);
      if (mark.fill) pen.fill(path, mark.loops ? "evenodd" : "nonzero");
      if (mark.stroke) pen.stroke(path);
    }
    pen.restore();
  }
}

/** @param {Pen} pen @param {Path2D} path @param {number} density */
function hatch(pen, path, density) {
  const [width, height, stripes] = [pen.canvas.width / density, pen.canvas.height / density, new Path2D()];
  for (let x = -height; x < width; x += HATCH_GAP)
    follow({ outline: pairs(x, height, x + height, 0), open: true }, stripes);
  pen.clip(path, "evenodd");
  pen.stroke(stripes);
}

/** @type {Map<string, { image: OffscreenCanvas, x: number, y: number }>} */
const labels = new Map();

/** Writes a label once, off the page: text on the page's own canvas makes the browser restyle it all. @param {Mark} mark @param {number} density */
function labelImage({ text = "", size = 1, align = "center", fill, stroke, width = 1 }, density) {
  const key = [text, size, align, fill, stroke, width, density].join();
  const known = labels.get(key);
  if (known) return known;
  const [image, font] = [new OffscreenCanvas(1, 1), fontOf({ size })];
  const length = Object.assign(blank(image, { width: 1, height: 1 }), { font }).measureText(text).width;
  const pen = blank(image, { width: length + 2 * size, height: 2 * size }, density);
  Object.assign(pen, {
    font,
    textBaseline: "middle",
    lineJoin: "round",
    lineWidth: width,
    fillStyle: fill,
    strokeStyle: stroke,
  });
  if (stroke) pen.strokeText(text, size, size);
  pen.fillText(text, size, size);
  const label = { image, x: size + length * { left: 0, center: 0.5, right: 1 }[align], y: size };
  if (labels.size > MOST_LABELS_KEPT) labels.clear();
  labels.set(key, label);
  return label;
}

/**
 * Returns an image with one pixel for each byte. `colourOf` gives a byte's red, green, blue and alpha.
 * @param {Uint8Array} cells row by row, from the bottom @param {number} columns @param {(cell: number) => number[]} colourOf
 */
export function raster(cells, columns, colourOf) {
  const rows = cells.length / columns;
  const colours = new Uint32Array(
    Uint8Array.from(Array.from({ length: 256 }, (_, cell) => colourOf(cell)).flat()).buffer,
  );
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++)
      pixels[(rows - 1 - row) * columns + column] = colours[cells[row * columns + column]];
  const canvas = element("canvas", { width: columns, height: rows });
  penOf(canvas).putImageData(image, 0, 0);
  return canvas;
}
