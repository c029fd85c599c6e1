// The score tiles, and a word where scikit-learn would score otherwise.

import { box, changeDetector, element, setText, update } from "../lib/dom.js";
import { atK } from "../model/vote.js";

/** @type {Texts} */
const TILE_NEEDS = { test_score: "test", validation_score: "validation_curve" };

/** Scores for an earlier setting stay, faded, until the new ones come: that is calmer than a gap. @returns {Piece<MapView>} */
export function createScoreboard() {
  const nodes = [0, 1, 2].map(() => box("tile", box("tile-name"), box("tile-value"), box("tile-detail")));
  const remark = element("div", { class: "knn-crosscheck", role: "status", hidden: "" });
  const root = box("scoreboard", box("tiles", ...nodes), remark);
  const scoresChanged = changeDetector();
  return {
    root,
    draw({ latestScores, scores, crosscheck, k, shows }) {
      root.classList.toggle("knn-outdated", !scores);
      const tiles = latestScores?.tiles.filter(({ layer }) => shows(TILE_NEEDS[layer] ?? "scores")) ?? [];
      for (const [index, node] of nodes.entries()) {
        const tile = tiles[index];
        update(node, { hidden: !tile, title: tile?.help ?? "" });
        if (!tile) continue;
        const detail = (shows("best") && tile.best) || atK(tile.details, k);
        const texts = [tile.name, scores ? atK(tile.values, k) : "…", scores ? detail : "\u00a0"];
        for (const [line, text] of texts.entries()) setText(node.children[line], text);
      }
      // Once it has spoken of these scores it keeps its room, so that the curve does not jump as k moves.
      const text = shows("test") && crosscheck?.k === k ? crosscheck.text : "";
      if (scoresChanged(latestScores) || text) update(remark, { hidden: !text });
      if (text) setText(remark, text);
      update(remark.style, { visibility: text ? "" : "hidden" });
    },
  };
}
