// The square to draw a digit in. It reports strokes as ink.py reads them.

import { ARROWS } from "../controls/keys.js";
import { element, update } from "../lib/dom.js";
import { blank, paint, pairs } from "../map/marks.js";

const SIZE = 256;
const KEY_STEP = 5;

/** @type {PieceMaker<MapView>} */
export const createPad = (dispatch) => {
  /** @type {MapView} */
  let shown;
  let [cursor, isDown, hasKeys] = [[32, 12], false, false];
  const last = () => shown.words.ink.letters.length - 1;

  /** Moves the pen, which draws if it is down or is being put down. @param {Position} spot @param {boolean} draws */
  function reach(spot, draws = true) {
    const [{ letters, longest }, { ink }] = [shown.words.ink, shown.settings];
    cursor = spot.map((at) => Math.max(0, Math.min(last(), at)));
    const pair = cursor.map((at) => letters[at]).join("");
    if (!draws || (isDown && ink.endsWith(pair)) || ink.length > longest - 3) return dispatch({});
    const gap = isDown || !ink ? "" : ".";
    isDown = true;
    dispatch({ set: { ink: ink + gap + pair }, local: { isMoving: !hasKeys } });
  }

  function lift() {
    isDown = false;
    dispatch({ local: { isMoving: false } });
  }

  /** @param {PointerEvent} event */
  function spotOf({ clientX, clientY }) {
    const { left, top, width } = root.getBoundingClientRect();
    return [clientX - left, clientY - top].map((at) => Math.round((at / width) * last()));
  }

  /** @type {HTMLCanvasElement} */
  const root = element("canvas", {
    class: "knn-pad",
    role: "application",
    tabindex: 0,
    // A second finger, or a resting palm, neither draws nor ends the stroke.
    onpointerdown: (event) => {
      if (event.button || !event.isPrimary) return;
      root.setPointerCapture(event.pointerId);
      [hasKeys, isDown] = [false, false];
      reach(spotOf(event));
    },
    onpointermove: (event) => event.isPrimary && isDown && !hasKeys && reach(spotOf(event)),
    onpointerup: (event) => event.isPrimary && lift(),
    onpointercancel: (event) => event.isPrimary && lift(),
    onblur: lift,
    // Space puts the pen down or lifts it, and the arrows move it.
    onkeydown: (event) => {
      const [isSpace, way] = [event.key === " ", ARROWS[event.key]];
      if (!isSpace && !way) return;
      event.preventDefault();
      hasKeys = true;
      if (isSpace && isDown) lift();
      else
        reach(
          cursor.map((at, axis) => at + KEY_STEP * (way?.[axis] ?? 0)),
          isSpace || isDown,
        );
    },
  });

  return {
    root,
    draw(view) {
      shown = view;
      const { settings, theme, words } = view;
      update(root, { ariaLabel: words.pictures.pad });
      /** A line needs two points to show as a dot. @param {number[]} spots @param {string} stroke @param {number} width */
      const line = (spots, stroke, width) => {
        const outline = pairs(
          ...[...spots, ...spots.slice(-2).map((at) => at + 0.01)].map((at) => (SIZE * at) / last()),
        );
        return { outline, open: true, stroke, width };
      };
      const strokes = settings.ink.split(".").filter(Boolean);
      /** @type {Mark[]} */
      const marks = strokes.map((stroke) =>
        line(
          [...stroke].map((letter) => words.ink.letters.indexOf(letter)),
          theme.ink,
          24,
        ),
      );
      if (!strokes.length)
        marks.push({
          text: words.pictures.draw_here,
          at: [[SIZE / 2, SIZE / 2]],
          size: 24,
          fill: theme.ink,
          alpha: 0.6,
        });
      if (hasKeys) marks.push(line(cursor, words.fitColour, 14));
      paint(blank(root, { width: SIZE, height: SIZE }), marks);
    },
  };
};
