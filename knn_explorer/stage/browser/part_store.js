// The parts that Python has sent, and the maps for each k.

export class PartStore {
  #parts = {};
  /** For each map's slot, its frames by k. @type {Record<string, Map<number, Frame>>} */
  #frames = {};
  // Which parts belong on screen.
  keys = {};

  take(parts) {
    for (const part of parts) {
      if (part.slot.startsWith("frames")) this.#takeFrames(part);
      this.#parts[part.slot] = part;
    }
  }

  #takeFrames(part) {
    const { slot, key, first, count, columns, bounds, truth } = part;
    if (key !== this.#parts[slot]?.key) this.#frames[slot] = new Map();
    for (let index = 0; index < count; index++) {
      const share = (array) =>
        array?.subarray((index * array.length) / count, ((index + 1) * array.length) / count);
      const [cells, lines, curve] = [part.cells, part.lines, part.curves].map(share);
      this.#frames[slot].set(first + index, { cells, lines, curve, truth, columns, bounds });
    }
  }

  // The part for the settings on screen, if it has come.
  current(slot) {
    return this.#parts[slot]?.key === this.keys[slot] ? this.#parts[slot] : undefined;
  }

  latest(slot) {
    return this.#parts[slot];
  }

  frame(k, suffix) {
    return this.current(`frames${suffix}`) && this.#frames[`frames${suffix}`].get(k);
  }

  canShow(k, suffix) {
    return !this.keys[`frames${suffix}`] || Boolean(this.frame(k, suffix));
  }

  lacks(slot) {
    return slot in this.keys && !this.current(slot);
  }
}
