// browser_code.py makes index.js, which holds every script in this folder by its name.

declare global {
  /** An option's index, picked rows, or text as typed. */
  type Given = number | number[] | string;
  type LessonProgress = { isSeen?: boolean; isRight?: boolean; given?: Given; numbers?: number | null };

  /** What the script of a kind of question exports. */
  interface QuestionScript {
    /** Its buttons. A press answers with the value; or, if it `picksRows`, picks that row. */
    options?(view: MapView): { value: number; text: string; iconOf?: number }[];
    picksRows?: boolean;
    /** For a typed answer: returns why the text cannot be checked, or "". */
    faultIn?(text: string, words: Words): string;
    /** Holds an answer against the solution that Python sent. */
    judge(given: Given, solution: Solution, words: Words): { isRight: boolean; reason?: string };
  }
}

declare const scripts: Record<string, QuestionScript>;
export default scripts;
