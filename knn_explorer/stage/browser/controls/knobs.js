// The three sliders, and beside them a lesson's or a presenter's other controls.

import { box, update } from "../lib/dom.js";
import { datasetsOf } from "../model/view.js";
import { createControlRow } from "./control_row.js";
import { createSlider } from "./slider.js";

const SLIDERS = /** @type {const} */ (["k", "weighting", "train"]);

/** @type {PieceMaker} */
export const createKnobs = (dispatch) => {
  const sliders = SLIDERS.map((name) => createSlider(dispatch, name));
  const row = box("sliders", ...sliders.map(({ root }) => root));
  const controls = createControlRow(dispatch, "controls");
  return {
    root: box("knobs", row, controls.root),
    draw(view) {
      const { words, reply, shows } = view;
      for (const slider of sliders) slider.draw(view);
      update(row, { hidden: !SLIDERS.some((name) => shows(name)) });
      // A presenter has no thumbnails.
      const options = Object.entries(datasetsOf(view)).map(([name, [title]]) => [name, title]);
      const data = { name: "data", label: words.text.data, value: reply.settings.data, options };
      controls.show([...(reply.settings.present && shows("data") ? [data] : []), ...reply.controls], view);
    },
  };
};
