// The pin's prediction worked out by hand, a step at a time. Python wrote every line of it.

import { box, button, changeDetector, element, group, keyedList, setText, update } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";
import { classIcon, symbolsFor } from "../map/symbols.js";
import { gapBetween } from "../model/viewport.js";
import { isCurve, neighbourOf, remarksOn, verdictOf } from "../model/vote.js";

const ROWS_PAST_K = 3;
const FEWEST_ROWS = 8;
const MOST_MEASURED = 12;

/**
 * From steps.py. Its lists go by rank.
 * @typedef {{ isWhole: boolean, trainingRows: number, scaling: string | null, weights: string[] | null, say: Texts }
 *   & Record<"query" | "scaled" | "formulas" | "distances" | "totals", string[]>} Working
 * @typedef {MapView<Working, { step: string, litRow: number | null }>} StepsView
 */

/** Returns the steps, and the one on show: the last, until the visitor picks another. @param {StepsView} view */
function stepsOf({ panel, shows, scene }) {
  const last = scene.target ? "average" : "vote";
  const applies = {
    scale: panel?.part?.scaling,
    measure: true,
    sort: true,
    weigh: panel?.part?.weights,
    [last]: shows("verdict"),
  };
  const steps = Object.keys(applies).filter((name) => applies[name]);
  const step = steps.find((each) => each === panel?.state.step) ?? steps[steps.length - 1];
  return { steps, step, isMeasuring: ["scale", "measure"].includes(step) };
}

/** @param {StepsView} view */
export const isEmpty = ({ panel }) => !panel?.part;

/** @param {StepsView} view @param {number} by */
export function advance(view, by) {
  const { steps, step } = stepsOf(view);
  return { step: steps[steps.indexOf(step) + by] ?? step };
}

/** @type {PanelScript["create"]} */
export const create = (_dispatch, keep) => {
  const [buttons, heading] = [group("segments knn-steps"), element("p", { class: "knn-working-heading" })];
  const showButtons = keyedList(buttons, (/** @type {string[]} */ [step, text]) =>
    button(() => keep({ step }), text),
  );
  const scroller = element("div", {
    class: "knn-scroller",
    tabindex: 0,
    role: "group",
    onpointerleave: () => keep({ litRow: null }),
  });
  const outcome = element("div", { class: "knn-outcome", role: "status" });
  const [root, changed] = [box("steps-panel", buttons, heading, scroller, outcome), changeDetector()];
  return {
    root,
    draw(/** @type {StepsView} */ view) {
      const { panel, k, vote } = view;
      if (!panel?.part) return;
      const [{ steps, step }, working, { say }] = [stepsOf(view), panel.part, panel.part];
      for (const [index, node] of showButtons(
        steps.map((name, index) => [name, `${index + 1} ${say[name]}`]),
      ).entries())
        update(node, { ariaPressed: steps[index] === step });
      // The arithmetic is for where the pin last rested.
      root.classList.toggle("knn-outdated", !vote?.exact);
      if (!vote?.exact || !changed(working, vote.exact, k, step, view.theme)) return;
      const sentence = (step === "scale" && working.scaling) || say[`${step}_help`];
      setText(heading, fillIn(sentence, { k, query: working.query.join(", "), rows: working.trainingRows }));
      update(scroller, { ariaLabel: say[step] });
      scroller.replaceChildren(tableOf(view, working, vote.exact, (litRow) => keep({ litRow })));
      outcome.replaceChildren(...(["vote", "average"].includes(step) ? outcomeOf(view, working, vote) : []));
    },
  };
};

/** @param {StepsView} view @param {Working} working @param {Pin} pin @param {(row: number) => void} light */
function tableOf(view, working, pin, light) {
  const [{ words, scene, k }, { step, isMeasuring }] = [view, stepsOf(view)];
  const count = working.isWhole ? pin.depth : Math.min(pin.depth, Math.max(FEWEST_ROWS, k + ROWS_PAST_K));
  const rows = Array.from({ length: count }, (_, rank) => ({ ...neighbourOf(pin, rank), rank }));
  if (isMeasuring) rows.sort((one, other) => one.row - other.row);
  const weights = !isMeasuring && step !== "sort" && working.weights;
  const texts = step === "scale" ? working.scaled.slice(1) : weights ? working.distances : working.formulas;
  const formula = (/** @type {string} */ text) => element("td", { class: "knn-formula" }, text);
  const lines = rows.map(({ row, label, rank, target }) =>
    element(
      "tr",
      { class: isMeasuring ? "" : rank < k ? "knn-voter" : "knn-left-out", onpointerenter: () => light(row) },
      element("td", {}, `${words.text.row_sign}${row}`),
      element(
        "td",
        {},
        classIcon(view, label),
        scene.target ? String(Number(target.toPrecision(6))) : scene.classes[label],
      ),
      formula(texts[rank]),
      weights ? formula(rank < k ? weights[rank] : "") : "",
    ),
  );
  const names = [
    "row",
    scene.target ? "value" : "class",
    step === "scale" ? "scaled" : "distance",
    ...(weights ? ["weight"] : []),
  ];
  if (step === "scale")
    lines.unshift(element("tr", {}, element("td", {}, "?"), element("td"), formula(working.scaled[0])));
  const rest = fillIn(working.say.rest, { count: working.trainingRows - count });
  if (count < working.trainingRows)
    lines.push(element("tr", {}, element("td", { colspan: names.length, class: "knn-left-out" }, rest)));
  const head = element("tr", {}, ...names.map((name) => element("th", {}, working.say[name])));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...lines));
}

/** @param {StepsView} view @param {Working} working @param {Vote} vote */
function outcomeOf(view, { totals }, vote) {
  const lastRanks = new Map(vote.neighbours.map(({ label }, rank) => [label, rank]));
  const byClass = [...lastRanks].map(([label, rank]) =>
    element("div", {}, classIcon(view, label), `${view.scene.classes[label]}: ${totals[rank]}`),
  );
  const verdict = element("strong", {}, verdictOf(view, vote));
  return [
    box("totals", ...(view.scene.target ? [totals[view.k - 1]] : byClass)),
    element("p", { class: "knn-verdict" }, verdict, " ", remarksOn(view, vote)),
  ];
}

/** Returns the distances, each on its line, and a ring on the row under the mouse. @param {StepsView} view */
export function overlay(view) {
  const [{ vote, panel, scene, viewport }, symbols] = [view, symbolsFor(view)];
  const [working, pin, { isMeasuring }] = [panel?.part, vote?.exact, stepsOf(view)];
  if (!working || !vote || !pin || view.local.isEditingTable) return {};
  const lit = scene.rows.indexOf(panel?.state.litRow ?? 0);
  const rings = lit < 0 ? [] : [symbols.ring([viewport.spotOf(scene.positions, lit)], 8)];
  const count = isCurve(scene) ? 0 : isMeasuring ? working.distances.length : view.k;
  const from = viewport.toScreen(vote.position);
  const ends = Array.from({ length: count }, (_, rank) => viewport.toScreen(neighbourOf(pin, rank).position));
  /** @type {Position[]} */
  const taken = [];
  const lengths = (count > MOST_MEASURED || scene.flagsTraining ? [] : ends).flatMap((to, rank) => {
    const [x, y] = from.map((start, axis) => start + 0.56 * (to[axis] - start));
    const isCrowded = taken.some(
      ([u, v]) => Math.abs(u - x) < 36 * viewport.scale && Math.abs(v - y) < 14 * viewport.scale,
    );
    if (isCrowded || gapBetween(from, to) <= 62 * viewport.scale) return [];
    taken.push([x, y]);
    return symbols.label(working.distances[rank], [x, y]);
  });
  const threads = isMeasuring ? ends.map((to) => symbols.thread(from, to)) : [];
  return { under: threads, over: [...rings, ...lengths], hidesVoters: isMeasuring };
}
