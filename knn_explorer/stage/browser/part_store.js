// The parts that Python has sent, and the maps for each k.

export class PartStore {
  #parts = {};
  /** @type {Map<number, Frame>} */
  #frames = new Map();
  // Which parts belong on screen.
  keys = {};

  take(parts) {
    for (const part of parts) {
      if (part.slot === "frames") this.#takeFrames(part);
      this.#parts[part.slot] = part;
    }
  }

  #takeFrames(part) {
    if (part.key !== this.#parts.frames?.key) this.#frames = new Map();
    const size = part.cells.length / part.count;
    for (let index = 0; index < part.count; index++) {
      const [cells, lines] = [part.cells, part.lines].map((array) =>
        array?.subarray(index * size, (index + 1) * size),
      );
      this.#frames.set(part.first + index, { cells, lines, columns: part.columns, bounds: part.bounds });
    }
  }

  // The part for the settings on screen, if it has come.
  current(slot) {
    return this.#parts[slot]?.key === this.keys[slot] ? this.#parts[slot] : undefined;
  }

  latest(slot) {
    return this.#parts[slot];
  }

  frame(k) {
    return this.current("frames") && this.#frames.get(k);
  }

  canShow(k) {
    return !this.keys.frames || Boolean(this.frame(k));
  }

  lacks(...slots) {
    return slots.some((slot) => slot in this.keys && !this.current(slot));
  }
}
