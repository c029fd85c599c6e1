// Follows the pointer and the keys on a map.

import { ARROWS } from "../controls/keys.js";
import { button } from "../lib/dom.js";
import { gapBetween } from "../model/viewport.js";
import { voteNear } from "../model/vote.js";
import * as aim from "./aiming.js";

const DRAG_PIXELS = 4;
const SPRAY_MS = 60;
const ZOOM_STEP = 1.5;

/**
 * `mode` is a drawing tool, "pin" or "pan".
 * @typedef {{ id: number, mode: string, start: Position, spot: Position, bounds: number[], stroke: number, isDrag?: boolean, timer?: number }} Press
 */

let strokes = 0;

/**
 * Returns the zoom buttons, by the names of their texts.
 * @param {HTMLElement} surface @param {Element} handle the pin's @param {() => MapView | undefined} currentView @param {Dispatch} dispatch
 */
export function listenForGestures(surface, handle, currentView, dispatch) {
  /** @type {Press | null} */
  let press = null;

  /** @template Input @param {(view: MapView, input: Input) => unknown} handler */
  const withView = (handler) => (/** @type {Input} */ input) => {
    const view = currentView();
    if (view) handler(view, input);
  };

  /** @param {MapView} view @param {MouseEvent} event */
  function spotOf(view, event) {
    const { left, top } = surface.getBoundingClientRect();
    return inside(view, [event.clientX - left, event.clientY - top]);
  }

  /** @param {MapView} view @param {Press} pressed */
  const dab = (view, { mode, spot, stroke }) => dispatch(aim.dabbing(view, mode, spot, stroke));

  /** @param {MapView} view @param {PointerEvent} event */
  function down(view, event) {
    if (event.button || press) return;
    surface.setPointerCapture(event.pointerId);
    const [{ tool }, spot] = [view, spotOf(view, event)];
    const mode = tool ?? (event.target === handle && view.canMovePin ? "pin" : "pan");
    /** @type {Press} */
    const pressed = {
      id: event.pointerId,
      mode,
      start: spot,
      spot,
      bounds: view.viewport.bounds,
      stroke: ++strokes,
    };
    press = pressed;
    dispatch({
      local: { mouse: null, heldPin: mode === "pin" ? {} : null, isMoving: Boolean(tool) && tool !== "add" },
    });
    if (tool) dab(view, pressed);
    if (tool === "spray") pressed.timer = setInterval(withView(dab), SPRAY_MS, pressed);
  }

  /** @param {MapView} view @param {PointerEvent} event */
  function move(view, event) {
    const [spot, isTouch] = [spotOf(view, event), event.pointerType === "touch"];
    if (!press)
      return dispatch({ local: { mouse: isTouch || view.tool ? null : { map: view.map.number, at: spot } } });
    if (event.pointerId !== press.id) return;
    const { mode, start, spot: before } = press;
    press.spot = spot;
    press.isDrag ||= gapBetween(spot, start) > DRAG_PIXELS;
    // Until the map is zoomed, a finger on it is scrolling the page.
    if (
      !press.isDrag ||
      mode === "add" ||
      mode === "spray" ||
      (mode === "pan" && isTouch && !aim.isZoomed(view))
    )
      return;
    if (mode === "pin") return dispatch(draggingPin(view, spot));
    if (mode === "pan") return dispatch({ ...panning(view, press), local: { isMoving: true } });
    // A quick hand skips many pixels between two events; a brush must still touch all of them.
    const steps = mode === "move" ? 1 : Math.ceil(gapBetween(spot, before) / aim.BRUSH_PIXELS[mode]);
    for (let step = 1; step <= steps; step++)
      dab(view, { ...press, spot: before.map((from, axis) => from + ((spot[axis] - from) * step) / steps) });
  }

  /** @param {MapView} view @param {PointerEvent} event */
  function release(view, event) {
    if (event.pointerId !== press?.id) return;
    const { isDrag, mode, start, timer } = press;
    clearInterval(timer);
    press = null;
    const isClick = event.type === "pointerup" && !isDrag && (mode === "pin" || mode === "pan");
    const action = isClick ? aim.clicking(view, start) : aim.pinning(view, view.local.heldPin?.pin);
    dispatch({ ...action, local: { ...action.local, heldPin: null, isMoving: false } });
  }

  /** A plain wheel scrolls the page. A trackpad's pinch arrives as a wheel with Ctrl. @param {MapView} view @param {WheelEvent} event */
  function wheel(view, event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    dispatch(
      aim.zooming(view, Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150), spotOf(view, event)),
    );
  }

  /** @param {MapView} view @param {KeyboardEvent} event */
  function key(view, event) {
    const action = !event.ctrlKey && !event.metaKey && actionOfKey(view, event);
    if (!action) return;
    event.preventDefault();
    dispatch(action);
  }

  surface.addEventListener("pointerdown", withView(down));
  surface.addEventListener("pointermove", withView(move));
  surface.addEventListener("pointerup", withView(release));
  surface.addEventListener("pointercancel", withView(release));
  surface.addEventListener("pointerleave", () => dispatch({ local: { mouse: null } }));
  surface.addEventListener("keydown", withView(key));
  surface.addEventListener("wheel", withView(wheel), { passive: false });
  const zoom = withView((view, /** @type {number} */ factor) => dispatch(aim.zooming(view, factor)));
  return {
    zoom_out: button(() => zoom(1 / ZOOM_STEP), "−"),
    zoom_in: button(() => zoom(ZOOM_STEP), "+"),
    zoom_home: button(() => dispatch({ set: { zoom: "" } }), "⤢"),
  };
}

/** @param {MapView} view @param {Position} spot */
const inside = ({ viewport: { width, height } }, spot) =>
  [width, height].map((size, axis) => Math.max(2, Math.min(size - 2, spot[axis])));

/** Reads the hover table, where that has come: Python then hears only of the release. @param {MapView} view @param {Position} spot @returns {Action} */
function draggingPin(view, spot) {
  const vote = !aim.gridOf(view) && voteNear(view, view.viewport.toData(spot));
  const local = { isMoving: true, heldPin: vote ? { pin: vote.position.join() } : {} };
  return vote ? { local } : { ...aim.pinningAt(view, spot), local };
}

/** @param {MapView} view @param {Press} press */
function panning(view, { start, spot, bounds }) {
  const { width, height } = view.viewport;
  const across = ((start[0] - spot[0]) / width) * (bounds[1] - bounds[0]);
  const up = ((spot[1] - start[1]) / height) * (bounds[3] - bounds[2]);
  return aim.showing(
    view,
    bounds.map((edge, index) => edge + (index < 2 ? across : up)),
  );
}

/** @param {MapView} view @param {KeyboardEvent} event */
function actionOfKey(view, { key, shiftKey }) {
  const spot = aim.pinSpot(view);
  if (key === "+" || key === "=") return aim.zooming(view, ZOOM_STEP, spot);
  if (key === "-") return aim.zooming(view, 1 / ZOOM_STEP, spot);
  if (key === "Enter") return view.tool && aim.dabbing(view, view.tool, spot, ++strokes);
  if (!ARROWS[key] || !view.canMovePin) return undefined;
  const next = spot.map((at, axis) => at + ARROWS[key][axis] * aim.strideOf(view, axis) * (shiftKey ? 5 : 1));
  return aim.pinningAt(view, inside(view, next));
}
