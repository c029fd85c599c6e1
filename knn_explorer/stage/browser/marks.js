// Draws marks (see `Mark` in types.d.ts). The screen and a saved picture draw the very same ones.

import { element } from "./lib/dom.js";

export const CIRCLE = Array.from({ length: 32 }, (_, step) => [
  Math.cos((step * Math.PI) / 16),
  Math.sin((step * Math.PI) / 16),
]);
const HATCH_GAP = 7;
const ANCHORS = { left: "start", center: "middle", right: "end" };

export const escaped = (text) => text.replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {Mark} mark */
const fontOf = ({ size }) => `600 ${Math.round(size)}px sans-serif`;

/** Tells `pen` the mark's path. @param {Mark} mark */
function follow({ outline, size = 1, open, loops, grid }, pen) {
  if (outline) {
    for (const [index, [x, y]] of outline.entries()) pen[index ? "lineTo" : "moveTo"](x * size, y * size);
    if (!open) pen.closePath();
  }
  for (const loop of loops ?? []) {
    const [[left, bottom], [across, up]] = [grid.origin, grid.step];
    pen.moveTo(left + loop[0] * across, bottom + loop[1] * up);
    // Not closePath, whose cost grows with the path so far.
    for (let index = loop.length - 2; index >= 0; index -= 2)
      pen.lineTo(left + loop[index] * across, bottom + loop[index + 1] * up);
  }
  return pen;
}

function stripes(width, height, pen) {
  for (let x = -height; x < width; x += HATCH_GAP) {
    pen.moveTo(x, height);
    pen.lineTo(x + height, 0);
  }
  return pen;
}

// Sizes the canvas for the screen's pixel density, clears it, and returns its context in CSS pixels.
export function blank(canvas, width, height, density = devicePixelRatio) {
  const [across, down] = [Math.round(width * density), Math.round(height * density)];
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d");
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/** @param {CanvasRenderingContext2D} context @param {Mark[]} marks */
export function paint(context, marks) {
  const density = context.getTransform().a;
  for (const mark of marks) {
    const path = follow(mark, new Path2D());
    // Setting a font makes the browser restyle the page, so it is kept from one frame to the next.
    if (mark.text && context.font !== fontOf(mark)) context.font = fontOf(mark);
    context.save();
    Object.assign(context, {
      globalAlpha: mark.alpha ?? 1,
      lineWidth: mark.width ?? 1,
      lineJoin: "round",
      lineCap: "round",
    });
    Object.assign(context, { fillStyle: mark.fill, strokeStyle: mark.stroke ?? mark.hatch });
    if (mark.text)
      Object.assign(context, {
        textAlign: mark.align ?? "center",
        textBaseline: "middle",
      });
    if (mark.dash) context.setLineDash(mark.dash);
    if (mark.image) context.drawImage(mark.image, mark.box[0], mark.box[1], mark.box[2], mark.box[3]);
    if (mark.hatch) {
      context.clip(path, "evenodd");
      context.stroke(stripes(context.canvas.width / density, context.canvas.height / density, new Path2D()));
    }
    for (const [x, y] of mark.at ?? [[0, 0]]) {
      context.setTransform(density, 0, 0, density, x * density, y * density);
      if (mark.text) for (const write of ["strokeText", "fillText"]) context[write](mark.text, 0, 0);
      if (!mark.text && mark.fill) context.fill(path, mark.loops ? "evenodd" : "nonzero");
      if (!mark.text && mark.stroke) context.stroke(path);
    }
    context.restore();
  }
}

class SvgPath {
  text = "";
  #last = [0, 0];

  moveTo(x, y) {
    this.#add("M", x, y);
  }

  // A fine map has a corner in every pixel, far more than its path needs.
  lineTo(x, y) {
    if (Math.hypot(x - this.#last[0], y - this.#last[1]) > 0.25) this.#add("L", x, y);
  }

  closePath() {
    this.text += "Z";
  }

  #add(command, x, y) {
    this.text += `${command}${x.toFixed(2)} ${y.toFixed(2)}`;
    this.#last = [x, y];
  }
}

/** @param {Mark} mark */
function svgElement(mark) {
  if (mark.image) {
    const [x, y, width, height] = mark.box;
    return `<image x="${x}" y="${y}" width="${width}" height="${height}" preserveAspectRatio="none" xlink:href="${mark.image.toDataURL()}"/>`;
  }
  if (mark.text) {
    const look = `style="font: ${fontOf(mark)}" text-anchor="${ANCHORS[mark.align ?? "center"]}" dy="0.35em"`;
    return `<text ${look} paint-order="stroke">${escaped(mark.text)}</text>`;
  }
  const path = `d="${follow(mark, new SvgPath()).text}"${mark.loops ? ' fill-rule="evenodd"' : ""}`;
  if (!mark.hatch) return `<path ${path}/>`;
  const tile = `width="${HATCH_GAP / Math.SQRT2}" height="9" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"`;
  return `<pattern id="tie" ${tile}><path d="M1 0V9" stroke="${mark.hatch}"/></pattern><path ${path} fill="url(#tie)"/>`;
}

/** @param {Mark[]} marks */
export function asSvg(marks) {
  const group = (mark) => {
    const shape = svgElement(mark);
    const copies = mark.at?.map(([x, y]) =>
      shape.replace(" ", ` transform="translate(${x.toFixed(2)} ${y.toFixed(2)})" `),
    );
    const pen = `stroke="${mark.stroke ?? "none"}" stroke-width="${mark.width ?? 1}" stroke-dasharray="${mark.dash ?? "none"}"`;
    return `<g fill="${mark.fill ?? "none"}" ${pen} opacity="${mark.alpha ?? 1}" stroke-linejoin="round" stroke-linecap="round">${copies?.join("") ?? shape}</g>`;
  };
  return marks.map(group).join("");
}

// A small inline picture of some marks around the origin, for legends.
export function icon(marks) {
  const holder = element("span", { class: "knn-icon" });
  holder.innerHTML = `<svg viewBox="-10 -10 20 20" aria-hidden="true">${asSvg(marks)}</svg>`;
  return holder;
}
