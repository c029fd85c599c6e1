// What a published page holds. Files go by name, and those with words have a name for each language.

/** From publish/index.py. */
interface RecordedIndex {
  title: string;
  /** Where the files are, unless they are inside the page. */
  folder: string | null;
  /** It changes whenever something else is published. */
  edition: string;
  opening: { lang: string; present: boolean };
  /** By the link to each. The first is the one that opens. */
  screens: Record<string, RecordedScreen>;
  words: Record<string, string>;
  course: Record<string, string>;
  texts: Record<string, Record<"full_version" | "cannot_load" | "not_recorded", string>>;
  thumbnails: string | null;
  plotly: string;
  maxK: number;
  /** Any other name in the address is someone else's. */
  linkNames: string[];
  hideable: string[];
  /** For a layer, the one that it is hidden with. */
  restsOn: Record<string, string>;
  staysHiddenInLessons: string[];
  numberedLessons: Record<string, string>;
}

interface RecordedScreen {
  /** Empty for a dataset. */
  lesson: string;
  /** The recorded values of each setting, the screen's own first. */
  values: Record<string, string[]>;
  /** One for each combination of values, the last setting changing fastest. */
  variants: Record<string, string>[];
  /** Controls that have nothing to offer on this page. */
  absent: string[];
  /** Settings that follow the visitor between two datasets that both list them. */
  general: string[];
  /** By the seed of the exercise. */
  moves: Record<string, Record<"withLessons" | "withoutLessons", RecordedMoves>>;
}

/** Where each action leads, if anywhere. No screen means the data that the visitor came from. */
type RecordedMoves = Record<string, { screen: string | null; numbers: string }>;

/** From publish/recorder.py. */
interface RecordedVariant {
  reply: Reply;
  takesK: boolean;
  parts: RecordedPart[];
}

interface RecordedPart {
  slot: string;
  key: string;
  /** The files that hold more of its fields, and the first and last k that it holds for. */
  recorded: { files: string[]; ks: [number, number] | null };
  [field: string]: unknown;
}

/** The edits that a published page can follow. */
interface RecordedEdit {
  data?: string;
  move?: Move;
  lesson?: { id: string; revealed?: boolean; numbers?: number | null };
  layer?: [string, boolean];
}
