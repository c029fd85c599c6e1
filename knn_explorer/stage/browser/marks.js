// A mark is a styled outline, repeated at some places or drawn once. The screen and the SVG export draw the same marks.

export const CIRCLE = Array.from({ length: 32 }, (_, step) => [
  Math.cos((step * Math.PI) / 16),
  Math.sin((step * Math.PI) / 16),
]);

const LABEL_FONT = "bold 13px sans-serif";

function pathOf({ outline, size = 1, open }) {
  return `M${outline.map(([x, y]) => `${(x * size).toFixed(2)} ${(y * size).toFixed(2)}`).join("L")}${open ? "" : "Z"}`;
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

export function paint(context, marks) {
  const density = context.getTransform().a;
  for (const mark of marks) {
    const path = mark.outline && new Path2D(pathOf(mark));
    Object.assign(context, {
      globalAlpha: mark.alpha ?? 1,
      lineWidth: mark.width ?? 1,
      lineJoin: "round",
      lineCap: "round",
    });
    Object.assign(context, { fillStyle: mark.fill, strokeStyle: mark.stroke });
    if (mark.text) context.font = LABEL_FONT;
    context.setLineDash(mark.dash ?? []);
    for (const [x, y] of mark.at ?? [[0, 0]]) {
      context.setTransform(density, 0, 0, density, x * density, y * density);
      if (path && mark.fill) context.fill(path);
      if (path && mark.stroke) context.stroke(path);
      if (mark.text) for (const write of ["strokeText", "fillText"]) context[write](mark.text, 0, 0);
    }
  }
  context.setTransform(density, 0, 0, density, 0, 0);
  context.globalAlpha = 1;
}

export function asSvg(marks) {
  return marks
    .map((mark) => {
      const [tag, rest] = mark.text
        ? ["text", `style="font: ${LABEL_FONT}" paint-order="stroke">${mark.text}</text>`]
        : ["path", `d="${pathOf(mark)}"/>`];
      const copies = (mark.at ?? [[0, 0]]).map(
        ([x, y]) => `<${tag} transform="translate(${x.toFixed(2)} ${y.toFixed(2)})" ${rest}`,
      );
      const pen = `stroke="${mark.stroke ?? "none"}" stroke-width="${mark.width ?? 1}" stroke-dasharray="${mark.dash ?? "none"}"`;
      return `<g fill="${mark.fill ?? "none"}" ${pen} opacity="${mark.alpha ?? 1}" stroke-linejoin="round" stroke-linecap="round">${copies.join("")}</g>`;
    })
    .join("");
}

// A small inline picture of some marks around the origin, for legends.
export function icon(marks) {
  const holder = document.createElement("span");
  holder.className = "knn-icon";
  holder.innerHTML = `<svg viewBox="-10 -10 20 20" aria-hidden="true">${asSvg(marks)}</svg>`;
  return holder;
}
