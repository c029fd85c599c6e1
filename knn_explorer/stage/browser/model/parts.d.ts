// What Python sends, named for the JSDoc in the scripts. Nothing here reaches a browser.

/** Two coordinates, in the data's units or in pixels. */
type Position = number[];
type Trace = {
  y: number[];
  line: { color?: string };
  meta: { label: string; layers: string[] };
};
// biome-ignore lint/suspicious/noExplicitAny: Plotly's figures are built and checked in Python.
type Figure = { data: Trace[]; layout: any; config?: object };
/** From header.py and conversation.py. */
interface Reply {
  link: string;
  wholeLink: string;
  /** What *Copy link* copies. */
  sharedLink: string;
  linkOmits: string | null;
  settings: {
    k: number;
    weighting: number;
    train: number;
    present: boolean;
    data: string;
    lesson: string;
    ink: string;
    shift: string;
  };
  panel: PanelTraits;
  zoom: number[] | null;
  weightingName: string;
  shown: string[];
  /** The sentence above the map. */
  story: string;
  /** The steps through the lessons that do something from here. */
  moves: Move[];
  maps: { number: number; k: number | null; rival: string | null; details: string[]; described: string }[];
  controls: Control[];
  layers: Control[];
  lesson: Lesson | null;
  files: Texts;
  typed: { rows: string[][]; placeholders: string[]; pin: string[]; notes: string[] } | null;
  drawing: Record<"undo" | "redo" | "reset", boolean> | null;
  bringBack: string | null;
  notices: string[];
  number: number;
  applied: number;
  keys: Texts;
  progress: Record<string, number>;
  staysCoarse: boolean;
  isPinFixed?: boolean;
  parts: { slot: string; key: string }[];
}

type Move = "forward" | "back" | "next" | "previous" | "leave";

/** A row of state/panels.py. */
interface PanelTraits {
  name: string;
  needsLayers: string[];
  explainsPin: boolean;
  isWide: boolean;
  replaces: string[];
}

/** From controls.py. */
interface Control {
  /** It changes either this setting, or whether this layer is in `hide`. */
  name?: string;
  layer?: string;
  label: string;
  value: string | number | boolean;
  options?: string[][];
  low?: number;
  high?: number;
  step?: number;
}

/** From card.py. */
interface Lesson {
  id: string;
  progressKey: string;
  title: string;
  story: string;
  question: string;
  invitation: string;
  /** The kind of question: a row of course/questions.py, or empty. */
  ask: string;
  /** What is wanted, such as the unit. */
  prompt: string;
  choices: string[];
  /** The seed of an exercise. */
  numbers: number | null;
  isRevealed: boolean;
  isChanged: boolean;
  isAboutPin: boolean;
  pointer: { text: string; at: Position; map?: number } | null;
}

/** From card.py. */
interface Course {
  title: string;
  progressKey: string;
  lessons: { id: string; progressKey: string; title: string; part: string }[];
}

/** From solution.py. Each kind of question adds its own fields. */
interface Solution {
  explanation: string;
  text: string;
}

/** From tables/numerals.py. */
interface NumberRules {
  replace: string[][];
  forms: { pattern: string; group: string; decimal: string }[];
}

/** From page_parts.py. */
interface Words {
  text: Texts;
  language: string;
  help: Texts;
  sliders: Record<string, { low: number; high: number; step: number }>;
  aspect: number;
  looks: { tied: number; plain: number };
  weightings: string[];
  pin: Texts;
  typed: Texts;
  lesson: Texts;
  languages: Texts;
  numberRules: NumberRules;
  streamlit: Texts;
  pictures: Texts;
  average: Texts;
  ink: { letters: string; longest: number; farthestShift: number };
  fitColour: string;
  truthColour: string;
  leads: number;
  verdicts: string[];
  datasets: Record<string, string[]>;
  featured: string[];
  typedLimits: Record<"rows" | "columns" | "cell", number>;
}

/** From parts.py. */
interface Scene {
  fixedK: number | null;
  grid: number[] | null;
  layer: string;
  isStrip: boolean;
  styles: { colour: string; outline: Position[] }[];
  kMax: number;
  home: number[];
  through: number;
  hint: string | null;
  captions: string[];
  figure: Figure;
  classes: string[];
  /** What can be drawn: each one's style and name. */
  choices: [number, string][];
  /** For regression. */
  target?: { name: string; low: number; high: number; decimals: number; ticks: [number, string][] };
  targets?: Float64Array;
  /** Where rows are shown as pictures. */
  pixels?: Uint8Array;
  side?: number;
  darkest?: number;
  flagsTraining: boolean;
  positions: Float64Array;
  rows: Uint32Array;
  labels: Uint8Array;
  tests: Uint8Array;
  nearness: Uint8Array;
}

interface Frame {
  cells: Uint8Array;
  lines?: Uint8Array;
  curve?: Float64Array;
  truth?: Uint8Array | Float64Array;
  columns: number;
  bounds: number[];
}

/** From answers.py: neighbours and tallies, k by k, for some number of entries. */
interface VoteTable {
  depth: number;
  table: Uint8Array | Uint16Array | Uint32Array;
  positions: Float64Array;
  labels: Uint8Array;
  rows: Uint32Array;
  winners: Uint8Array;
  reasons: Uint8Array;
  counts: Uint8Array;
  percentages: Uint8Array;
  /** For regression, in place of the last four. */
  averages?: Float32Array | Float64Array;
  targets?: Float64Array;
  distances?: Float32Array;
}

interface Pin extends VoteTable {
  title: string;
  row: number | null;
  rowsHere: Uint32Array;
  position: Position;
  isLevelWithNext: Uint8Array;
  pixels?: Float32Array;
  outlineLength: number;
  outlines?: Float32Array;
  sizes?: Float64Array;
  weights: Float32Array;
}

interface Hover extends VoteTable {
  xs: Float64Array;
  ys: Float64Array;
  pointRows: Uint32Array;
}

/** From scoreboard.py. A tile's text is one for every k, or one for all. */
interface Scores {
  figure: Figure;
  tiles: {
    layer: string;
    name: string;
    values: string[];
    details: string | string[];
    best?: string;
    help?: string;
  }[];
  offColour: string[] | null;
  predictions: Uint8Array | null;
}

/** What each slot holds. A map beside the main one has its number after the slot's name. */
interface Parts {
  words: Words;
  course: Course;
  thumbnails: { pictures: Texts };
  solution: Solution;
  scene: Scene;
  pin: Pin;
  hover: Hover;
  scores: Scores;
  crosscheck: { k: number; text: string };
  panel: { name: string };
  frames: Omit<Frame, "curve"> & { first: number; count: number; curves?: Float64Array };
}
