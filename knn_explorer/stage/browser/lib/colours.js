// Colours, written as #rrggbb.

export const GREY = "#8b8f9a";

/** @param {string} colour */
export const channels = (colour) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));

/** @param {string} from @param {string} to @param {number} strength */
export function mixed(from, to, strength) {
  const target = channels(to);
  const each = channels(from).map((value, index) => Math.round(value + (target[index] - value) * strength));
  return `#${each.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}
