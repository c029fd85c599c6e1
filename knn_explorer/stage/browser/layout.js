// Where the stage's pieces go, and how large the maps can be. stage.css holds the arrangements.

import { box, element, update } from "./lib/dom.js";

const NARROWEST_WIDE = 700;
// Of the stage's width, the most that one map takes beside the answers.
const MAP_SHARE = 0.63;
// Of the height that is left, what the maps take when the answers are underneath.
const STACKED_SHARE = 0.68;
// What the answers keep for themselves, in rem.
const LEAST_FOR_ANSWERS = 19;

/** Code and arithmetic need long lines. @param {Reply} reply */
const lessonShare = ({ settings }) => (["steps", "code"].includes(settings.show) ? 0.55 : MAP_SHARE);

export const ancestors = (node) =>
  node.parentElement ? [node.parentElement, ...ancestors(node.parentElement)] : [];

export class Layout {
  /** @param {Stage} stage */
  constructor(stage) {
    const {
      masthead,
      rail,
      card,
      sliders,
      controls,
      bar,
      tools,
      legend,
      scoreboard,
      exhibit,
      working,
      editor,
      vote,
    } = stage;
    this.stage = stage;
    this.row = box("maps");
    this.figure = box("figure", this.row, legend.root);
    this.answers = box(
      "answers",
      editor.root,
      working.root,
      stage.tree.root,
      scoreboard.root,
      exhibit.root,
      vote.root,
    );
    const pieces = [
      masthead.root,
      card.root,
      box("knobs", sliders.root, controls.root),
      rail.root,
      bar.root,
      tools.root,
    ];
    this.grid = box("grid", ...pieces, this.figure, this.answers);
  }

  /** Returns whether the arrangement changed. @param {Controls} view @param {HTMLElement[]} maps */
  arrange({ reply }, maps) {
    const hasAnswers = [...this.answers.children].some((node) => !node.hasAttribute("hidden"));
    const isBare = !hasAnswers && Boolean(this.stage.view?.k);
    const mode = reply.lesson ? "lesson" : isBare ? "bare" : reply.settings.present ? "present" : "free";
    const before = JSON.stringify(this.grid.dataset);
    update(this.answers, { hidden: !hasAnswers });
    update(this.grid.dataset, {
      mode,
      maps: maps.length,
      answers: hasAnswers,
      present: reply.settings.present,
    });
    if (
      maps.length !== this.row.children.length ||
      maps.some((map, index) => map !== this.row.children[index])
    )
      this.row.replaceChildren(...maps);
    return JSON.stringify(this.grid.dataset) !== before;
  }

  /** The room for each map. The stage fills the window's height, where that is enough. @param {Controls} view */
  measure({ theme: { rem }, reply }) {
    const { root, rail, legend } = this.stage;
    const count = reply.maps.length;
    const { top, width } = root.getBoundingClientRect();
    // Where the answers would squeeze several maps, they go underneath.
    const isSqueezed = count > 2 ? reply.settings.present || width < 75 * rem : width < 64 * rem;
    const isStacked = count > 1 && isSqueezed && !reply.lesson;
    update(this.grid.dataset, { stacked: isStacked });
    if (width <= NARROWEST_WIDE) return [width, Math.max(15 * rem, innerHeight - 6 * rem)];
    const scrolled = ancestors(root).reduce((sum, node) => sum + node.scrollTop, 0);
    const hasTabs = reply.shown.includes("tabs") && !reply.settings.present;
    const room = Math.floor(innerHeight - top - scrolled - (hasTabs ? 3.1 : 0.5) * rem);
    root.style.setProperty("--room", `${room}px`);
    const [map] = /** @type {HTMLElement[]} */ ([...this.row.children]);
    const around =
      legend.root.offsetHeight + map.offsetHeight - (map.querySelector(".knn-sheet") ?? map).clientHeight;
    const left = room - (this.figure.getBoundingClientRect().top - top) - 2;
    const height = (isStacked && !this.answers.hidden ? STACKED_SHARE * left : left) - around;
    const across = width - (rail.root.hidden ? 0 : rail.root.offsetWidth + rem);
    const most =
      count > 1
        ? (across - (this.answers.hidden || isStacked ? 0 : (LEAST_FOR_ANSWERS + 3) * rem)) / count - rem / 2
        : Math.min(
            across * (reply.lesson ? lessonShare(reply) : this.answers.hidden ? 0.72 : MAP_SHARE),
            across - LEAST_FOR_ANSWERS * rem,
          );
    // In a low window the map starts a screen of its own.
    return [
      most,
      height > 11 * rem ? height : Math.max(11 * rem, Math.min(20 * rem, innerHeight - around - 2 * rem)),
    ];
  }

  /** The same object for as long as nothing in it changes. @param {Theme} before @returns {Theme} */
  readTheme(before) {
    const style = getComputedStyle(this.stage.root);
    const pen = element("canvas").getContext("2d");
    const hex = (name) => String(Object.assign(pen, { fillStyle: style.getPropertyValue(name) }).fillStyle);
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const theme = {
      paper: hex("--st-background-color"),
      ink: hex("--st-text-color"),
      font: style.fontFamily,
      rem,
    };
    if (JSON.stringify(theme) === JSON.stringify(before)) return before;
    // Streamlit gives its colours to components only; the page's own tables need them too.
    for (const name of ["paper", "ink"])
      document.documentElement.style.setProperty(`--knn-${name}`, theme[name]);
    return theme;
  }
}
