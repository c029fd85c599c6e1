// What Python sends, named for the JSDoc in the scripts. Nothing here reaches a browser.

type Stage = import("./stage.js").Stage;
type Viewport = import("./viewport.js").Viewport;
type Place = number[];
// biome-ignore lint/suspicious/noExplicitAny: Plotly's figures are built and checked in Python.
type Figure = { data: any[]; layout: any; config?: object };
/** A styled outline, repeated at some places or drawn once; loops on a grid; a picture; or a label. */
interface Mark {
  outline?: Place[];
  loops?: Float32Array[];
  grid?: { origin: Place; step: Place };
  hatch?: string;
  image?: HTMLCanvasElement;
  box?: number[];
  text?: string;
  align?: string;
  at?: Place[];
  size?: number;
  open?: boolean;
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  alpha?: number;
}
type Theme = { paper: string; ink: string; font: string; rem: number };
type Activity = { width: number; density: number; moving: boolean; hovering: boolean };

/** Where a stage gets its answers. */
interface Host {
  isBusy: boolean;
  canZoom: boolean;
  canDraw: boolean;
  canLeaveLessons: boolean;
  /** The seed of the next exercise. */
  numbersAfter(numbers: number): number;
  /** The pin can rest only on points, and on the places of the hover table. */
  snapsPin?: boolean;
  plotlyAddress(): Promise<string>;
  addressOf?(link: string): string;
  openTab?(tab: string): void;
  /** Where a slider can rest, if not everywhere. */
  stopsOf?(name: string): number[] | undefined;
  channel: Pick<
    import("./hosts/live/channel.js").Channel,
    "set" | "edit" | "ask" | "pending" | "hasEdits" | "isSettled" | "isBroken"
  >;
}

/** Of a published page, from publish/site.py. Files go by name. */
interface Index {
  title: string;
  folder: string | null;
  opening: { lang: string; present: boolean };
  screens: Record<string, { stops: Record<string, string[]>; variants: Record<string, string>[] }>;
  words: Record<string, string>;
  course: Record<string, string>;
  texts: Record<string, Record<string, string>>;
  thumbnails: string | null;
  plotly: string;
  maxK: number;
  restsOn: Record<string, string>;
  numberedLessons: Record<string, string>;
}

/** From header.py and conversation.py. */
interface Reply {
  link: string;
  wholeLink: string;
  linkOmits: string | null;
  settings: {
    k: number;
    weighting: number;
    train: number;
    present: boolean;
    data: string;
    lesson: string;
    show: string;
    ink: string;
    shift: string;
  };
  panel: { name: string; isShown: boolean; explainsPin: boolean; isWide: boolean; replaces: string[] };
  zoom: number[] | null;
  weightingName: string;
  shown: string[];
  described: string;
  maps: { number: number; k: number | null; rival: string | null; details: string[] }[];
  controls: Control[];
  layers: Control[];
  lesson: Lesson | null;
  files: Record<string, string>;
  typed: { rows: string[][]; notes: string[] } | null;
  drawing: Record<"undo" | "redo" | "reset", boolean> | null;
  bringBack: string | null;
  notices: string[];
  number: number;
  applied: number;
  keys: Record<string, string>;
  progress: Record<string, number>;
  staysCoarse: boolean;
  isPinFixed?: boolean;
  pageIsBehind: number | null;
  pageProgress: Record<string, number>;
  parts: { slot: string; key: string }[];
}

interface Control {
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
  title: string;
  story: string;
  question: string;
  invitation: string;
  ask: "" | "class" | "neighbours" | "number" | "choice";
  choices: string[];
  /** The seed of an exercise. */
  numbers: number | null;
  isRevealed: boolean;
  isChanged: boolean;
  isAboutPin: boolean;
  pointer: { text: string; at: Place; map?: number } | null;
}

/** From solution.py. */
interface Solution {
  explanation: string;
  right?: number | number[];
  text?: string;
  why?: string[];
  slack?: number;
  distances?: Record<number, string>;
}

/** From page_parts.py. */
interface Words {
  text: Record<string, string>;
  language: string;
  help: Record<string, string>;
  sliders: Record<string, { low: number; high: number; step: number }>;
  aspect: number;
  looks: { tied: number; plain: number };
  weightings: string[];
  pin: Record<string, string>;
  working: Record<string, string>;
  typed: Record<string, string>;
  lesson: Record<string, string>;
  languages: Record<string, string>;
  tree: Record<string, string>;
  pictures: Record<string, string>;
  average: Record<string, string>;
  ink: { letters: string; longest: number; farthestShift: number };
  fitColour: string;
  truthColour: string;
  leads: number;
  verdicts: string[];
  datasets: Record<string, string[]>;
  featured: string[];
  typedLimits: Record<"rows" | "columns" | "cell", number>;
}

/** This and the next four are from parts.py. */
interface Scene {
  fixedK: number | null;
  grid: number[] | null;
  layer: string;
  isStrip: boolean;
  styles: { colour: string; outline: Place[] }[];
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

/** Neighbours and tallies, k by k, for some number of entries. */
interface Answers {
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

interface Pin extends Answers {
  title: string;
  row: number | null;
  rowsHere: Uint32Array;
  position: Place;
  values: number[] | null;
  isLevelWithNext: Uint8Array;
  pixels?: Float32Array;
  differences?: Float32Array;
  outlineLength: number;
  outlines?: Float32Array;
  sizes?: Float64Array;
  weights: Float32Array;
}

interface Hover extends Answers {
  xs: Float64Array;
  ys: Float64Array;
  pointRows: Uint32Array;
}

/** From working_part.py. Its lists go by rank. */
interface WorkingPart {
  isWhole: boolean;
  trainingRows: number;
  query: string[];
  scaling: string | null;
  scaled: string[] | null;
  formulas: string[];
  distances: string[];
  weights: string[] | null;
  totals: string[];
}

/** From tree_search.py. */
interface TreeSearch {
  k: number;
  total: number;
  cuts: Float64Array;
  depths: Uint8Array;
  kinds: Uint8Array;
  rows: Uint32Array;
  boxes: Float64Array;
  reaches: Float64Array;
  measured: Uint32Array;
}

/** From exhibits.py. */
type Block = { chart?: Figure; text?: string; code?: string };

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
  predictions: Uint8Array;
}

type Neighbour = { position: Place; label: number; row: number; target?: number; distance?: number };

/** One entry of some answers, at one k. */
interface Ballot {
  position: Place;
  neighbours: Neighbour[];
  classes: { label: number; count: number; percentage: number; leads: boolean }[];
  winner?: number;
  reason?: number;
  average?: number;
  row?: number | null;
  title?: string;
  /** Set where Python answered for this very place. */
  exact?: Pin;
}

/** What can be drawn before any picture has come. `settings` includes changes that Python has yet to confirm. */
interface Controls {
  words: Words;
  theme: Theme;
  reply: Reply;
  settings: Reply["settings"] & { pin?: number | string; zoom?: string };
  scene?: Scene;
}

interface Picture {
  scene: Scene;
  k: number;
  pin?: Pin;
  working?: WorkingPart;
  tree?: TreeSearch;
  frame?: Frame;
  scores?: Scores;
  hover?: Hover;
  isWhole: boolean;
  /** It is of earlier settings. */
  isStale: boolean;
}

type View = Controls &
  Picture & {
    bounds: number[];
    map: Reply["maps"][0];
    ballot?: Ballot;
    isMeasuring: boolean;
    snapsPin: boolean;
    treeStep: number | null;
    picked: Set<number>;
    pointer: Lesson["pointer"];
    litRow: number | null;
    anyScores?: Scores;
    opinion?: { k: number; text: string };
    predictions?: Uint8Array;
  };
