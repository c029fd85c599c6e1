// The rail of thumbnails, and the dialog of every dataset behind it.

import { createDialog } from "../lib/dialog.js";
import { box, button, element, group, keyedList, setText, update } from "../lib/dom.js";
import { datasetsOf } from "../model/view.js";

/** @typedef {{ name: string, title: string, story: string, sign: string, hasImage?: boolean }} Entry */

/** @type {PieceMaker} */
export const createRail = (dispatch) => {
  /** @type {Texts} */
  let images;

  /** @param {Entry} entry @param {Child[]} more */
  function tile({ name, title, story, sign, hasImage }, ...more) {
    const chosen = name ? { edit: { data: name } } : { openTab: "data" };
    const choose = () => dispatch({ local: { dialog: null, isEditingTable: name === "typed" }, ...chosen });
    const image = hasImage ? element("img", { src: images[name], alt: "" }) : box("no-image", sign);
    return update(button(choose, image, element("strong", {}, title), ...more), { name, title: story });
  }

  const [thumbnails, cards] = [box("thumbnails"), box("cards")];
  const showThumbnails = keyedList(thumbnails, tile);
  const showCards = keyedList(cards, (/** @type {Entry} */ entry) =>
    tile(entry, element("span", {}, entry.story)),
  );
  const dialog = createDialog(dispatch, "datasets", cards);
  const more = button(() => dispatch({ local: { dialog: "datasets" } }));
  const root = group("rail", thumbnails, more, dialog.root);
  return {
    root,
    draw(view) {
      const { words, reply, host, local } = view;
      const [{ text }, { data, present }, datasets] = [words, reply.settings, datasetsOf(view)];
      images = view.thumbnails;
      update(root, { hidden: !view.shows("data") || present, ariaLabel: text.data });
      setText(more, text.more_data);
      /** @param {string} name @returns {Entry} */
      const entry = (name) => {
        const [title = name, story = ""] = datasets[name] ?? [];
        return { name, title, story, sign: name in reply.files ? "▦" : "", hasImage: name in images };
      };
      const offered = words.featured.filter((name) => name in datasets);
      // The one on screen is always among them, in place of the one before the last.
      const tiles = showThumbnails(
        (offered.includes(data) ? offered : offered.toSpliced(-2, 1, data)).map(entry),
      );
      const upload = host.openTab
        ? [{ name: "", title: text.upload, story: text.upload_story, sign: "+" }]
        : [];
      if (local.dialog === "datasets")
        tiles.push(...showCards([...Object.keys(datasets).map(entry), ...upload]));
      for (const node of tiles) if (node.name) update(node, { ariaPressed: node.name === data });
      dialog.show(view, text.choose_data);
    },
  };
};
