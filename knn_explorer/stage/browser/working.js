// The pin's prediction worked out by hand, a step at a time. Python wrote every line of it.

import { neighbourOf, verdictOf } from "./ballot.js";
import { box, button, changeDetector, element, fillIn, setText, update } from "./lib/dom.js";
import { classIcon } from "./symbols.js";
import { remarksOn } from "./vote.js";

const ROWS_PAST_K = 3;
const FEWEST_ROWS = 8;

export class Working {
  #chosen = null;
  #steps = [];
  #changed = Object.fromEntries(["steps", "table"].map((name) => [name, changeDetector()]));
  litRow = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.buttons = element("div", { class: "knn-segments knn-steps", role: "group" });
    this.heading = element("p", { class: "knn-working-heading" });
    this.scroller = element("div", { class: "knn-scroller", tabindex: 0, role: "group" });
    this.outcome = element("div", { class: "knn-outcome", role: "status" });
    this.root = box("steps-panel", this.buttons, this.heading, this.scroller, this.outcome);
    this.scroller.addEventListener("pointerleave", () => this.#light(null));
  }

  // The last, until the visitor picks another.
  get step() {
    return this.#steps.includes(this.#chosen) ? this.#chosen : this.#steps.at(-1);
  }

  get isMeasuring() {
    return !this.root.hidden && ["scale", "measure"].includes(this.step);
  }

  advance(by) {
    this.#choose(this.#steps[this.#steps.indexOf(this.step) + by] ?? this.step);
  }

  /** @param {Controls} view @param {WorkingPart} working */
  prepare({ scene, reply: { shown, settings } }, working, isWanted) {
    update(this.root, {
      hidden: !isWanted || !working || settings.show !== "steps" || !shown.includes("neighbours"),
    });
    const steps = [
      working?.scaling && "scale",
      "measure",
      "sort",
      working?.weights && "weigh",
      shown.includes("verdict") && (scene?.target ? "average" : "vote"),
    ];
    this.#steps = steps.filter(Boolean);
  }

  /** @param {View} view */
  draw(view) {
    const { words, working, pin, k, theme, ballot } = view;
    if (this.root.hidden || !pin) return;
    const { step } = this;
    if (this.#changed.steps(String(this.#steps), words)) {
      const choice = (name, index) => button(() => this.#choose(name), `${index + 1} ${words.working[name]}`);
      this.buttons.replaceChildren(...this.#steps.map(choice));
    }
    for (const [index, node] of [...this.buttons.children].entries())
      update(node, { ariaPressed: this.#steps[index] === step });
    // The arithmetic is for the place where the pin last rested.
    this.root.classList.toggle("knn-outdated", !ballot.exact);
    if (!ballot.exact || !this.#changed.table(working, pin, k, step, theme)) return;
    const query = working.query.join(", ");
    const sentence = step === "scale" ? working.scaling : words.working[`${step}_help`];
    setText(this.heading, fillIn(sentence, { k, query, rows: working.trainingRows }));
    update(this.scroller, { ariaLabel: words.working[step] });
    this.scroller.replaceChildren(this.#table(view));
    this.outcome.replaceChildren(...(["vote", "average"].includes(step) ? outcome(view) : []));
  }

  /** @param {View} view */
  #table(view) {
    const { words, working, pin, scene, k } = view;
    const { step, isMeasuring } = this;
    const count = working.isWhole ? pin.depth : Math.min(pin.depth, Math.max(FEWEST_ROWS, k + ROWS_PAST_K));
    const rows = Array.from({ length: count }, (_, rank) => ({ ...neighbourOf(pin, rank), rank }));
    if (isMeasuring) rows.sort((one, other) => one.row - other.row);
    const showsWeights = working.weights && ["weigh", "vote", "average"].includes(step);
    const cell = (tag, ...contents) => element(tag, {}, ...contents);
    const line = ({ row, label, rank, target = 0 }) => {
      const distance = showsWeights ? working.distances[rank] : working.formulas[rank];
      const node = element(
        "tr",
        {
          class: isMeasuring ? "" : rank < k ? "knn-voter" : "knn-left-out",
          onpointerenter: () => this.#light(row),
        },
        cell("td", `${words.text.row_sign}${row}`),
        cell(
          "td",
          classIcon(view, label),
          scene.target ? String(Number(target.toPrecision(6))) : scene.classes[label],
        ),
        element("td", { class: "knn-formula" }, step === "scale" ? working.scaled[rank + 1] : distance),
      );
      if (showsWeights)
        node.append(element("td", { class: "knn-formula" }, rank < k ? working.weights[rank] : ""));
      return node;
    };
    const names = [
      "row",
      scene.target ? "value" : "class",
      step === "scale" ? "scaled" : "distance",
      ...(showsWeights ? ["weight"] : []),
    ];
    const pinLine =
      step === "scale"
        ? [
            cell(
              "tr",
              cell("td", "?"),
              cell("td"),
              element("td", { class: "knn-formula" }, working.scaled[0]),
            ),
          ]
        : [];
    const rest = working.trainingRows - count;
    const foot = rest
      ? [
          cell(
            "tr",
            element(
              "td",
              { colspan: names.length, class: "knn-left-out" },
              fillIn(words.working.rest, { count: rest }),
            ),
          ),
        ]
      : [];
    const head = cell("thead", cell("tr", ...names.map((name) => cell("th", words.working[name]))));
    return cell("table", head, cell("tbody", ...pinLine, ...rows.map(line), ...foot));
  }

  #choose(step) {
    this.#chosen = step;
    this.stage.redraw();
  }

  #light(row) {
    this.litRow = row;
    this.stage.redraw();
  }
}

/** @param {View} view */
function outcome(view) {
  const { ballot, working, scene } = view;
  const lastRanks = new Map(ballot.neighbours.map(({ label }, rank) => [label, rank]));
  const totals = [...lastRanks].map(([label, rank]) =>
    element("div", {}, classIcon(view, label), `${scene.classes[label]}: ${working.totals[rank]}`),
  );
  return [
    box("totals", ...(scene.target ? [working.totals[view.k - 1]] : totals)),
    element(
      "p",
      { class: "knn-verdict" },
      element("strong", {}, verdictOf(view, ballot)),
      " ",
      remarksOn(view),
    ),
  ];
}
