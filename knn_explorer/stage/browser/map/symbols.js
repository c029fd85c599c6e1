// How each thing on the map looks: a point, a voter, a mistake, the pin.

import { CIRCLE, pairs } from "./marks.js";
import { icon } from "./svg.js";

const MOST_OUTLINED = 2500;
const CROSS = pairs(-1, -1, 1, 1, 0, 0, 1, -1, -1, 1);

export class Symbols {
  /** @param {Scene["styles"]} styles @param {Theme} theme */
  constructor(styles, theme, pointCount = 200, scale = 1) {
    this.styles = styles;
    this.theme = theme;
    this.scale = scale;
    this.isCrowded = pointCount > MOST_OUTLINED;
    this.size = scale * Math.max(1.7, Math.min(8, 4.7 * (200 / Math.max(1, pointCount)) ** 0.3));
  }

  /** Training points are filled, and test points hollow. @param {number} label @param {Position[]} [at] @returns {Mark} */
  point(label, isTest = false, at) {
    const { colour, outline } = this.styles[label];
    const look = isTest
      ? { stroke: colour, width: this.size / 3.4, size: this.size * 0.8 }
      : { fill: colour, stroke: this.isCrowded ? undefined : this.theme.paper, width: 0.8, size: this.size };
    return { outline, at, ...look };
  }

  /** @param {number} label @param {Position[]} at @param {number} voters @returns {Mark} */
  voter(label, at, voters) {
    const size = Math.max(this.size * (voters > 30 ? 1 : 1.25), 4 * this.scale);
    return { ...this.point(label, false, at), size, stroke: this.theme.ink, width: voters > 30 ? 0.7 : 1.3 };
  }

  /** A cross in the colour of the true class, in place of the point. @param {number} label @param {Position[]} [at] @returns {Mark[]} */
  mistake(label, isTest = true, at) {
    const size = Math.max(this.size, 2.6 * this.scale) * (isTest ? 1 : 0.7);
    const cross = { outline: CROSS, open: true, at, size };
    const halo = { ...cross, stroke: this.theme.paper, width: size / 1.7 + 2.4 };
    return [
      ...(isTest ? [halo] : []),
      { ...cross, stroke: this.styles[label].colour, width: size / (isTest ? 1.7 : 2.6) },
    ];
  }

  /** Many lines are drawn thinner, so that the points still show. @param {Position} from @param {Position} to @param {number} label @param {number} weight @param {number} count @returns {Mark} */
  spoke(from, to, label, weight, count) {
    const widest = this.scale * Math.max(0.5, 2.2 - count / 16);
    return {
      outline: [from, to],
      open: true,
      stroke: this.styles[label].colour,
      width: 0.5 + widest * weight,
      alpha: 0.85,
    };
  }

  /** @param {Position} from @param {Position} to @returns {Mark} */
  thread(from, to) {
    return { outline: [from, to], open: true, stroke: this.theme.ink, width: 1.1, alpha: 0.45 };
  }

  /** @param {Position[]} at @returns {Mark} */
  ring(at, gap = 4) {
    return { outline: CIRCLE, at, size: this.size + gap, stroke: this.theme.ink, width: 1.2, alpha: 0.7 };
  }

  /** @param {string} text @param {Position} at @param {Mark["align"]} align @returns {Mark} */
  label(text, at, align = "center") {
    const size = Math.max(12, 13 * this.scale);
    return { text, at: [at], align, size, fill: this.theme.ink, stroke: this.theme.paper, width: 3.5 };
  }

  /** @param {Position[]} outline @returns {Mark} */
  neighbourhood(outline) {
    return { outline, stroke: this.theme.ink, width: 1.2 * this.scale, dash: [4, 4], alpha: 0.6 };
  }

  /** A question mark, unless it rests on a point of the data. @param {Position} at @param {boolean} isOnRow @returns {Mark[]} */
  pin(at, isOnRow) {
    const { ink, paper } = this.theme;
    const disc = { outline: CIRCLE, at: [at], size: Math.max(9.5 * this.scale, isOnRow ? this.size + 6 : 0) };
    if (isOnRow)
      return [
        { ...disc, stroke: paper, width: 5 },
        { ...disc, stroke: ink, width: 2.4 },
      ];
    return [
      { ...disc, fill: ink, stroke: paper, width: 1.5 },
      { text: "?", at: [at], size: 14 * this.scale, fill: paper },
    ];
  }
}

/** @param {MapView} view */
export const symbolsFor = ({ scene, theme, viewport }) =>
  new Symbols(scene.styles, theme, scene.labels.length, viewport.scale);

/** @param {MapView} view @param {number} label */
export const classIcon = ({ scene, theme }, label) =>
  icon([new Symbols(scene.styles, theme, 200, 1.35).point(label)]);
