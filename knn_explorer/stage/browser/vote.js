// The pinned point's vote: bars and a sentence.

import { box, changeDetector, element, fillIn, setText, update } from "./dom.js";
import { icon } from "./marks.js";
import { Symbols } from "./symbols.js";

const percentage = (share) => `${Math.round(100 * share)}%`;

// Counts from a step that Python has yet to confirm, so that quick presses each move on.
/** @param {View} view */
export function nextRowHere({ pin, settings }) {
  return pin.rowsHere[(pin.rowsHere.indexOf(Number(settings.pin ?? pin.row)) + 1) % pin.rowsHere.length];
}

/** @param {Stage} stage */
function pinNextMistake(stage) {
  const { scene, predictions, settings, pin, words, bounds } = stage.view;
  if (!predictions) return;
  const isMistake = (point) => scene.tests[point] && predictions[point] !== scene.labels[point];
  const mistakes = [...scene.rows.keys()].filter(isMistake);
  const point = mistakes.find((each) => scene.rows[each] > Number(settings.pin ?? pin.row)) ?? mistakes[0];
  if (point === undefined) return stage.notice.announce(words.text.no_mistakes);
  const [x, y] = scene.positions.subarray(2 * point);
  const isInView = bounds[0] < x && x < bounds[1] && bounds[2] < y && y < bounds[3];
  stage.set({ pin: scene.rows[point], ...(isInView ? {} : { zoom: "" }) });
}

export class Vote {
  #changed = changeDetector();

  /** @param {Stage} stage */
  constructor(stage) {
    this.next = element("button", { type: "button", onclick: () => pinNextMistake(stage) });
    this.title = box("vote-title");
    this.stack = box(
      "stack",
      element("span"),
      element("button", { type: "button", onclick: () => stage.set({ pin: nextRowHere(stage.view) }) }),
    );
    this.pictures = box("strip");
    this.bars = box("bars");
    this.verdict = element("strong");
    this.remarks = element("span");
    this.root = box(
      "vote",
      box("vote-head", this.title, this.next),
      this.stack,
      this.pictures,
      this.bars,
      element("p", { class: "knn-verdict", role: "status" }, this.verdict, " ", this.remarks),
    );
  }

  /** @param {View} view */
  draw(view) {
    const { words, scene, pin, theme, k, reply } = view;
    update(this.next, {
      hidden: !reply.shown.includes("tabs"),
      disabled: !view.predictions && view.reply.progress.scores > 0,
    });
    setText(this.next, words.text.next_mistake);
    update(this.root, { hidden: !pin });
    if (!pin || !this.#changed(pin, k, theme)) return;
    update(this.stack, { hidden: pin.rowsHere.length < 2 });
    setText(this.stack.firstChild, fillIn(words.text.rows_here, { count: pin.rowsHere.length }));
    setText(this.stack.lastChild, words.text.next_here);
    this.#drawBars(view);
    const picture = (src, alt, colour) => element("img", { src, alt, style: `border-color: ${colour}` });
    const [own, ...others] = pin.pictures.slice(0, k + 1);
    const neighbours = others.map((src, rank) =>
      picture(src, scene.classes[pin.labels[rank]], words.styles[pin.labels[rank]].colour),
    );
    this.pictures.replaceChildren(...(own ? [picture(own, pin.title, theme.ink), "→"] : []), ...neighbours);
    setText(this.title, pin.title);
    setText(this.verdict, pin.verdicts[k - 1]);
    setText(this.remarks, pin.remarks[k - 1]);
  }

  /** @param {View} view */
  #drawBars({ words, scene, pin, theme, k }) {
    const first = (k - 1) * scene.classes.length;
    const symbols = new Symbols(words.styles, theme, 0, 1.25);
    const named = Array.from(pin.barOrder.subarray(first, first + pin.named[k - 1]), (label) => ({
      name: [icon([symbols.point(label, false)]), scene.classes[label]],
      colour: words.styles[label].colour,
      count: pin.counts[first + label],
      share: pin.shares[first + label],
      wins: label === pin.winners[k - 1],
    }));
    const rest = {
      name: [icon([]), words.text.others],
      colour: "var(--quiet)",
      count: pin.otherCounts[k - 1],
      share: pin.otherShares[k - 1],
      wins: false,
    };
    const others = rest.count ? [rest] : [];
    // Only a tie names more classes than there are lines, and its bars would all be alike.
    const fits = named.length + others.length <= pin.barLines;
    this.bars.style.setProperty("--lines", String(pin.barLines));
    this.bars.replaceChildren(
      ...(fits ? named.flatMap(barCells) : [tieList(named, words)]),
      ...others.flatMap(barCells),
    );
  }
}

function barCells({ name, colour, count, share, wins }) {
  const bar = element("div", { style: `width: ${100 * share}%; background: ${colour}` });
  const cells = [
    box("bar-name", ...name),
    box("bar", bar),
    box("bar-figure", String(count)),
    box("bar-figure", percentage(share)),
  ];
  for (const cell of cells) cell.classList.toggle("knn-winner", wins);
  return cells;
}

function tieList(tied, words) {
  const entry = ({ name, count, wins }) =>
    element(wins ? "strong" : "span", {}, ...name, element("small", {}, ` ×${count}`));
  return box(
    "tie",
    element("div", {}, fillIn(words.text.tied_at, { share: percentage(tied[0].share) })),
    ...tied.map(entry),
  );
}
