// One map: Plotly's axes around three canvases, for the regions, the points that stay, and whatever moves.

import { box, changeDetector, element, setText, update } from "../lib/dom.js";
import { Plotly, plotLater, themed } from "../lib/plots.js";
import { createProgress } from "../lib/progress.js";
import { fillIn } from "../lib/text.js";
import { slotOf } from "../model/part_store.js";
import { marginOf } from "../model/viewport.js";
import { atK, verdictOf } from "../model/vote.js";
import { isZoomed } from "./aiming.js";
import { listenForGestures } from "./gestures.js";
import { createTip, hoveredIn, hoverMarks } from "./hover.js";
import { blank, paint } from "./marks.js";
import { pinMarks } from "./pin.js";
import { gridMarks, pointMarks } from "./points.js";
import { createRegionLayer } from "./region_layer.js";

/** @param {Dispatch} dispatch @param {number} number 0 for the main map @returns {Piece} */
export function createMap(dispatch, number) {
  /** @type {MapView | undefined} */
  let shown;
  const axes = element("div", { "aria-hidden": true });
  const [regions, points, moving] = [createRegionLayer(), element("canvas"), element("canvas")];
  const [handle, tip, progress] = [box("handle"), createTip(), createProgress()];
  const layers = [regions.root, points, moving, handle, tip.root];
  const surface = element("div", { class: "knn-surface", role: "img", tabindex: 0 }, ...layers);
  const zoomButtons = listenForGestures(surface, handle, () => shown, dispatch);
  const zoom = box("zoom", box("segments", ...Object.values(zoomButtons)));
  const sheet = box("sheet", axes, surface, progress.root, zoom);
  const [title, summary] = [box("map-title"), box("map-summary", element("div"), element("div"))];
  const root = box("map", title, sheet, summary);
  const [axesChanged, pointsChanged, movingChanged] = [0, 1, 2].map(changeDetector);

  /** @param {MapView} view */
  function paintLayers(view) {
    const { scene, theme, viewport, vote } = view;
    const look = [String(viewport.bounds), viewport.width, theme, devicePixelRatio];
    // Whether a point is a mistake depends on k.
    const canChange = (/** @type {number} */ point) => scene.tests[point] || scene.flagsTraining;
    if (axesChanged(Plotly, JSON.stringify(view.axes), ...look) && Plotly) plotLater(axes, axesFigure(view));
    regions.draw(view);
    if (pointsChanged(scene, String(view.reply.shown), ...look))
      paint(blank(points, viewport), [...gridMarks(view), ...pointMarks(view, (point) => !canChange(point))]);
    const hovered = hoveredIn(view);
    const underMouse = hovered?.vote ? hoverMarks(view, hovered.vote) : [];
    const marks = [...pointMarks(view, canChange), ...pinMarks(view), ...underMouse];
    // A host may redraw in the same frame as the hand did, and painting costs more than comparing.
    if (movingChanged(JSON.stringify(marks), view.local.mouse, ...look))
      paint(blank(moving, viewport), marks);
    tip.show(view, hovered);
    update(handle, { hidden: !vote });
    if (vote) update(handle.style, { translate: `${viewport.toScreen(vote.position).join("px ")}px` });
    update(surface, { ariaLabel: accessibleName(view) });
    update(surface.dataset, { mode: view.tool ?? (isZoomed(view) ? "pan" : "look") });
    // What is painted, for tests and benchmarks to wait on.
    if (view.isWhole)
      update(surface.dataset, {
        link: view.reply.link,
        columns: view.frame?.columns ?? 0,
        pin: vote?.position,
      });
  }

  return {
    root,
    draw({ maps, plot: { width, height, margin }, words, reply, host }) {
      shown = maps.find(({ map }) => map.number === number);
      const { l, r, t, b } = margin;
      update(sheet.style, { width: `${width + l + r}px`, height: `${height + t + b}px` });
      update(surface.style, { left: `${l}px`, top: `${t}px`, width: `${width}px`, height: `${height}px` });
      root.classList.toggle("knn-stale", !shown || shown.isStale);
      const shares = ["scene", "frames", "pin", "tuning"].map((name) => reply.progress[slotOf(name, number)]);
      progress.show(
        words.text.sharpening,
        shares.find((share) => share !== undefined),
      );
      update(zoom, { hidden: !shown || !host.canZoom });
      for (const [name, node] of Object.entries(zoomButtons))
        update(node, { title: words.text[name], ariaLabel: words.text[name] });
      if (!shown) return;
      setText(title, titleOf(shown));
      for (const [index, line] of summaryOf(shown).entries()) setText(summary.children[index], line);
      if (width) paintLayers(shown);
    },
  };
}

/** @param {MapView} view */
function accessibleName({ map, k, words: { text }, canMovePin, host }) {
  const sentences = [fillIn(text.map, { k }), canMovePin && text.pin_keys, host.canZoom && text.zoom_keys];
  return map.rival ?? (k ? sentences.filter(Boolean).join(" ") : text.empty_map);
}

/** @param {MapView} view */
export function axesFigure({ axes, scene: { grid, home }, theme, viewport: { bounds, width, height } }) {
  const { l, r, t, b } = marginOf(axes, theme);
  const figure = themed(axes, theme, { width: width + l + r, height: height + t + b });
  for (const [axis, name] of ["xaxis", "yaxis"].entries()) {
    const [range, dtick] = [bounds.slice(2 * axis, 2 * axis + 2), grid?.[axis] ?? 0];
    const isRoomy = ((axis ? height : width) * dtick) / (range[1] - range[0]) > 1.5 * theme.rem;
    Object.assign(figure.layout[name], { range }, isRoomy && `${bounds}` === `${home}` && { dtick });
  }
  return figure;
}

/** @param {MapView} view */
export const titleOf = ({ map, k }) => map.rival ?? [`k = ${k}`, ...map.details].join(", ");

/** Returns the verdict and the test score, as far as they may be shown. @param {MapView} view */
export function summaryOf(view) {
  const { vote, scores, shows, words, k } = view;
  const tile = shows("scores", "test") && scores?.tiles.find(({ layer }) => layer === "test_score");
  const facts = tile && { name: tile.name, value: atK(tile.values, k), detail: atK(tile.details, k) };
  return [
    vote && shows("verdict") ? verdictOf(view, vote) : "",
    facts ? fillIn(words.text.score_line, facts) : "",
  ];
}
