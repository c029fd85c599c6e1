// The pinned point's vote: bars and a sentence.

import { box, changeDetector, element, fillIn, setText, update } from "./dom.js";
import { icon } from "./marks.js";
import { Symbols } from "./symbols.js";

const percentage = (share) => `${Math.round(100 * share)}%`;

// Counts from a step that Python has yet to confirm, so that quick presses each move on.
export function nextRowHere({ pin, settings }) {
  return pin.rowsHere[(pin.rowsHere.indexOf(settings.pin ?? pin.row) + 1) % pin.rowsHere.length];
}

export class Vote {
  #changed = changeDetector();

  constructor(stage) {
    this.next = element("button", { type: "button", onclick: () => stage.edit({ mistake: 1 }) });
    update(this, { title: box("vote-title") });
    this.stack = box("stack", element("span"), element("button", { type: "button", onclick: () => stage.set({ pin: nextRowHere(stage.view) }) }));
    this.pictures = box("strip");
    this.bars = box("bars");
    this.verdict = element("strong");
    this.remarks = element("span");
    this.root = box("vote", box("vote-head", this.title, this.next), this.stack, this.pictures, this.bars, element("p", { class: "knn-verdict", role: "status" }, this.verdict, " ", this.remarks));
  }

  draw(view) {
    const { words, scene, pin, theme, k, reply } = view;
    update(this.next, { hidden: !reply.shown.includes("tabs") });
    setText(this.next, words.text.next_mistake);
    update(this.root, { hidden: !pin });
    if (!pin || !this.#changed(pin, k, theme)) return;
    update(this.stack, { hidden: pin.rowsHere.length < 2 });
    setText(this.stack.firstChild, fillIn(words.text.rows_here, { count: pin.rowsHere.length }));
    setText(this.stack.lastChild, words.text.next_here);
    this.#drawBars(view);
    const picture = (src, alt, colour) => element("img", { src, alt, style: `border-color: ${colour}` });
    const [own, ...others] = pin.pictures.slice(0, k + 1);
    const neighbours = others.map((src, rank) => picture(src, scene.classes[pin.labels[rank]], words.styles[pin.labels[rank]].colour));
    this.pictures.replaceChildren(...(own ? [picture(own, pin.title, theme.ink), "→"] : []), ...neighbours);
    setText(this.title, pin.title);
    setText(this.verdict, pin.verdicts[k - 1]);
    setText(this.remarks, pin.remarks[k - 1]);
  }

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
    const rest = { name: [icon([]), words.text.others], colour: "var(--quiet)", count: pin.otherCounts[k - 1], share: pin.otherShares[k - 1], wins: false };
    const others = rest.count ? [rest] : [];
    // Only a tie names more classes than there are lines, and its bars would all be alike.
    const fits = named.length + others.length <= pin.barLines;
    this.bars.style.setProperty("--lines", pin.barLines);
    this.bars.replaceChildren(...(fits ? named.flatMap(barCells) : [tieList(named, words)]), ...others.flatMap(barCells));
  }
}

function barCells({ name, colour, count, share, wins }) {
  const bar = element("div", { style: `width: ${100 * share}%; background: ${colour}` });
  const cells = [box("bar-name", ...name), box("bar", bar), box("bar-figure", String(count)), box("bar-figure", percentage(share))];
  for (const cell of cells) cell.classList.toggle("knn-winner", wins);
  return cells;
}

function tieList(tied, words) {
  const entry = ({ name, count, wins }) => element(wins ? "strong" : "span", {}, ...name, element("small", {}, ` ×${count}`));
  return box("tie", element("div", {}, fillIn(words.text.tied_at, { share: percentage(tied[0].share) })), ...tied.map(entry));
}
