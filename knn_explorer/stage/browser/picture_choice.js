// Which of the parts at hand make up the picture. They always belong together, and show one k.

// The last whole picture stays this long before an unfinished one takes its place, so quick changes never flicker.
const PATIENCE_MS = 500;

export class PictureChoice {
  /** @type {Picture} */
  shown = null;
  #timer = null;
  isOutOfPatience = false;

  /** @param {import("./part_store.js").PartStore} store */
  constructor(store, suffix, redraw) {
    this.suffix = suffix;
    this.store = store;
    this.redraw = redraw;
  }

  /**
   * @param {number[]} ks the slider's k, then the last that Python heard of
   * @returns {Picture}
   */
  choose(ks) {
    const { store, suffix } = this;
    const [scene, pin, panel, scores, hover] = ["scene", "pin", "panel", "scores", "hover"].map((slot) =>
      store.current(slot + suffix),
    );
    const [working, tree] = ["steps", "tree"].map((name) => (panel?.name === name ? panel : undefined));
    const isSameScene = scene === this.shown?.scene;
    const usable = [...ks, ...(isSameScene && scene ? [this.shown.k] : [])].map(
      (k) => scene?.fixedK ?? Math.min(k, scene?.kMax),
    );
    const mappedK = usable.find((k) => store.canShow(k, suffix));
    const isWhole = Boolean(scene) && !store.lacks(`pin${suffix}`) && mappedK !== undefined;
    this.#watch(isWhole);
    if (isWhole || (scene && (this.isOutOfPatience || !this.shown))) {
      const k = mappedK ?? usable[1];
      // After a zoom the last map still holds; it is only in another place.
      const frame =
        store.frame(k, suffix) ??
        (isSameScene && k === this.shown.k && !isWhole ? this.shown.frame : undefined);
      this.shown = { scene, pin, working, tree, scores, hover, k, frame, isWhole, isStale: false };
    } else if (this.shown) this.shown = { ...this.shown, hover: undefined, isWhole, isStale: !isSameScene };
    return this.shown;
  }

  #watch(isWhole) {
    if (isWhole) {
      clearTimeout(this.#timer);
      [this.#timer, this.isOutOfPatience] = [null, false];
      return;
    }
    this.#timer ??= setTimeout(() => {
      this.isOutOfPatience = true;
      this.redraw();
    }, PATIENCE_MS);
  }
}
