// The score tiles, and the curve with its marker for the current k.

import { box, changeDetector, element, setText, update } from "./dom.js";
import { Plotly, themed } from "./plots.js";
import { Progress } from "./progress.js";

const atK = (texts, k) => (Array.isArray(texts) ? (texts[k - 1] ?? "") : texts);

export class Scoreboard {
  #curveChanged = changeDetector();
  #scoresChanged = changeDetector();

  /** @param {Stage} stage */
  constructor(stage) {
    this.tiles = [0, 1, 2].map(() => box("tile", box("tile-name"), box("tile-value"), box("tile-detail")));
    this.plot = element("div", { "aria-hidden": true });
    this.markerLabel = element("span");
    this.marker = box("k-marker", this.markerLabel);
    this.curve = element("div", { class: "knn-curve", role: "img" }, this.plot, this.marker);
    this.progress = new Progress();
    this.opinion = element("div", { class: "knn-opinion", role: "status", hidden: "" });
    this.root = box("scoreboard", box("tiles", ...this.tiles), this.opinion, this.curve, this.progress.root);
    this.curve.addEventListener("click", (event) => this.#pick(event, stage));
  }

  measure() {
    this.size = { width: this.curve.clientWidth, height: this.curve.clientHeight };
  }

  // Scores for an earlier setting stay, faded, until the new ones come: that is calmer than a gap.
  /** @param {View} view */
  draw({ words, anyScores, scores, opinion, theme, k, reply }) {
    this.#drawOpinion(opinion?.k === k ? opinion.text : "", anyScores);
    update(this.root, { hidden: !k });
    this.root.classList.toggle("knn-outdated", !scores);
    update(this.curve, { hidden: !reply.shown.includes("curve") });
    update(this.curve, { ariaLabel: words.text.curve });
    this.progress.show(words.text.working, reply.progress.scores);
    update(this.marker, { hidden: !anyScores });
    if (!anyScores || !k) return;
    anyScores.tiles.forEach((tile, index) => {
      const texts = [
        atK(tile.name, k),
        scores ? atK(tile.values, k) : "…",
        scores ? atK(tile.details, k) : "\u00a0",
      ];
      for (const [line, text] of texts.entries()) setText(this.tiles[index].children[line], text);
      this.tiles[index].classList.toggle("knn-long", atK(tile.values, 1).length > 10);
      update(this.tiles[index], { title: tile.help ?? "" });
    });
    if (this.curve.hidden || !this.size.width || !Plotly) return;
    if (this.#curveChanged(anyScores, theme, this.size.width, this.size.height)) {
      this.nextFigure = themed(anyScores.figure, theme, this.size);
      // Plotly takes a frame or more, so the map is painted first.
      requestAnimationFrame(() => setTimeout(() => this.#drawCurve()));
    }
    this.k = k;
    this.#placeMarker(k);
  }

  // Once it has had something to say about these scores it keeps its room, so that the curve does not jump as k moves.
  #drawOpinion(text, scores) {
    if (this.#scoresChanged(scores) || text) update(this.opinion, { hidden: !text });
    if (text) setText(this.opinion, text);
    update(this.opinion.style, { visibility: text ? "" : "hidden" });
  }

  #drawCurve() {
    if (this.figure === this.nextFigure) return;
    this.figure = this.nextFigure;
    Plotly.react(this.plot, this.figure);
    this.#findPlotArea();
    this.#placeMarker(this.k);
  }

  #placeMarker(k) {
    if (!this.figure) return;
    const [low, high] = this.figure.layout.xaxis.range;
    this.marker.style.translate = `${this.area.left + Math.min(1, (Math.log10(k) - low) / (high - low)) * this.area.width}px`;
    update(this.markerLabel, { className: Math.log10(k) > 0.8 * high ? "knn-leftward" : "" });
    setText(this.markerLabel, `k = ${k}`);
  }

  // The legend may take one line or two, and Plotly moves the top of the plot to suit.
  #findPlotArea() {
    const { l, t, w, h } = Reflect.get(this.plot, "_fullLayout")._size;
    this.area = { left: l, width: w };
    Object.assign(this.marker.style, { top: `${t}px`, height: `${h}px` });
  }

  #pick(event, stage) {
    if (!this.figure || !stage.reply.shown.includes("k")) return;
    const [low, high] = this.figure.layout.xaxis.range;
    const share =
      (event.clientX - this.curve.getBoundingClientRect().left - this.area.left) / this.area.width;
    stage.slide(
      "k",
      Math.max(1, Math.min(stage.view.scene.kMax, Math.round(10 ** (low + share * (high - low))))),
      false,
    );
  }
}
