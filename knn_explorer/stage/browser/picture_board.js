// In the map's place, where rows are pictures: the query, its neighbours, and the test mistakes.

import { DigitPad } from "./digit_pad.js";
import { channels } from "./lib/colours.js";
import { box, button, changeDetector, element, fillIn, setText, update } from "./lib/dom.js";
import { isMistake } from "./map_marks.js";

const MOST_SHOWN = 30;
const SHIFTS = { left: ["←", -1, 0], up: ["↑", 0, -1], down: ["↓", 0, 1], right: ["→", 1, 0] };

export class PictureBoard {
  #rank = 0;
  #changed = Object.fromEntries(["query", "mistakes"].map((name) => [name, changeDetector()]));

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.pad = new DigitPad(stage);
    this.clear = button(() => stage.set({ ink: "", shift: "0,0" }));
    this.shifts = Object.values(SHIFTS).map(([sign, ...by]) => button(() => this.#shift(by), sign));
    this.shiftRow = box("segments", ...this.shifts);
    this.titles = Object.fromEntries(
      ["own", "numbers", "difference", "neighbours", "mistakes"].map((name) => [name, box("board-title")]),
    );
    this.numbers = element("div", { class: "knn-pixels", role: "img" });
    this.difference = element("div", { class: "knn-pixels", role: "img" });
    this.neighbours = element("div", { class: "knn-neighbour-pictures", role: "group" });
    this.mistakes = element("div", { class: "knn-mistake-pictures", role: "group" });
    const { own, numbers, difference, neighbours, mistakes } = this.titles;
    this.columns = [
      box("column", own, this.pad.root, this.clear),
      box("column", numbers, this.numbers, this.shiftRow),
      box("column", difference, this.difference),
    ];
    this.root = box(
      "board",
      box("columns", ...this.columns),
      neighbours,
      this.neighbours,
      mistakes,
      this.mistakes,
    );
  }

  /** @param {View} view */
  draw(view) {
    const { words, scene, ballot, reply, k, theme, predictions, settings } = view;
    const text = words.pictures;
    const canDraw = this.stage.host.canDraw && !(reply.lesson?.ask && !reply.lesson.isRevealed);
    const showsNeighbours = Boolean(ballot) && reply.shown.includes("neighbours");
    update(this.columns[0], { hidden: !(canDraw || settings.ink) || !ballot, inert: !canDraw });
    update(this.columns[1], { hidden: !ballot });
    update(this.shiftRow, { hidden: !canDraw });
    update(this.columns[2], { hidden: !showsNeighbours || !ballot.exact });
    update(this.clear, {
      hidden: !canDraw,
      textContent: text.clear,
      disabled: !settings.ink && settings.shift === "0,0",
    });
    for (const [index, name] of Object.keys(SHIFTS).entries())
      update(this.shifts[index], { ariaLabel: text[name], title: text[name] });
    this.pad.draw(view);
    const rank = Math.min(this.#rank, k - 1);
    const titles = {
      own: text.own,
      numbers: text.numbers,
      difference: fillIn(text.difference, { rank: rank + 1 }),
      neighbours: showsNeighbours
        ? fillIn(k > MOST_SHOWN ? text.first_neighbours : text.neighbours, { k, shown: MOST_SHOWN })
        : "",
    };
    for (const [name, title] of Object.entries(titles)) setText(this.titles[name], title);
    for (const name of ["numbers", "difference", "neighbours"])
      update(this[name], { ariaLabel: titles[name] });
    if (ballot && this.#changed.query(ballot.exact, ballot.row, k, rank, theme, showsNeighbours))
      this.#drawQuery(view, rank, showsNeighbours);
    const wrong = [...scene.rows.keys()].filter((point) => scene.tests[point] && isMistake(view, point));
    setText(this.titles.mistakes, wrong.length ? fillIn(text.mistakes, { count: wrong.length }) : "");
    if (this.#changed.mistakes(scene, theme, String(wrong.map((point) => [point, predictions[point]])))) {
      const entry = (point) => {
        const [row, name, predicted] = [
          scene.rows[point],
          scene.classes[scene.labels[point]],
          scene.classes[predictions[point]],
        ];
        const node = button(() => this.stage.set({ pin: row }), small(view, row), `${name}→${predicted}`);
        return Object.assign(node, { ariaLabel: fillIn(text.mistake, { row, name, predicted }) });
      };
      this.mistakes.replaceChildren(...wrong.map(entry));
    }
  }

  /** @param {View} view */
  #drawQuery(view, chosen, showsNeighbours) {
    const { ballot, scene, theme, words } = view;
    const size = scene.side ** 2;
    fillGrid(
      this.numbers,
      ballot.exact?.pixels ?? pixelsOf(scene, ballot.row),
      scene,
      () => theme.ink,
      theme.paper,
    );
    const differences = ballot.exact?.differences.subarray(chosen * size, (chosen + 1) * size) ?? [];
    fillGrid(this.difference, differences, scene, (value) => (value > 0 ? "#1c64b8" : "#c2410c"), "#fff");
    const entry = ({ row, label, distance = 0 }, rank) => {
      const node = button(
        () => this.#choose(rank),
        small(view, row),
        element("strong", {}, scene.classes[label]),
        element("span", {}, distance.toPrecision(3)),
      );
      node.style.setProperty("--class", scene.styles[label].colour);
      return Object.assign(node, {
        ariaPressed: String(rank === chosen),
        title: fillIn(words.text.hover_point, { row, name: scene.classes[label] }),
      });
    };
    const hadFocus = this.neighbours.contains(document.activeElement);
    this.neighbours.replaceChildren(
      ...ballot.neighbours.slice(0, showsNeighbours ? MOST_SHOWN : 0).map(entry),
    );
    if (hadFocus) this.neighbours.querySelectorAll("button")[chosen]?.focus();
  }

  #choose(rank) {
    this.#rank = rank;
    this.stage.redraw();
  }

  #shift(by) {
    const { settings, words } = this.stage.view;
    const most = words.ink.farthestShift;
    this.stage.set({
      shift: settings.shift
        .split(",")
        .map((at, axis) => Math.max(-most, Math.min(most, Number(at) + by[axis])))
        .join(),
    });
  }
}

/** @param {Scene} scene */
function pixelsOf({ pixels, rows, side }, row) {
  const start = rows.indexOf(row) * side ** 2;
  return pixels.subarray(start, start + side ** 2);
}

/** @param {Scene} scene */
function fillGrid(grid, values, scene, colourOf, onDark) {
  const { darkest, side } = scene;
  const cell = (value) => {
    const strength = Math.min(1, Math.abs(value) / darkest);
    // The middle of the range is skipped, where neither dark nor light figures could be read.
    const opacity = strength > 0.5 ? 0.5 + strength / 2 : 0.75 * strength;
    const style = `background: rgb(${channels(colourOf(value)).join(" ")} / ${opacity}); ${strength > 0.5 ? `color: ${onDark}` : ""}`;
    return element(
      "span",
      { style, class: value ? "" : "knn-zero" },
      String(Math.round(value)).replace("-", "−"),
    );
  };
  grid.style.setProperty("--side", side);
  grid.replaceChildren(...Array.from(values, cell));
}

/** @param {View} view */
function small({ scene, theme }, row) {
  const canvas = element("canvas", { width: scene.side, height: scene.side });
  const colours = [...pixelsOf(scene, row)].flatMap((value) => [
    ...channels(theme.ink),
    (255 * value) / scene.darkest,
  ]);
  canvas.getContext("2d").putImageData(new ImageData(Uint8ClampedArray.from(colours), scene.side), 0, 0);
  return canvas;
}
