// The pin's vote: bars and a sentence.

import { verdictOf } from "./ballot.js";
import { box, button, changeDetector, element, fillIn, setText, update } from "./lib/dom.js";
import { isMistake } from "./map_marks.js";
import { icon } from "./marks.js";
import { valueStrip } from "./regression.js";
import { classIcon } from "./symbols.js";

const MOST_BARS = 4;

// Counts from a step that Python has yet to confirm, so that quick presses each move on.
/** @param {View} view */
export function nextRowHere({ pin, settings }) {
  return pin.rowsHere[(pin.rowsHere.indexOf(Number(settings.pin ?? pin.row)) + 1) % pin.rowsHere.length];
}

/** @param {Stage} stage */
function pinNextMistake(stage) {
  const { view } = stage;
  const { scene, predictions, settings, ballot, words, bounds } = view;
  if (!predictions) return;
  const mistakes = [...scene.rows.keys()].filter((point) => scene.tests[point] && isMistake(view, point));
  const point = mistakes.find((each) => scene.rows[each] > Number(settings.pin ?? ballot.row)) ?? mistakes[0];
  if (point === undefined) return stage.notice.announce(words.text.no_mistakes);
  const [x, y] = scene.positions.subarray(2 * point);
  const isInView = bounds[0] < x && x < bounds[1] && bounds[2] < y && y < bounds[3];
  stage.set({ pin: scene.rows[point], ...(isInView ? {} : { zoom: "" }) });
}

export class Vote {
  #changed = changeDetector();

  /** @param {Stage} stage */
  constructor(stage) {
    this.next = button(() => pinNextMistake(stage));
    this.title = box("vote-title");
    this.stack = box(
      "stack",
      element("span"),
      button(() => stage.set({ pin: nextRowHere(stage.view) })),
    );
    this.bars = box("bars");
    this.verdict = element("strong");
    this.remarks = element("span");
    const sentence = element("p", { class: "knn-verdict", role: "status" }, this.verdict, " ", this.remarks);
    this.root = box("vote", box("vote-head", this.title, this.next), this.stack, this.bars, sentence);
  }

  /** @param {View} view */
  draw(view) {
    const { words, scene, ballot, theme, k, reply } = view;
    const { shown, maps, settings, lesson } = reply;
    const hasMistakes =
      !lesson &&
      !reply.isPinFixed &&
      !scene.target &&
      !scene.pixels &&
      scene.tests.includes(1) &&
      shown.includes("scores") &&
      shown.includes("test");
    update(this.next, { hidden: !hasMistakes, textContent: words.text.next_mistake });
    update(this.root, {
      hidden: !ballot || !shown.includes("verdict") || maps.length > 1 || settings.show === "steps",
    });
    if (this.root.hidden || !this.#changed(ballot.exact, ballot.title, view.hover, k, theme)) return;
    const pin = ballot.exact;
    // Until Python answers for the next row here, the last answer holds, and the button keeps the focus.
    const here = (pin ?? (view.pin?.rowsHere.includes(ballot.row) ? view.pin : null))?.rowsHere;
    update(this.stack, { hidden: !(here?.length > 1) });
    setText(this.stack.firstChild, fillIn(words.text.rows_here, { count: here?.length }));
    setText(this.stack.lastChild, words.text.next_here);
    this.bars.style.setProperty("--lines", String(Math.min(MOST_BARS, ballot.classes.length)));
    if (scene.target) this.bars.replaceChildren(valueStrip(view));
    else this.#drawBars(view);
    setText(this.title, ballot.title);
    setText(this.verdict, verdictOf(view, ballot));
    setText(this.remarks, remarksOn(view));
  }

  // A few classes keep their order, so that bars do not jump about. Of many, the leaders are named.
  /** @param {View} view */
  #drawBars(view) {
    const { words, scene, ballot } = view;
    const rank = (one, other) =>
      Number(other.label === ballot.winner) - Number(one.label === ballot.winner) ||
      Number(other.leads) - Number(one.leads) ||
      other.percentage - one.percentage ||
      other.count - one.count;
    const listed =
      ballot.classes.length <= MOST_BARS
        ? ballot.classes
        : ballot.classes.filter(({ count }) => count).sort(rank);
    const namedCount =
      listed.length <= MOST_BARS
        ? MOST_BARS
        : Math.max(MOST_BARS - 1, listed.filter(({ leads }) => leads).length);
    const named = listed.slice(0, namedCount).map((tally) => ({
      ...tally,
      name: [classIcon(view, tally.label), scene.classes[tally.label]],
      colour: scene.styles[tally.label].colour,
      wins: tally.label === ballot.winner,
    }));
    const sum = (figure) => listed.slice(namedCount).reduce((total, tally) => total + tally[figure], 0);
    const others = sum("count")
      ? [
          {
            name: [icon([]), words.text.others],
            colour: "var(--quiet)",
            count: sum("count"),
            percentage: sum("percentage"),
            wins: false,
          },
        ]
      : [];
    // Only a tie names more classes than there are lines, and its bars would all be alike.
    const fits = named.length + others.length <= MOST_BARS;
    this.bars.replaceChildren(
      ...(fits ? named.flatMap(barCells) : [tieList(named, words)]),
      ...others.flatMap(barCells),
    );
  }
}

/** @param {View} view */
export function remarksOn({ ballot, words, k }) {
  const isOwnNeighbour = ballot.neighbours.some(({ row }) => row === ballot.row);
  const remarks = [
    isOwnNeighbour && words.text.own_neighbour,
    ballot.exact?.isLevelWithNext[k - 1] && words.text.equally_near,
  ];
  return remarks.filter(Boolean).join(" ");
}

function barCells({ name, colour, count, percentage, wins }) {
  const bar = element("div", { style: `width: ${percentage}%; background: ${colour}` });
  const cells = [
    box("bar-name", ...name),
    box("bar", bar),
    box("bar-figure", String(count)),
    box("bar-figure", `${percentage}%`),
  ];
  for (const cell of cells) cell.classList.toggle("knn-winner", wins);
  return cells;
}

function tieList(tied, words) {
  const entry = ({ name, count, wins }) =>
    element(wins ? "strong" : "span", {}, ...name, element("small", {}, ` ×${count}`));
  return box(
    "tie",
    element("div", {}, fillIn(words.text.tied_at, { share: `${tied[0].percentage}%` })),
    ...tied.map(entry),
  );
}
