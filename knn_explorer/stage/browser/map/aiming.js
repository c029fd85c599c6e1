// Turns spots on a map, in pixels, into actions: pinning, zooming and drawing.

import { picking } from "../model/local.js";
import { voteNear } from "../model/vote.js";
import { pointAt } from "./points.js";

/** @type {Record<string, number>} */
export const BRUSH_PIXELS = { add: 12, spray: 26, move: 16, relabel: 16, erase: 16 };
const KEY_PIXELS = 8;
const QUIET_ZOOM_MS = 60;

/** @param {MapView} view */
export const isZoomed = ({ settings, reply }) => Boolean(settings.zoom ?? reply.zoom);

/** Zoomed in, points can be put anywhere. @param {MapView} view */
export const gridOf = (view) => (isZoomed(view) ? null : view.scene.grid);

/** @param {number} value @param {number} step */
const roundedTo = (value, step) => Number((Math.round(value / step) * step).toPrecision(15));

/** Returns a fraction of a pixel, as a power of ten, which keeps links short. @param {number[]} bounds @param {number} axis */
const finestStep = (bounds, axis) =>
  10 ** Math.floor(Math.log10((bounds[2 * axis + 1] - bounds[2 * axis]) / 2000));

/** @param {MapView} view @param {number[]} bounds @returns {Action} */
export function showing({ scene: { home }, host }, bounds) {
  const magnification = (home[1] - home[0]) / (bounds[1] - bounds[0]);
  if (magnification < 0.02 || magnification > 1e6 || !host.canZoom) return {};
  return {
    set: { zoom: bounds.map((edge, index) => roundedTo(edge, finestStep(bounds, index >> 1))).join() },
  };
}

/** @param {MapView} view @param {number} factor @returns {Action} */
export function zooming(view, factor, spot = [view.viewport.width / 2, view.viewport.height / 2]) {
  const centre = view.viewport.toData(spot);
  const bounds = view.viewport.bounds.map(
    (edge, index) => centre[index >> 1] + (edge - centre[index >> 1]) / factor,
  );
  return { ...showing(view, bounds), delayMs: QUIET_ZOOM_MS };
}

/** A slice stays where it is when the pin leaves its row. @param {MapView} view @param {string | undefined} pin @returns {Action} */
export const pinning = (view, pin) =>
  pin && view.canMovePin ? { set: { pin, through: view.scene.through } } : {};

/** @param {MapView} view @param {Position} spot */
export function pinningAt(view, spot) {
  const [{ viewport }, grid] = [view, gridOf(view)];
  const position = viewport.toData(spot);
  if (view.host.snapsPin) return pinning(view, voteNear(view, position)?.position.join());
  const rounded = position.map((value, axis) =>
    roundedTo(value, grid ? grid[axis] / 2 : finestStep(viewport.bounds, axis)),
  );
  return pinning(view, rounded.join());
}

/** Whether the host can answer for a pin on this row. @param {MapView} view @param {number} row */
export const canPinRow = ({ host, hover }, row) => !host.snapsPin || Boolean(hover?.pointRows.includes(row));

/** @param {MapView} view @param {Position} spot @returns {Action} */
export function clicking(view, spot) {
  const row = view.scene.rows[pointAt(view, spot)];
  if (row && view.isAsking && view.question?.picksRows) return picking(view.local, row);
  return row && view.canMovePin && canPinRow(view, row) ? { set: { pin: row } } : pinningAt(view, spot);
}

/** @param {MapView} view @param {string} tool @param {Position} spot @param {number} stroke @returns {Action} */
export function dabbing(view, tool, spot, stroke) {
  const { viewport, local } = view;
  const [x, y] = viewport.toData(spot);
  const [farX, farY] = viewport.toData([spot[0] + BRUSH_PIXELS[tool], spot[1] - BRUSH_PIXELS[tool]]);
  const [brush, bounds] = [[x, y, farX - x, farY - y].join(), viewport.bounds.join()];
  return {
    edit: { dab: { tool, stroke, label: local.drawnClass, brush, view: bounds, grid: gridOf(view) } },
  };
}

/** Returns where the pin is, or is about to be. @param {MapView} view */
export function pinSpot({ settings, vote, viewport }) {
  const pending = String(settings.pin).split(",").map(Number);
  const position = pending.length === 2 ? pending : vote?.position;
  return position ? viewport.toScreen(position) : [viewport.width / 2, viewport.height / 2];
}

/** Returns how many pixels an arrow key moves the pin. @param {MapView} view @param {number} axis */
export function strideOf(view, axis) {
  const { viewport, host, hover } = view;
  const nodes = host.snapsPin && hover?.[axis ? "ys" : "xs"];
  const step = nodes ? nodes[1] - nodes[0] : (gridOf(view)?.[axis] ?? 0) / 2;
  const [low, high] = viewport.bounds.slice(2 * axis);
  return ((axis ? viewport.height : viewport.width) * step) / (high - low) || KEY_PIXELS;
}
