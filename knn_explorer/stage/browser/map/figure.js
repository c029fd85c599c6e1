// The maps side by side, or else the board of pictures, with the legend under them.

import { createBoard } from "../digits/board.js";
import { box, keyedList } from "../lib/dom.js";
import { createLegend } from "./legend.js";
import { createMap } from "./map.js";

/** @type {PieceMaker} */
export const createFigure = (dispatch) => {
  const pieces = [...[0, 1, 2].map((number) => createMap(dispatch, number)), createBoard(dispatch)];
  const [row, legend] = [box("maps"), createLegend()];
  const arrange = keyedList(row, (/** @type {number} */ index) => pieces[index].root);
  return {
    root: box("figure", row, legend.root),
    draw(view) {
      const shown = view.main?.scene.pixels
        ? [pieces.length - 1]
        : view.reply.maps.map(({ number }) => number);
      arrange(shown);
      for (const index of shown) pieces[index].draw(view);
      legend.draw(view);
    },
  };
};
