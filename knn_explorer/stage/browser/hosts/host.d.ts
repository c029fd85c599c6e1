/** What a host can offer, which decides the controls that the stage shows. */
interface Abilities {
  canZoom: boolean;
  canDraw: boolean;
  canLeaveLessons: boolean;
  /** The pin can rest only on points, and on the positions of the hover table. */
  snapsPin?: boolean;
  /** Where a slider can rest, if not everywhere. */
  recordedValues?(name: string): number[] | undefined;
  /** Returns the seed of the next exercise. */
  numbersAfter(numbers: number): number;
  addressOf?(link: string): string;
  openTab?(tab: string): void;
}

/** Where a stage gets its answers. */
interface Host extends Abilities {
  isBusy: boolean;
  plotlyAddress(): Promise<string>;
  channel: {
    set(settings: Settings, delayMs?: number): void;
    edit(edit: Edit): void;
    /** Says that the stage's `activity` has changed. */
    ask(delayMs?: number): void;
    /** The settings changed here that have yet to be confirmed. */
    pending: Settings;
    hasEdits: boolean;
    isSettled: boolean;
    isBroken: boolean;
  };
}

/** Settings by their names in a link. */
type Settings = Record<string, string | number | boolean>;
/** A name from the table in edits.py, with its value. */
type Edit = Record<string, unknown>;
type Activity = { width: number; density: number; moving: boolean; hovering: boolean };
