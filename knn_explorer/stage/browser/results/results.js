// What stands beside the maps: the scores, the panel and the vote; or else the typed table's editor.

import { createTableEditor } from "../controls/table_editor.js";
import { box, update } from "../lib/dom.js";
import { createProgress } from "../lib/progress.js";
import { createScoreboard } from "./scoreboard.js";
import { createVoteBox } from "./vote_box.js";

/** @type {PieceMaker} */
export const createResults = (dispatch) => {
  const [editor, tiles, vote, progress] = [
    createTableEditor(dispatch),
    createScoreboard(),
    createVoteBox(dispatch),
    createProgress(),
  ];
  /** Each is made when it is first shown. @type {Record<string, Piece<MapView>>} */
  const panels = {};
  const root = box("results", editor.root, tiles.root, vote.root, progress.root);
  return {
    root,
    draw(view) {
      const { main, beside, reply, words } = view;
      const { name } = reply.panel;
      update(root, { hidden: !beside.any });
      root.classList.toggle("knn-stale", !main || main.isStale);
      if (main?.panel && !panels[name]) {
        panels[name] = main.panel.script.create(dispatch, (state) => dispatch({ panelState: [name, state] }));
        vote.root.before(panels[name].root);
      }
      /** @param {Piece<MapView>} piece @param {boolean} isShown */
      const show = (piece, isShown) => {
        update(piece.root, { hidden: !isShown });
        if (isShown && main) piece.draw(main);
      };
      editor.draw(view);
      show(tiles, beside.tiles);
      show(vote, beside.vote);
      for (const [each, panel] of Object.entries(panels)) show(panel, beside.panel && each === name);
      progress.show(
        words.text.computing,
        beside.tiles || beside.panel ? (reply.progress.panel ?? reply.progress.scores) : undefined,
      );
    },
  };
};
