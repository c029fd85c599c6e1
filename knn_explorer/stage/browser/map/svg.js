// Writes marks as SVG.

import { element } from "../lib/dom.js";
import { follow, fontOf, HATCH_GAP } from "./marks.js";

const ANCHORS = { left: "start", center: "middle", right: "end" };

/** @param {string} text */
export const escaped = (text) => text.replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Replaces the characters that XML allows in no form. @param {string} svg */
export const wellFormed = (svg) => svg.replace(/[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, " ");

/** @param {Mark} mark */
function pathOf(mark) {
  let [text, last] = ["", [0, 0]];
  /** @param {string} command @param {number} x @param {number} y */
  const add = (command, x, y) => {
    [text, last] = [`${text}${command}${x.toFixed(2)} ${y.toFixed(2)}`, [x, y]];
  };
  /** @type {Pick<Path2D, "moveTo" | "lineTo" | "closePath">} */
  const path = {
    moveTo: (x, y) => add("M", x, y),
    // A fine map has a corner in every pixel, far more than its path needs.
    lineTo: (x, y) => Math.hypot(x - last[0], y - last[1]) > 0.25 && add("L", x, y),
    closePath: () => (text += "Z"),
  };
  follow(mark, path);
  return text;
}

/** @param {Mark} mark */
function shapeOf(mark) {
  if (mark.image && mark.box) {
    const [x, y, width, height] = mark.box;
    return `<image x="${x}" y="${y}" width="${width}" height="${height}" preserveAspectRatio="none" xlink:href="${mark.image.toDataURL()}"/>`;
  }
  if (mark.text) {
    const look = `style="font: ${fontOf(mark)}" text-anchor="${ANCHORS[mark.align ?? "center"]}" dy="0.35em"`;
    return `<text ${look} paint-order="stroke">${escaped(mark.text)}</text>`;
  }
  const path = `d="${pathOf(mark)}"${mark.loops ? ' fill-rule="evenodd"' : ""}`;
  if (!mark.hatch) return `<path ${path}/>`;
  const tile = `width="${HATCH_GAP / Math.SQRT2}" height="9" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"`;
  return `<pattern id="tie" ${tile}><path d="M1 0V9" stroke="${mark.hatch}"/></pattern><path ${path} fill="url(#tie)"/>`;
}

/** @param {Mark[]} marks */
export function asSvg(marks) {
  const groups = marks.map((mark) => {
    const shape = shapeOf(mark);
    const copies = mark.at?.map(([x, y]) =>
      shape.replace(" ", ` transform="translate(${x.toFixed(2)} ${y.toFixed(2)})" `),
    );
    const pen = `stroke="${mark.stroke ?? "none"}" stroke-width="${mark.width ?? 1}" stroke-dasharray="${mark.dash ?? "none"}"`;
    return `<g fill="${mark.fill ?? "none"}" ${pen} opacity="${mark.alpha ?? 1}" stroke-linejoin="round" stroke-linecap="round">${copies?.join("") ?? shape}</g>`;
  });
  return groups.join("");
}

/** Returns some marks as a small inline image; by default, those around the origin. @param {Mark[]} marks */
export function icon(marks, className = "knn-icon", viewBox = "-10 -10 20 20") {
  const innerHTML = `<svg viewBox="${viewBox}" aria-hidden="true">${asSvg(marks)}</svg>`;
  return Object.assign(element("span", { class: className }), { innerHTML });
}
