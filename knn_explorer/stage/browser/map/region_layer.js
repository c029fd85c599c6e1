// The canvas of a map's regions. Those for the next k either way are painted beforehand, so a key press only swaps.

import { changeDetector, element } from "../lib/dom.js";
import { blank, paint } from "./marks.js";
import { regionMarks } from "./regions.js";

// After this long without a new map, the hand is no longer dragging quickly.
const PAUSE_MS = 40;

/** @returns {Piece<MapView>} */
export function createRegionLayer() {
  const [root, scratch] = [element("canvas"), new OffscreenCanvas(1, 1)];
  const [lookChanged, frameChanged] = [changeDetector(), changeDetector()];
  /** @type {Map<Frame | undefined, ImageBitmap>} */
  const painted = new Map();
  let timer = 0;

  /** @param {(Frame | undefined)[]} frames */
  function keepOnly(frames) {
    for (const [frame, image] of painted) if (!frames.includes(frame) && painted.delete(frame)) image.close();
  }

  /** @param {MapView} view */
  function paintAhead(view) {
    keepOnly(view.nextFrames);
    const frame = view.nextFrames.find((each) => !painted.has(each));
    if (!frame) return;
    paint(blank(scratch, view.viewport), regionMarks(view, frame));
    painted.set(frame, scratch.transferToImageBitmap());
    timer = setTimeout(() => paintAhead(view));
  }

  return {
    root,
    draw(view) {
      const { frame, scene, theme, viewport } = view;
      const hasNewLook = lookChanged(scene, theme, String(viewport.bounds), viewport.width, devicePixelRatio);
      if (hasNewLook) keepOnly([]);
      if (frameChanged(frame) || hasNewLook) {
        const [pen, image] = [blank(root, viewport), painted.get(frame)];
        if (image) pen.drawImage(image, 0, 0, root.width / devicePixelRatio, root.height / devicePixelRatio);
        else paint(pen, regionMarks(view));
      }
      clearTimeout(timer);
      if (view.isWhole) timer = setTimeout(() => paintAhead(view), PAUSE_MS);
    },
  };
}
