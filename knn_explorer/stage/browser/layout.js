// How the stage is arranged, and how large the maps can be. stage.css holds the arrangements.

import { ancestors, element, penOf, update } from "./lib/dom.js";

const NARROWEST_WIDE = 700;
// Of the stage's width, the most that one map takes: beside the results, a lesson's wide panel, or nothing.
const MAP_SHARE = { usual: 0.63, wide: 0.55, bare: 0.72 };
// Of the height that is left, what the maps take when the results are underneath.
const STACKED_SHARE = 0.68;
const LEAST_FOR_RESULTS_REM = 19;

/** Returns whether the arrangement changed. @param {HTMLElement} grid @param {View} view */
export function arrange(grid, { reply, beside, main, shows }) {
  const { present } = reply.settings;
  const before = JSON.stringify(grid.dataset);
  update(grid.dataset, {
    mode: reply.lesson ? "lesson" : !beside.any && main?.k ? "bare" : present ? "present" : "free",
    maps: main?.scene.pixels ? 1 : reply.maps.length,
    results: beside.any,
    wide: Boolean(reply.lesson && reply.panel.isWide),
    tabs: shows("tabs") && !present,
    present,
  });
  return JSON.stringify(grid.dataset) !== before;
}

/** Returns the room for each map. The stage fills the window's height, where that is enough. @param {HTMLElement} grid @param {View} view */
export function measure(grid, { theme: { rem }, reply, beside, shows }) {
  const [count, { present }] = [reply.maps.length, reply.settings];
  const { top, width } = grid.getBoundingClientRect();
  const boxOf = (/** @type {string} */ selector) =>
    grid.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
  // Where the results would squeeze several maps, they go underneath.
  const isSqueezed = count > 2 ? present || width < 75 * rem : width < 64 * rem;
  const isStacked = count > 1 && isSqueezed && !reply.lesson;
  update(grid.dataset, { stacked: isStacked });
  if (width <= NARROWEST_WIDE) return { width, height: Math.max(15 * rem, innerHeight - 6 * rem) };

  const scrolled = ancestors(grid).reduce((sum, node) => sum + node.scrollTop, 0);
  const room = Math.floor(innerHeight - top - scrolled - (shows("tabs") && !present ? 3.1 : 0.5) * rem);
  grid.style.setProperty("--room", `${room}px`);
  const around = boxOf(".knn-under-map").height + boxOf(".knn-map").height - boxOf(".knn-sheet").height;
  const left = room - (boxOf(".knn-figure").top - top) - 2;
  const height = (isStacked && beside.any ? STACKED_SHARE * left : left) - around;
  const rail = boxOf(".knn-rail").width;
  const across = width - (rail && rail + rem);
  const share =
    MAP_SHARE[reply.lesson ? (reply.panel.isWide ? "wide" : "usual") : beside.any ? "usual" : "bare"];
  const forEach =
    (across - (beside.any && !isStacked ? (LEAST_FOR_RESULTS_REM + 3) * rem : 0)) / count - rem / 2;
  // In a low window the map starts a screen of its own.
  const least = Math.max(11 * rem, Math.min(20 * rem, innerHeight - around - 2 * rem));
  return {
    width: Math.floor(count > 1 ? forEach : Math.min(across * share, across - LEAST_FOR_RESULTS_REM * rem)),
    height: Math.floor(height > 11 * rem ? height : least),
  };
}

/** Returns the same object for as long as nothing in it changes. @param {Element} root @param {Theme | undefined} before */
export function readTheme(root, before) {
  const [style, pen] = [getComputedStyle(root), penOf(element("canvas"))];
  const [paper, ink] = ["--st-background-color", "--st-text-color"].map((name) =>
    String(Object.assign(pen, { fillStyle: style.getPropertyValue(name) }).fillStyle),
  );
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const theme = { paper, ink, font: style.fontFamily, rem };
  if (before && JSON.stringify(theme) === JSON.stringify(before)) return before;
  // Streamlit gives its colours to components only; the page's own tables need them too.
  document.documentElement.style.setProperty("--knn-paper", paper);
  document.documentElement.style.setProperty("--knn-ink", ink);
  return theme;
}
