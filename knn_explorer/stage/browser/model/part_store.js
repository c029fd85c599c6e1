// The parts that Python has sent, and the regions for each k.

/** @typedef {{ slot: string, key: string }} Filed */

export class PartStore {
  /** @type {Record<string, Filed>} */
  #parts = {};
  /** For each map's slot, its frames by k. @type {Record<string, Map<number, Frame>>} */
  #frames = {};
  /** The keys of the parts that belong on screen. @type {Texts} */
  keys = {};

  /** @param {Filed[]} parts */
  take(parts) {
    for (const part of parts) {
      if (part.slot.startsWith("frames")) this.#takeFrames(/** @type {Filed & Parts["frames"]} */ (part));
      this.#parts[part.slot] = part;
    }
  }

  /** @param {Filed & Parts["frames"]} part */
  #takeFrames({ slot, key, first, count, columns, bounds, truth, cells, lines, curves }) {
    if (key !== this.#parts[slot]?.key) this.#frames[slot] = new Map();
    for (let index = 0; index < count; index++) {
      const share = (/** @type {{ length: number }} */ { length }) => [
        (index * length) / count,
        ((index + 1) * length) / count,
      ];
      this.#frames[slot].set(first + index, {
        cells: cells?.subarray(...share(cells)),
        lines: lines?.subarray(...share(lines)),
        curve: curves?.subarray(...share(curves)),
        truth,
        columns,
        bounds,
      });
    }
  }

  /** Returns the last part to have come. @template {keyof Parts} Name @param {Name} name */
  latest(name, map = 0) {
    return /** @type {(Filed & Parts[Name]) | undefined} */ (this.#parts[slotOf(name, map)]);
  }

  /** Returns the part for the settings on screen, if it has come. @template {keyof Parts} Name @param {Name} name */
  current(name, map = 0) {
    const part = this.latest(name, map);
    return part?.key === this.keys[slotOf(name, map)] ? part : undefined;
  }

  /** @param {keyof Parts} name */
  lacks(name, map = 0) {
    return slotOf(name, map) in this.keys && !this.current(name, map);
  }

  /** @param {number} k @param {number} map */
  frame(k, map) {
    return this.current("frames", map) && this.#frames[slotOf("frames", map)].get(k);
  }

  /** @param {number} k @param {number} map */
  canShow(k, map) {
    return !this.keys[slotOf("frames", map)] || Boolean(this.frame(k, map));
  }
}

/** @param {string} name @param {number} map */
export const slotOf = (name, map) => `${name}${map || ""}`;
