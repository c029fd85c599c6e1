// The KD-tree's search, a step at a time. Python took the steps; this only plays them.

import { GREY } from "../lib/colours.js";
import { box, changeDetector, element, namedButtons, setText, update } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";
import { CIRCLE, rectangle } from "../map/marks.js";
import { symbolsFor } from "../map/symbols.js";

const KINDS = ["down", "measure", "back", "skip"];
const STEP_MS = 650;
const LONGEST_PLAY_MS = 25000;

/**
 * From tree.py.
 * @typedef {Record<"k" | "total", number> & Record<"cuts" | "boxes" | "reaches", Float64Array>
 *   & Record<"depths" | "kinds", Uint8Array> & Record<"rows" | "measured", Uint32Array> & { say: Texts }} Search
 * @typedef {MapView<Search, { search: Search, step: number, isPlaying: boolean }>} TreeView
 */

/** Returns no step for a search that is finished, as each is at first. @param {TreeView} view */
function playOf({ panel }) {
  const { search, step = Infinity, isPlaying = false } = panel?.state ?? {};
  return search && search === panel?.part && step < search.kinds.length ? { step, isPlaying } : {};
}

/** @param {TreeView} view */
export const isEmpty = ({ panel, shows }) => !panel?.part || !shows("neighbours");

/** @param {TreeView} view @param {number} by */
export function advance(view, by) {
  const [search, { step }] = [view.panel?.part, playOf(view)];
  const first = by > 0 ? 0 : (search?.kinds.length ?? 0) - 1;
  return { search, step: step === undefined ? first : Math.max(0, step + by), isPlaying: false };
}

/** @type {PanelScript["create"]} */
export const create = (_dispatch, keep) => {
  /** @type {TreeView} */
  let shown;
  const buttons = namedButtons({
    play: () =>
      keep({ search: shown.panel?.part, step: playOf(shown).step ?? 0, isPlaying: !playOf(shown).isPlaying }),
    back: () => keep(advance(shown, -1)),
    forward: () => keep(advance(shown, 1)),
    end: () => keep({ step: Infinity }),
  });
  buttons.play.className = "knn-primary";
  const sentence = element("p", { class: "knn-tree-sentence", role: "status" });
  const counters = [0, 1].map(() => [element("div"), box("bar", element("div")), box("bar-figure")]);
  const changed = changeDetector();
  let timer = 0;
  return {
    root: box("tree", box("actions", ...buttons.all), sentence, box("counters", ...counters.flat())),
    draw(/** @type {TreeView} */ view) {
      shown = view;
      const [search, { step, isPlaying }] = [view.panel?.part, playOf(view)];
      if (!search) return;
      const { say } = search;
      if (changed(step, isPlaying)) {
        clearTimeout(timer);
        const pause = Math.min(STEP_MS, LONGEST_PLAY_MS / search.kinds.length);
        if (isPlaying) timer = setTimeout(() => keep({ step: step + 1 }), pause);
      }
      buttons.show({ ...say, play: isPlaying ? say.pause : say.play });
      const [at, { total, k, reaches }] = [step ?? search.kinds.length - 1, search];
      const kind = step === undefined ? "done" : KINDS[search.kinds[step]];
      const shrinks = kind === "measure" && reaches[2 * at] !== (reaches[2 * at - 2] ?? 0);
      setText(
        sentence,
        fillIn(say[shrinks ? "shrink" : `${kind}_help`], {
          row: search.rows[at],
          measured: search.measured[at],
          total,
          k,
        }),
      );
      for (const [index, count] of [search.measured[at], total].entries()) {
        const [name, bar, figure] = counters[index];
        setText(name, index ? say.brute : say.tree);
        bar.children[0].setAttribute("style", `width: ${(100 * count) / total}%`);
        update(figure, { textContent: count });
      }
    },
  };
};

/** Returns the cuts, and the search so far. @param {TreeView} view */
export function overlay(view) {
  const [{ theme, scene, words, viewport, vote }, symbols] = [view, symbolsFor(view)];
  const [search, { step }] = [view.panel?.part, playOf(view)];
  if (!search) return {};
  /** @param {Float64Array} positions @param {number} index */
  const cornersOf = (positions, index) =>
    [0, 1].map((end) =>
      viewport.spotOf(positions, 2 * index + end).map((at) => Math.max(-5, Math.min(viewport.width + 5, at))),
    );
  const cuts = Array.from(search.depths, (depth, index) => ({
    outline: cornersOf(search.cuts, index),
    open: true,
    stroke: theme.ink,
    width: Math.max(0.6, 2.2 - 0.4 * depth),
    alpha: Math.max(0.25, 0.7 - 0.07 * depth),
  }));
  if (!view.shows("neighbours") || !vote?.exact) return { under: cuts };
  const last = step ?? search.kinds.length - 1;
  const taken = (/** @type {string} */ kind) =>
    [...search.kinds.keys()].filter((each) => each <= last && KINDS[search.kinds[each]] === kind);
  const boxAt = (/** @type {number} */ each) => {
    const [corner, opposite] = cornersOf(search.boxes, each);
    return rectangle(corner, opposite);
  };
  const rowAt = (/** @type {number} */ each) =>
    viewport.spotOf(scene.positions, scene.rows.indexOf(search.rows[each]));
  /** @type {Mark[]} */
  const marks = [
    ...taken("skip").map((each) => ({ outline: boxAt(each), fill: GREY, alpha: 0.42 })),
    ...cuts,
    { ...symbols.ring(taken("measure").map(rowAt), 3), stroke: words.fitColour, width: 2.4, alpha: 1 },
  ];
  if (step === undefined) return { under: marks };
  const circle = CIRCLE.map((way) =>
    viewport.toScreen(
      vote.position.map((centre, axis) => centre + way[axis] * search.reaches[2 * step + axis]),
    ),
  );
  marks.push(
    { outline: boxAt(step), stroke: words.fitColour, width: 3.5 },
    { ...symbols.neighbourhood(circle), alpha: 1, width: 2 },
  );
  if (KINDS[search.kinds[step]] === "measure")
    marks.push({ ...symbols.thread(viewport.toScreen(vote.position), rowAt(step)), alpha: 1, width: 2 });
  return { under: marks, hidesVoters: true };
}
