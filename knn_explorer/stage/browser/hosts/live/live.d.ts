/** One name from `EDITS` in edits.py, with its value. */
interface LiveEdit {
  number?: number;
  set?: Record<string, unknown>;
  open?: { link?: string; backup?: object; [more: string]: unknown };
  [name: string]: unknown;
}

interface LiveDownload {
  name: string;
  number: number;
  isDone: boolean;
  notice: string;
}

/** A reply, with what stage_socket.py adds about Streamlit's part of the page. */
interface LiveReply extends Reply {
  isPageBehind: boolean;
  tabProgress: number | null;
  downloads: LiveDownload[];
  isWritingCourse: boolean;
  fieldTexts: Record<string, string>;
}

/** The part that the browser stores. Only Python reads `state`. */
interface LiveBackup {
  state: object;
  course: string;
}

/** What stage_mount.py hands over. */
interface LiveMount {
  visit: string;
  linkNames: string[];
  words: Record<"notSaved" | "interrupted" | "noStorage", string>;
}
