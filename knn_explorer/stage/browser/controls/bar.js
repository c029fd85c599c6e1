// The bar above the map: the data's story or a hint, then what can be done with the map.

import { box, button, namedButtons, setText, update } from "../lib/dom.js";
import { fillIn } from "../lib/text.js";
import { createControlRow } from "./control_row.js";
import { createMenu } from "./menu.js";

const IMAGES = ["map.png", "map.svg", "curve.png", "curve.svg"];

/** @type {PieceMaker} */
export const createBar = (dispatch) => {
  /** @type {View} */
  let shown;
  const buttons = namedButtons({
    bring_back: () => dispatch({ edit: { bringBack: true } }),
    edit_table: () => dispatch({ local: { isEditingTable: !shown.local.isEditingTable } }),
    draw: () => dispatch({ local: { isDrawing: !shown.local.isDrawing } }),
    keep_map: () => dispatch({ edit: { keepMap: true } }),
    one_map: () => dispatch({ set: { beside: "" } }),
    copy: () => dispatch({ local: { wantsLink: true } }),
    web_page: () => dispatch({ openTab: "export" }),
    // One button for both ways, so that it keeps the focus.
    present: () => dispatch({ set: { present: Number(!shown.reply.settings.present) } }),
  });
  const saves = IMAGES.map((name) =>
    button(() => dispatch({ local: { wantedImages: [...new Set([...shown.local.wantedImages, name])] } })),
  );
  const switches = createControlRow(dispatch, "switches");
  const layers = createMenu("layers", switches.root, buttons.keep_map, buttons.one_map);
  const share = createMenu("share", buttons.copy, ...saves, buttons.web_page);
  const hint = box("hint");
  const actions = [
    buttons.bring_back,
    buttons.edit_table,
    buttons.draw,
    layers.root,
    share.root,
    buttons.present,
  ];
  return {
    root: box("bar-above", hint, box("actions", ...actions)),
    draw(view) {
      shown = view;
      const { words, reply, host, main, tool, beside } = view;
      const [{ text }, { present }] = [words, reply.settings];
      buttons.show(
        {
          ...text,
          bring_back: reply.bringBack ?? "",
          present: present ? text.leave_presentation : text.present,
        },
        {
          bring_back: reply.bringBack,
          edit_table: reply.typed,
          draw: reply.drawing,
          keep_map: host.openTab,
          one_map: host.openTab && reply.maps.length > 1,
          copy: host.addressOf,
          web_page: host.openTab && view.shows("tabs") && !present,
        },
      );
      update(buttons.draw, { ariaPressed: Boolean(tool) });
      update(buttons.edit_table, { ariaPressed: beside.editor });
      for (const [index, name] of IMAGES.entries()) {
        const [subject, format] = name.split(".");
        const applies =
          subject === "map" ? !main?.scene.pixels : beside.panel && main?.panel?.script.savedChart;
        const textContent = fillIn(text[`save_${subject}`], { format: format.toUpperCase() });
        update(saves[index], { textContent, hidden: !applies });
      }
      setText(layers.opener, text.layers);
      setText(share.opener, text.share);
      update(layers.root, { hidden: !reply.layers.length });
      switches.show(reply.layers, view);
      const warning = warningFor(view);
      setText(hint, warning || (tool ? text[`${tool}_help`] : reply.lesson || present ? "" : reply.story));
      hint.classList.toggle("knn-matters", Boolean(warning));
    },
  };
};

/** @param {View} view */
function warningFor({ words, main, settings, reply }) {
  if (reply.drawing?.reset && reply.linkOmits && !settings.data.startsWith("upload")) return reply.linkOmits;
  if (!main || main.scene.hint || settings.k <= main.scene.kMax) return main?.scene.hint;
  return fillIn(words.text.few_points, { rows: main.scene.kMax, k: settings.k });
}
