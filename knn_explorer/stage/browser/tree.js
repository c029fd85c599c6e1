// The KD-tree's search, a step at a time. Python took the steps; this only plays them.

import { box, button, changeDetector, element, fillIn, setText, update } from "./lib/dom.js";
import { symbolsFor } from "./map_marks.js";
import { CIRCLE } from "./marks.js";

const KINDS = ["down", "measure", "back", "skip"];
const STEP_MS = 650;
const LONGEST_PLAY_MS = 25000;

export class TreePlayer {
  // Null shows the finished search.
  step = null;
  #length = 0;
  #timer = null;
  #changed = changeDetector();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.buttons = {
      play: Object.assign(
        button(() => this.#play()),
        { className: "knn-primary" },
      ),
      back: button(() => this.advance(-1)),
      forward: button(() => this.advance(1)),
      end: button(() => this.#go(null)),
    };
    this.sentence = element("p", { class: "knn-tree-sentence", role: "status" });
    this.counters = [0, 1].map(() => [element("div"), box("bar", element("div")), box("bar-figure")]);
    this.root = box(
      "tree",
      box("actions", ...Object.values(this.buttons)),
      this.sentence,
      box("counters", ...this.counters.flat()),
    );
  }

  advance(by) {
    const next = this.step === null ? (by > 0 ? 0 : this.#length - 1) : Math.max(0, this.step + by);
    this.#go(next < this.#length ? next : null);
  }

  /** Another search starts at its end. @param {TreeSearch} search */
  prepare(search) {
    this.#length = search?.kinds.length ?? 0;
    if (search && this.#changed(search)) this.#go(null);
  }

  /** @param {View} view */
  draw({ words, tree, reply }) {
    update(this.root, { hidden: !tree || !reply.shown.includes("neighbours") });
    if (this.root.hidden) return;
    for (const [name, node] of Object.entries(this.buttons))
      setText(node, words.tree[name === "play" && this.#timer ? "pause" : name]);
    const { step } = this;
    const measured = tree.measured.at(step ?? -1);
    const facts = { row: tree.rows[step], measured, total: tree.total, k: tree.k };
    const reach = (at) => tree.reaches[2 * at] ?? 0;
    const kind = step === null ? "done" : KINDS[tree.kinds[step]];
    setText(
      this.sentence,
      fillIn(
        words.tree[kind === "measure" && reach(step) !== reach(step - 1) ? "shrink" : `${kind}_help`],
        facts,
      ),
    );
    for (const [index, count] of [measured, tree.total].entries()) {
      const [name, bar, figure] = this.counters[index];
      setText(name, words.tree[index ? "brute" : "tree"]);
      bar.firstElementChild.setAttribute("style", `width: ${(100 * count) / tree.total}%`);
      setText(figure, String(count));
    }
  }

  #go(step) {
    clearInterval(this.#timer);
    [this.step, this.#timer] = [step, null];
    this.stage.redraw();
  }

  #play() {
    if (this.#timer) return this.#go(this.step);
    this.#go(this.step ?? 0);
    const tick = () => {
      if (++this.step >= this.#length) this.#go(null);
      this.stage.redraw();
    };
    this.#timer = setInterval(tick, Math.min(STEP_MS, LONGEST_PLAY_MS / this.#length));
  }
}

/** The cuts, and the search so far. @param {View} view @param {Viewport} viewport @returns {Mark[]} */
export function treeMarks(view, viewport) {
  const { tree, treeStep, theme, scene, words, reply } = view;
  if (!tree) return [];
  const symbols = symbolsFor(view, viewport);
  const inView = (positions, index) =>
    viewport.place(positions, index).map((at) => Math.max(-5, Math.min(viewport.width + 5, at)));
  const cuts = Array.from(tree.depths, (depth, index) => {
    const outline = [inView(tree.cuts, 2 * index), inView(tree.cuts, 2 * index + 1)];
    return {
      outline,
      open: true,
      stroke: theme.ink,
      width: Math.max(0.6, 2.2 - 0.4 * depth),
      alpha: Math.max(0.25, 0.7 - 0.07 * depth),
    };
  });
  if (!reply.shown.includes("neighbours") || !view.ballot?.exact) return cuts;
  const last = treeStep ?? tree.kinds.length - 1;
  const taken = (kind) =>
    [...tree.kinds.keys()].filter((step) => step <= last && KINDS[tree.kinds[step]] === kind);
  const boxOf = (step) => {
    const [[left, bottom], [right, top]] = [inView(tree.boxes, 2 * step), inView(tree.boxes, 2 * step + 1)];
    return [
      [left, bottom],
      [right, bottom],
      [right, top],
      [left, top],
    ];
  };
  const placeOf = (step) => viewport.place(scene.positions, scene.rows.indexOf(tree.rows[step]));
  const [x, y] = view.ballot.position;
  const circle = CIRCLE.map(([across, up]) =>
    viewport.toScreen([x + across * tree.reaches[2 * last], y + up * tree.reaches[2 * last + 1]]),
  );
  const lit = {
    ...symbols.ring(taken("measure").map(placeOf), 3),
    stroke: words.fitColour,
    width: 2.4,
    alpha: 1,
  };
  const now =
    treeStep === null
      ? []
      : [
          { outline: boxOf(last), stroke: words.fitColour, width: 3.5 },
          { ...symbols.neighbourhood(circle), alpha: 1, width: 2 },
          ...(KINDS[tree.kinds[last]] === "measure"
            ? [{ ...symbols.thread(viewport.toScreen([x, y]), placeOf(last)), alpha: 1, width: 2 }]
            : []),
        ];
  return [
    ...taken("skip").map((step) => ({ outline: boxOf(step), fill: "#8b8f9a", alpha: 0.42 })),
    ...cuts,
    lit,
    ...now,
  ];
}
