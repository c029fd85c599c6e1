// The score tiles, and the curve with its marker for the current k.

import { Chart } from "./chart.js";
import { box, changeDetector, element, setText, update } from "./lib/dom.js";
import { Progress } from "./progress.js";

const CURVES = ["train_curve", "test_curve", "validation_curve"];

const TILE_NEEDS = { test_score: "test", validation_score: "validation_curve" };

export const atK = (texts, k) => (Array.isArray(texts) ? (texts[k - 1] ?? "") : texts);

/** @param {Reply} reply */
export const showsCurve = ({ shown, settings }) =>
  settings.show === "curve" && shown.includes("curve") && CURVES.some((curve) => shown.includes(curve));

export class Scoreboard {
  #scoresChanged = changeDetector();

  /** @param {Stage} stage */
  constructor(stage) {
    this.tiles = [0, 1, 2].map(() => box("tile", box("tile-name"), box("tile-value"), box("tile-detail")));
    this.tileRow = box("tiles", ...this.tiles);
    this.chart = new Chart(stage);
    this.markerLabel = element("span");
    this.marker = box("k-marker", this.markerLabel);
    this.curve = this.chart.root;
    this.curve.classList.add("knn-curve");
    this.curve.append(this.marker);
    this.curve.addEventListener("click", (event) => this.#pick(event, stage));
    this.progress = new Progress();
    this.opinion = element("div", { class: "knn-opinion", role: "status", hidden: "" });
    this.root = box("scoreboard", this.tileRow, this.opinion, this.curve, this.progress.root);
  }

  // Scores for an earlier setting stay, faded, until the new ones come: that is calmer than a gap.
  /** @param {View} view */
  draw(view) {
    const { words, anyScores, scores, opinion, k, reply } = view;
    const showsTiles =
      reply.shown.includes("scores") &&
      reply.maps.length === 1 &&
      !["steps", "tree", "splits"].includes(reply.settings.show);
    this.#drawOpinion(
      showsTiles && reply.shown.includes("test") && opinion?.k === k ? opinion.text : "",
      anyScores,
    );
    update(this.tileRow, { hidden: !showsTiles });
    update(this.curve, { hidden: !showsCurve(reply), ariaLabel: words.text.curve });
    update(this.root, { hidden: !k || (this.tileRow.hidden && this.curve.hidden) });
    this.root.classList.toggle("knn-outdated", !scores);
    this.progress.show(words.text.working, reply.progress.scores);
    if (anyScores && k) {
      this.#drawTiles(view);
      if (!this.curve.hidden) this.chart.draw(anyScores.figure, view);
    }
    update(this.marker, { hidden: !this.chart.figure });
    if (this.chart.figure && k) this.#placeMarker(k);
  }

  /** @param {View} view */
  #drawTiles({ anyScores, scores, k, reply: { shown } }) {
    const tiles = anyScores.tiles.filter(
      ({ layer }) => !TILE_NEEDS[layer] || shown.includes(TILE_NEEDS[layer]),
    );
    for (const [index, node] of this.tiles.entries()) {
      const tile = tiles[index];
      update(node, { hidden: !tile, title: tile?.help ?? "" });
      if (!tile) continue;
      const detail = (shown.includes("best") && tile.best) || atK(tile.details, k);
      const texts = [tile.name, scores ? atK(tile.values, k) : "…", scores ? detail : "\u00a0"];
      for (const [line, text] of texts.entries()) setText(node.children[line], text);
    }
  }

  // Once it has had something to say about these scores it keeps its room, so that the curve does not jump as k moves.
  #drawOpinion(text, scores) {
    if (this.#scoresChanged(scores) || text) update(this.opinion, { hidden: !text });
    if (text) setText(this.opinion, text);
    update(this.opinion.style, { visibility: text ? "" : "hidden" });
  }

  #placeMarker(k) {
    const { xaxis, margin, width } = this.chart.figure.layout;
    const share = Math.min(1, (Math.log10(k) - xaxis.range[0]) / (xaxis.range[1] - xaxis.range[0]));
    this.marker.style.translate = `${margin.l + share * (width - margin.l - margin.r)}px`;
    update(this.marker.style, { top: `${margin.t}px`, bottom: `${margin.b}px` });
    update(this.markerLabel, { className: share > 0.6 ? "knn-leftward" : "" });
    setText(this.markerLabel, `k = ${k}`);
  }

  /** @param {MouseEvent} event @param {Stage} stage */
  #pick(event, stage) {
    if (!this.chart.figure || !stage.reply.shown.includes("k")) return;
    const { xaxis, margin, width } = this.chart.figure.layout;
    const [low, high] = xaxis.range;
    const share =
      (event.clientX - this.curve.getBoundingClientRect().left - margin.l) / (width - margin.l - margin.r);
    stage.slide(
      "k",
      Math.max(1, Math.min(stage.view.scene.kMax, Math.round(10 ** (low + share * (high - low))))),
      false,
    );
  }
}
