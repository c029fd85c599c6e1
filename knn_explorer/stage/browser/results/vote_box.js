// The pin's vote: bars and a sentence.

import { box, button, changeDetector, element, setText, update } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";
import { canPinRow } from "../map/aiming.js";
import { CIRCLE, pairs } from "../map/marks.js";
import { icon } from "../map/svg.js";
import { classIcon } from "../map/symbols.js";
import { nextRowHere, printed, remarksOn, testMistakes, verdictOf } from "../model/vote.js";

const MOST_BARS = 4;
const STRIP = { width: 400, height: 46, margin: 12 };

/** @typedef {{ name: Child[], colour: string, count: number, percentage: number, wins?: boolean }} Bar */

/** @type {PieceMaker<MapView>} */
export const createVoteBox = (dispatch) => {
  /** @type {MapView} */
  let shown;
  const nextMistake = button(() => dispatch(pinningNextMistake(shown)));
  const nextHere = button(() => shown.pin && dispatch({ set: { pin: nextRowHere(shown, shown.pin) } }));
  const [title, count, bars] = [box("vote-title"), element("span"), box("bars")];
  const [stack, verdict, remarks] = [box("stack", count, nextHere), element("strong"), element("span")];
  const sentence = element("p", { class: "knn-verdict", role: "status" }, verdict, " ", remarks);
  const changed = changeDetector();
  return {
    root: box("vote", box("vote-head", title, nextMistake), stack, bars, sentence),
    draw(view) {
      shown = view;
      const {
        words: { text },
        scene,
        vote,
        pin,
      } = view;
      const canErr =
        !scene.target && !scene.pixels && scene.tests.includes(1) && view.shows("scores", "test");
      update(nextMistake, {
        hidden: !canErr || !view.canMovePin || Boolean(view.reply.lesson),
        textContent: text.next_mistake,
      });
      if (!vote || !changed(vote.exact, vote.title, view.hover, view.k, view.theme)) return;
      // Until Python answers for the next row here, the last answer holds, and the button keeps the focus.
      const here = (vote.exact || pin?.rowsHere.includes(vote.row ?? 0)) && pin ? pin.rowsHere.length : 0;
      update(stack, { hidden: here < 2 });
      setText(count, fillIn(text.rows_here, { count: here }));
      setText(nextHere, text.next_here);
      bars.style.setProperty("--lines", String(Math.min(MOST_BARS, vote.classes.length)));
      bars.replaceChildren(...(scene.target ? [valueStrip(view, vote, scene.target)] : barsOf(view, vote)));
      setText(title, vote.title ?? "");
      setText(verdict, verdictOf(view, vote));
      setText(remarks, remarksOn(view, vote));
    },
  };
};

/** @param {MapView} view @returns {Action} */
function pinningNextMistake(view) {
  const { scene, settings, vote, words, viewport } = view;
  if (!view.predictions) return {};
  const mistakes = testMistakes(view);
  if (!mistakes.length) return { announce: words.text.no_mistakes };
  const offered = mistakes.filter((point) => canPinRow(view, scene.rows[point]));
  const point =
    offered.find((each) => scene.rows[each] > Number(settings.pin ?? vote?.row)) ?? offered[0] ?? mistakes[0];
  const [x, y] = viewport.spotOf(scene.positions, point);
  const isInView = x > 0 && x < viewport.width && y > 0 && y < viewport.height;
  return { set: { pin: scene.rows[point], ...(!isInView && { zoom: "" }) } };
}

/** A few classes keep their order, so that bars do not jump about. Of many, the leaders are named. @param {MapView} view @param {Vote} vote */
function barsOf(view, { classes, winner }) {
  const { words, scene } = view;
  const every = classes.map((tally) => ({ ...tally, wins: tally.label === winner }));
  const leadersFirst = every
    .filter(({ count }) => count)
    .sort(
      (one, other) =>
        +other.wins - +one.wins ||
        +other.leads - +one.leads ||
        other.percentage - one.percentage ||
        other.count - one.count,
    );
  const listed = every.length <= MOST_BARS ? every : leadersFirst;
  const mostNamed =
    listed.length <= MOST_BARS
      ? MOST_BARS
      : Math.max(MOST_BARS - 1, listed.filter(({ leads }) => leads).length);
  const named = listed.slice(0, mostNamed).map((tally) => ({
    ...tally,
    name: [classIcon(view, tally.label), scene.classes[tally.label]],
    colour: scene.styles[tally.label].colour,
  }));
  const sum = (/** @type {"count" | "percentage"} */ figure) =>
    listed.slice(mostNamed).reduce((total, tally) => total + tally[figure], 0);
  const rest = {
    name: [icon([]), words.text.others],
    colour: "var(--quiet)",
    count: sum("count"),
    percentage: sum("percentage"),
  };
  const others = rest.count ? [rest] : [];
  // Only a tie names more classes than there are lines, and its bars would all be alike.
  const fits = named.length + others.length <= MOST_BARS;
  return [...(fits ? named.flatMap(barCells) : [tieList(named, words)]), ...others.flatMap(barCells)];
}

/** @param {Bar} bar */
function barCells({ name, colour, count, percentage, wins = false }) {
  const bar = box("bar", element("div", { style: `width: ${percentage}%; background: ${colour}` }));
  const cells = [
    box("bar-name", ...name),
    bar,
    box("bar-figure", String(count)),
    box("bar-figure", `${percentage}%`),
  ];
  for (const cell of cells) cell.classList.toggle("knn-winner", wins);
  return cells;
}

/** @param {Bar[]} tied @param {Words} words */
function tieList(tied, words) {
  const entries = tied.map(({ name, count, wins }) =>
    element(wins ? "strong" : "span", {}, ...name, element("small", {}, ` ×${count}`)),
  );
  return box(
    "tie",
    element("div", {}, fillIn(words.text.tied_at, { share: `${tied[0].percentage}%` })),
    ...entries,
  );
}

/** Returns the neighbours' values on one line, with their average. @param {MapView} view @param {Vote} vote @param {{ low: number, high: number }} range */
function valueStrip({ scene, theme: { ink } }, { neighbours, average }, { low, high }) {
  const { width, height, margin } = STRIP;
  const at = (/** @type {number} */ value) =>
    margin + ((value - low) / (high - low || 1)) * (width - 2 * margin);
  const dot = { outline: CIRCLE, size: 5.5, stroke: ink, width: 0.6, alpha: 0.8 };
  const end = { size: 12, fill: ink, alpha: 0.7 };
  /** @type {Mark[]} */
  const marks = [
    { outline: pairs(at(low), 16, at(high), 16), open: true, stroke: ink, alpha: 0.3 },
    ...neighbours.map(({ label, target }) => ({
      ...dot,
      at: [[at(target), 16]],
      fill: scene.styles[label].colour,
    })),
    { outline: pairs(at(average), 3, at(average), 29), open: true, stroke: ink, width: 3 },
    { ...end, text: printed(scene, low), at: [[at(low), 38]], align: "left" },
    { ...end, text: printed(scene, high), at: [[at(high), 38]], align: "right" },
  ];
  return icon(marks, "knn-value-strip", `0 0 ${width} ${height}`);
}
