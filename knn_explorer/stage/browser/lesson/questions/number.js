// A question whose answer is a typed number.

import { fillIn, readingsOf } from "../../lib/text.js";

const PERCENT = /[%％]\s*$/;

/** @param {string} text @param {Words} words */
export const faultIn = (text, words) =>
  readingsOf(text.replace(PERCENT, ""), words.numberRules).length
    ? ""
    : fillIn(words.lesson.not_a_number, { text });

/** @param {string | number} given @param {Solution & { right: number, accepted: number[][], fraction?: boolean }} solution @param {Words} words */
export function judge(given, { right, accepted, fraction }, words) {
  const text = String(given).trim();
  const readings = readingsOf(text.replace(PERCENT, ""), words.numberRules);
  const isPercent = PERCENT.test(text);
  const meant = isPercent && !fraction ? readings.map((value) => value / 100) : readings;
  // With its sign, a per cent is never a fraction.
  const ranges =
    isPercent && fraction ? accepted.filter(([low, high]) => low <= right && right <= high) : accepted;
  if (meant.some((value) => ranges.some(([low, high]) => low <= value && value <= high)))
    return { isRight: true };
  const scaled = meant.map((value) => (fraction && !isPercent && value <= 1 ? 100 * value : value));
  const [nearest] = scaled.sort((one, other) => Math.abs(one - right) - Math.abs(other - right));
  return {
    isRight: false,
    reason: fillIn(words.lesson[nearest > right ? "too_high" : "too_low"], { given: text }),
  };
}
