// Where the data's coordinates fall in a plot of some size.

const USUAL_MARGIN = { l: 56, r: 8, t: 8, b: 44 };

export class Viewport {
  /** @param {number[]} bounds left, right, bottom, top @param {Size} size */
  constructor(bounds, { width, height }) {
    this.bounds = bounds;
    this.width = width;
    this.height = height;
    // How much larger than usual its marks are.
    this.scale = Math.max(0.55, Math.min(1.9, (width / 560) ** 0.7));
  }

  /** @type {(position: Position) => Position} */
  toScreen = ([x, y]) => {
    const [left, right, bottom, top] = this.bounds;
    return [((x - left) / (right - left)) * this.width, ((top - y) / (top - bottom)) * this.height];
  };

  /** @param {Position} spot */
  toData([across, down]) {
    const [left, right, bottom, top] = this.bounds;
    return [left + (across / this.width) * (right - left), top - (down / this.height) * (top - bottom)];
  }

  /** Returns one of a list of x, y, x, y, ... in pixels. @param {Float64Array} positions @param {number} index */
  spotOf(positions, index) {
    return this.toScreen([positions[2 * index], positions[2 * index + 1]]);
  }
}

/** @param {Figure | undefined} figure @param {Theme} theme */
export function marginOf(figure, theme) {
  const sides = Object.entries(figure?.layout.margin ?? USUAL_MARGIN);
  const scaled = sides.map(([side, size]) => [side, Math.round((Number(size) * theme.rem) / 16)]);
  return /** @type {Margin} */ (Object.fromEntries(scaled));
}

/** Returns the largest plot of the map's fixed shape that fits. @param {Size} room @param {Margin} margin @param {number} aspect */
export function plotIn(room, margin, aspect) {
  const most = Math.min(room.width - margin.l - margin.r, (room.height - margin.t - margin.b) * aspect);
  const width = room.width && Math.max(100, Math.floor(most / 5) * 5);
  return { width, height: width / aspect, margin };
}

/** @param {Position} one @param {Position} other */
export const gapBetween = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
