// What Python sends, named for the JSDoc in the scripts. Nothing here reaches a browser.

type Stage = import("./stage.js").Stage;
type Place = number[];
// biome-ignore lint/suspicious/noExplicitAny: Plotly's figures are built and checked in Python.
type Figure = { data: any[]; layout: any; config?: object };
/** A styled outline, repeated at some places or drawn once; or a label, whose stroke is its halo. */
interface Mark {
  outline?: Place[];
  text?: string;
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
type Activity = { width: number; moving: boolean; hovering: boolean };

/** Where a stage gets its answers. */
interface Host {
  isBusy: boolean;
  channel: Pick<
    import("./channel.js").Channel,
    "set" | "edit" | "ask" | "pending" | "hasEdits" | "isSettled" | "isBroken"
  >;
}

/** From header.py and conversation.py. */
interface Reply {
  link: string;
  wholeLink: string;
  linkOmits: string | null;
  settings: { k: number; weighting: number; train: number; present: boolean; data: string; lesson: number };
  zoom: number[] | null;
  weightingName: string;
  shown: string[];
  drawing: Record<"undo" | "redo" | "reset", boolean> | null;
  bringBack: string | null;
  notices: string[];
  number: number;
  applied: number;
  keys: Record<string, string>;
  progress: Record<string, number>;
  staysCoarse: boolean;
  pageIsBehind: number | null;
  pageProgress: Record<string, number>;
  parts: { slot: string; key: string }[];
}

/** These five are from parts.py. */
interface Words {
  text: Record<string, string>;
  language: string;
  help: Record<string, string>;
  sliders: Record<string, { low: number; high: number; step: number }>;
  aspect: number;
  looks: { tied: number; plain: number };
  weightings: string[];
  styles: { colour: string; outline: Place[] }[];
}

interface Scene {
  kMax: number;
  home: number[];
  through: number;
  hint: string | null;
  captions: string[];
  figure: Figure;
  classes: string[];
  choices: string[];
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
  columns: number;
  bounds: number[];
}

interface Pin {
  title: string;
  row: number | null;
  rowsHere: Uint32Array;
  position: Place;
  verdicts: string[];
  remarks: string[];
  pictures: (string | null)[];
  outlineLength: number;
  outlines?: Float32Array;
  sizes?: Float64Array;
  neighbours: Float64Array;
  labels: Uint8Array;
  weights: Float32Array;
  winners: Uint8Array;
  counts: Uint8Array;
  shares: Float32Array;
  barLines: number;
  barOrder: Uint8Array;
  named: Uint8Array;
  otherCounts: Uint8Array;
  otherShares: Float32Array;
}

interface Hover {
  columns: number;
  depth: number;
  bounds: number[];
  hasPoints: boolean;
  table: Uint8Array | Uint16Array | Uint32Array;
  positions: Float64Array;
  labels: Uint8Array;
}

/** From scoreboard.py. A tile's text is one for every k, or one for all. */
interface Scores {
  figure: Figure;
  tiles: (Record<"name" | "values" | "details", string | string[]> & { help?: string })[];
  offColour: string[] | null;
  predictions: Uint8Array;
}

/** What can be drawn before any picture has come. `settings` includes changes that Python has yet to confirm. */
interface Controls {
  words: Words;
  theme: Theme;
  reply: Reply;
  settings: Reply["settings"] & { pin?: number | string };
  scene?: Scene;
}

interface Picture {
  scene: Scene;
  k: number;
  pin?: Pin;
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
    pointer: Place | null;
    anyScores?: Scores;
    opinion?: { k: number; text: string };
    predictions?: Uint8Array;
  };
