// How the pieces of the stage meet the rest: each draws a view, and dispatches actions.

type Piece<Shown = View> = { root: HTMLElement; draw(view: Shown): void };
type PieceMaker<Shown = View> = (dispatch: Dispatch) => Piece<Shown>;
type Dispatch = (action: Action) => void;

/** Any of these, together. An empty one only redraws. */
interface Action {
  local?: Partial<Local>;
  /** A panel's name, and changes to its own state. */
  panelState?: [string, object];
  set?: Settings;
  /** How long Python may wait to hear of `set`. */
  delayMs?: number;
  edit?: Edit;
  /** The student's answer to the open question. */
  answer?: Given;
  announce?: string;
  openTab?: string;
}

/** What the visitor is doing that Python need not know. */
interface Local {
  /** A drag is under way. */
  isMoving: boolean;
  /** The mouse, in a map's pixels. */
  mouse: { map: number; at: Position } | null;
  /** While the pin is held: where it is, if the hover table can answer for it. */
  heldPin: { pin?: string } | null;
  isDrawing: boolean;
  tool: string;
  drawnClass: number;
  isEditingTable: boolean;
  /** The cells as typed, until Python has confirmed them. */
  typed: { rows?: string[][]; pin?: string[] };
  /** The rows picked as an answer. */
  picked: number[];
  /** The neighbour, from 0, that a picture is compared with. */
  comparedRank: number;
  /** Each panel's own state, by its name. */
  panels: Record<string, object>;
  dialog: "datasets" | "contents" | null;
  /** It goes when the link changes. */
  announcement: { text: string; link: string } | null;
  wantsLink: boolean;
  /** Such as "map.svg". They are saved once the scores have come. */
  wantedImages: string[];
}

type Theme = { paper: string; ink: string; font: string; rem: number };
type Size = { width: number; height: number };
type Margin = Record<"l" | "r" | "t" | "b", number>;

/** What the whole view and each map's view have in common. */
interface Basics {
  words: Words;
  theme: Theme;
  reply: Reply;
  local: Local;
  host: Readonly<Abilities>;
  /** With the changes that Python has yet to confirm. */
  settings: Reply["settings"] & { pin?: number | string; zoom?: string };
  shows(...layers: string[]): boolean;
  /** A question is open, so nothing may change what it is about. */
  isAsking: boolean;
  canMovePin: boolean;
  /** The screen is no longer the one that the lesson's words describe. */
  hasLeftLesson: boolean;
  /** The drawing tool in hand. */
  tool: string | null;
  question?: QuestionScript;
}

interface View extends Basics {
  course: Course;
  thumbnails: Texts;
  solution?: Solution;
  progress: Record<string, LessonProgress>;
  hasEdits: boolean;
  isOffline: boolean;
  /** The room for each map, and the plot that fits in it. */
  room: Size;
  plot: Size & { margin: Margin };
  /** Those that have anything to show, from left to right. */
  maps: MapView[];
  /** The one that the sliders drive. */
  main?: MapView;
  /** What stands beside the maps. */
  beside: Record<"editor" | "tiles" | "panel" | "vote" | "any", boolean>;
}

/** The parts that make up one map. They always belong together, and show one k. */
interface MapParts {
  scene: Scene;
  k: number;
  pin?: Pin;
  panelPart?: Parts["panel"];
  frame?: Frame;
  scores?: Scores;
  hover?: Hover;
  isWhole: boolean;
  /** It is of earlier settings. */
  isStale: boolean;
}

interface MapView<Part = object, State = object> extends Basics, MapParts {
  map: Reply["maps"][0];
  viewport: import("./viewport.js").Viewport;
  /** The figure of its axes. */
  axes: Figure;
  /** Where the next press of an arrow key leads. */
  nextFrames: Frame[];
  /** The pin's. */
  vote?: Vote;
  /** For each point. */
  predictions?: Uint8Array;
  lessonPointer: Lesson["pointer"];
  /** Even if they are of earlier settings. */
  latestScores?: Scores;
  crosscheck?: Parts["crosscheck"];
  /** Only the main map has one. `latest` may be of earlier settings. */
  panel?: { script: PanelScript; part?: Part; latest?: Part; state: Partial<State> };
}

type Neighbour = { position: Position; label: number; row: number; target: number; distance: number };

/** One query's neighbours and their vote, at one k. A regression has an average, and no classes. */
interface Vote {
  position: Position;
  neighbours: Neighbour[];
  classes: { label: number; count: number; percentage: number; leads: boolean }[];
  winner: number;
  reason: number;
  average: number;
  row?: number | null;
  title?: string;
  /** Set where Python answered for this very position. */
  exact?: Pin;
}
