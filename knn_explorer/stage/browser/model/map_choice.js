// Chooses which of the parts at hand make up one map.

// The last whole map stays this long before an unfinished one replaces it, so quick changes never flicker.
const PATIENCE_MS = 500;

export class MapChoice {
  /** @type {MapParts | undefined} */
  #shown;
  /** @type {number | undefined} */
  #timer;
  isOutOfPatience = false;

  /** @param {import("./part_store.js").PartStore} store @param {number} map @param {() => void} redraw */
  constructor(store, map, redraw) {
    this.store = store;
    this.map = map;
    this.redraw = redraw;
  }

  /** @param {number[]} ks the slider's k, then the last that Python heard of @param {boolean} needsPanel */
  choose(ks, needsPanel) {
    const { store, map } = this;
    const [before, scene] = [this.#shown, store.current("scene", map)];
    const ofScene = before?.scene === scene ? before : undefined;
    const usable = scene
      ? [...ks, ...(ofScene ? [ofScene.k] : [])].map((k) => scene.fixedK ?? Math.min(k, scene.kMax))
      : [];
    const mappedK = usable.find((k) => store.canShow(k, map));
    const isWhole =
      mappedK !== undefined && !store.lacks("pin", map) && !(needsPanel && store.lacks("panel", map));
    this.#watch(isWhole);
    if (scene && (isWhole || this.isOutOfPatience || !before)) {
      const k = mappedK ?? usable[1];
      this.#shown = {
        scene,
        k,
        pin: store.current("pin", map),
        panelPart: store.current("panel", map),
        scores: store.current("scores", map),
        hover: store.current("hover", map),
        // After a zoom the last regions still hold; they are only in another position.
        frame: store.frame(k, map) ?? (k === ofScene?.k && !isWhole ? ofScene.frame : undefined),
        isWhole,
        isStale: false,
      };
    } else if (before) this.#shown = { ...before, hover: undefined, isWhole, isStale: !ofScene };
    return this.#shown;
  }

  /** @param {boolean} isWhole */
  #watch(isWhole) {
    if (isWhole) {
      clearTimeout(this.#timer);
      [this.#timer, this.isOutOfPatience] = [undefined, false];
      return;
    }
    this.#timer ??= setTimeout(() => {
      this.isOutOfPatience = true;
      this.redraw();
    }, PATIENCE_MS);
  }
}
