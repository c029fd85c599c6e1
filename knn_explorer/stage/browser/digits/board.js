// In the map's place, where rows are pictures: the query, its neighbours, and the test mistakes.

import { channels } from "../lib/colours.js";
import { box, button, changeDetector, element, group, keyedList, setText, update } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";
import { raster } from "../map/marks.js";
import { testMistakes } from "../model/vote.js";
import { createPad } from "./pad.js";

const MOST_SHOWN = 30;
const SHIFTS = /** @type {const} */ ([
  ["left", "←", -1, 0],
  ["up", "↑", 0, -1],
  ["down", "↓", 0, 1],
  ["right", "→", 1, 0],
]);

/** @type {PieceMaker} */
export const createBoard = (dispatch) => {
  /** @type {MapView} */
  let shown;
  const pad = createPad(dispatch);
  const clear = button(() => dispatch({ set: { ink: "", shift: "0,0" } }));
  const shifts = SHIFTS.map(([, sign, ...by]) => button(() => dispatch(shifting(shown, by)), sign));
  const shiftRow = box("segments", ...shifts);
  const [numbers, difference] = [0, 1].map(() => element("div", { class: "knn-pixels", role: "img" }));
  const [neighbours, mistakes] = [group("neighbour-pictures"), group("mistake-pictures")];
  const titled = [pad.root, numbers, difference, neighbours, mistakes];
  const titles = titled.map(() => box("board-title"));
  const columns = [[clear], [shiftRow], []].map((more, index) =>
    box("column", titles[index], titled[index], ...more),
  );
  const root = box("board", box("columns", ...columns), titles[3], neighbours, titles[4], mistakes);

  const showNeighbours = keyedList(
    neighbours,
    (/** @type {Neighbour & { rank: number }} */ { row, label, distance, rank }) => {
      const { classes, styles } = shown.scene;
      const texts = [element("strong", {}, classes[label]), element("span", {}, distance.toPrecision(3))];
      const node = button(() => dispatch({ local: { comparedRank: rank } }), pictureOf(shown, row), ...texts);
      node.style.setProperty("--class", styles[label].colour);
      return update(node, { title: fillIn(shown.words.text.hover_point, { row, name: classes[label] }) });
    },
  );
  const showMistakes = keyedList(
    mistakes,
    (/** @type {{ row: number, name: string, predicted: string }} */ facts) => {
      const node = button(
        () => dispatch({ set: { pin: facts.row } }),
        pictureOf(shown, facts.row),
        `${facts.name}→${facts.predicted}`,
      );
      return update(node, { ariaLabel: fillIn(shown.words.pictures.mistake, facts) });
    },
  );
  const queryChanged = changeDetector();

  return {
    root,
    draw({ main, room }) {
      if (!main) return;
      shown = main;
      const { words, scene, vote, k, theme, settings, predictions } = main;
      const [say, look] = [words.pictures, [theme.ink, words.language]];
      root.style.setProperty("--width", `${Math.min(room.width, 1.35 * room.height)}px`);
      root.style.setProperty("--height", `${room.height}px`);
      const canDraw = main.host.canDraw && !main.isAsking;
      const voters = vote && main.shows("neighbours") ? vote.neighbours.slice(0, MOST_SHOWN) : [];
      const compared = Math.min(main.local.comparedRank, voters.length - 1);
      update(columns[0], { hidden: !vote || !(canDraw || settings.ink), inert: !canDraw });
      update(columns[1], { hidden: !vote });
      update(columns[2], { hidden: !voters.length });
      update(shiftRow, { hidden: !canDraw });
      update(clear, {
        hidden: !canDraw,
        textContent: say.clear,
        disabled: !settings.ink && settings.shift === "0,0",
      });
      for (const [index, [name]] of SHIFTS.entries())
        update(shifts[index], { ariaLabel: say[name], title: say[name] });
      pad.draw(main);

      // A mistake's caption is the verdict on that row.
      const wrong = main.shows("verdict") ? testMistakes(main) : [];
      const nameOf = (/** @type {number} */ label = 0) => scene.classes[label];
      showMistakes(
        wrong.map((point) => ({
          row: scene.rows[point],
          name: nameOf(scene.labels[point]),
          predicted: nameOf(predictions?.[point]),
          look,
        })),
      );
      for (const [rank, node] of showNeighbours(
        voters.map((voter, rank) => ({ ...voter, rank, look })),
      ).entries())
        update(node, { ariaPressed: rank === compared });
      const texts = [
        say.own,
        say.numbers,
        fillIn(say.difference, { rank: compared + 1 }),
        voters.length
          ? fillIn(k > MOST_SHOWN ? say.first_neighbours : say.neighbours, { k, shown: MOST_SHOWN })
          : "",
        wrong.length ? fillIn(say.mistakes, { count: wrong.length }) : "",
      ];
      for (const [index, text] of texts.entries()) {
        setText(titles[index], text);
        if (index) update(titled[index], { ariaLabel: text });
      }
      if (!vote || !queryChanged(vote.exact, vote.row, voters[compared]?.row, theme)) return;
      const query = [...(vote.exact?.pixels ?? pixelsOf(scene, vote.row ?? 0))];
      fillGrid(numbers, query, scene, () => theme.ink, theme.paper);
      const gaps = Array.from(pixelsOf(scene, voters[compared]?.row), (value, pixel) => value - query[pixel]);
      fillGrid(difference, gaps, scene, (value) => (value > 0 ? "#1c64b8" : "#c2410c"), "#fff");
    },
  };
};

/** @param {MapView} view @param {number[]} by @returns {Action} */
function shifting({ settings, words }, by) {
  const most = words.ink.farthestShift;
  const shift = settings.shift
    .split(",")
    .map((at, axis) => Math.max(-most, Math.min(most, Number(at) + by[axis])));
  return { set: { shift: shift.join() } };
}

/** @param {Scene} scene @param {number} row */
function pixelsOf({ pixels = new Uint8Array(), rows, side = 0 }, row) {
  const start = rows.indexOf(row) * side ** 2;
  return pixels.subarray(start, start + side ** 2);
}

/** @param {HTMLElement} grid @param {number[]} values @param {Scene} scene @param {(value: number) => string} colourOf @param {string} onDark */
function fillGrid(grid, values, { darkest = 1, side }, colourOf, onDark) {
  const cells = values.map((value) => {
    const strength = Math.min(1, Math.abs(value) / darkest);
    // The middle of the range is skipped, where neither dark nor light figures could be read.
    const opacity = strength > 0.5 ? 0.5 + strength / 2 : 0.75 * strength;
    const style = `background: rgb(${channels(colourOf(value)).join(" ")} / ${opacity}); ${strength > 0.5 ? `color: ${onDark}` : ""}`;
    return element(
      "span",
      { style, class: value ? "" : "knn-zero" },
      String(Math.round(value)).replace("-", "−"),
    );
  });
  grid.style.setProperty("--side", String(side));
  grid.replaceChildren(...cells);
}

/** @param {MapView} view @param {number} row */
function pictureOf({ scene, theme }, row) {
  const [{ side = 0, darkest = 1 }, pixels, ink] = [scene, pixelsOf(scene, row), channels(theme.ink)];
  // A raster's rows run upwards, and a picture's downwards.
  const upwards = pixels.map(
    (_, index) => pixels[(side - 1 - Math.floor(index / side)) * side + (index % side)],
  );
  return raster(upwards, side, (value) => [...ink, (255 * value) / darkest]);
}
