// The typed table as a grid of fields. Python reads the cells; here they are only text.

import {
  box,
  button,
  changeDetector,
  element,
  keyedList,
  namedButtons,
  setText,
  update,
} from "../lib/dom.js";
import { fillIn } from "../lib/text.js";

// A number that ends so is still being typed, and is no mistake yet.
const UNFINISHED = /[-−+.,]$/;

/** @type {PieceMaker} */
export const createTableEditor = (dispatch) => {
  /** The names, the rows, and an empty one to go on in. @type {string[][]} */
  let rows = [];
  /** @type {string[]} */
  let pin = [];
  /** @type {Words} */
  let words;
  /** @type {Local["typed"]} */
  let draft;

  /** @param {string[][]} every */
  function typeRows(every) {
    const typed = every.slice(0, Math.max(1, every.findLastIndex((row) => row.some(Boolean)) + 1));
    dispatch({ local: { typed: { ...draft, rows: typed } }, edit: { rows: typed } });
  }

  /** @param {string} text @param {boolean} append */
  function paste(text, append = false) {
    pasted.value = "";
    // A field that has the focus keeps its text.
    pasted.focus();
    dispatch({ edit: { [append ? "pasteBelow" : "paste"]: text } });
  }

  /** @param {string} label @param {(text: string, event: Event) => void} type */
  function field(label, type) {
    /** @type {HTMLInputElement} */
    const input = element("input", {
      "aria-label": label,
      maxlength: words.typedLimits.cell,
      autocomplete: "off",
      oninput: (event) => type(input.value, event),
    });
    return input;
  }

  /** @param {string} ariaLabel @param {() => void} remove */
  const cross = (ariaLabel, remove) => update(button(remove, "×"), { ariaLabel, title: ariaLabel });
  /** @param {string} head @param {Child[]} cells */
  const line = (head, cells) =>
    element("tr", {}, element("th", {}, head), ...cells.map((cell) => element("td", {}, cell)));

  /** @param {number} row */
  function rowLine(row) {
    const fields = rows[0].map((_, column) => {
      const label = fillIn(row ? words.typed.cell : words.typed.name_cell, { row, column: column + 1 });
      const input = field(label, (text) => typeRows(rows.with(row, rows[row].with(column, text))));
      const below = () =>
        lines[row + 1]?.querySelectorAll("input")[column === rows[0].length - 1 ? 0 : column];
      // As in a spreadsheet, Tab goes on to the next row, and not to the button that removes this one.
      input.addEventListener("keydown", (event) => {
        const wraps = event.key === "Tab" && !event.shiftKey && row > 0 && column === rows[0].length - 1;
        if ((!wraps && event.key !== "Enter") || !below()) return;
        event.preventDefault();
        below()?.focus();
      });
      return input;
    });
    if (!row) return line("", fields);
    const remove = cross(fillIn(words.typed.remove_row, { row }), () =>
      dispatch({ local: { typed: { ...draft, rows: rows.toSpliced(row, 1) } }, edit: { removeRow: row } }),
    );
    return line(`${words.text.row_sign}${row}`, [...fields, remove]);
  }

  function pinLine() {
    const fields = rows[0].slice(1).map((_, column) => {
      /** @param {string} text @param {Event} event */
      const type = (text, event) => {
        const typed = { ...draft, pin: pin.with(column, text) };
        const isDue = UNFINISHED.test(text) === (event.type === "change");
        dispatch({ local: { typed }, edit: isDue ? { typedPin: typed.pin } : undefined });
      };
      const input = field(fillIn(words.typed.pin_cell, { column: column + 1 }), type);
      input.addEventListener("change", (event) => type(input.value, event));
      return input;
    });
    return update(line(words.typed.pin, [...fields, "?"]), { className: "knn-pin-row" });
  }

  function removalLine() {
    const crosses = rows[0].map((_, column) =>
      cross(fillIn(words.typed.remove_column, { column: column + 1 }), () =>
        dispatch({ edit: { removeColumn: column } }),
      ),
    );
    return update(line("", crosses), { className: "knn-removal-row" });
  }

  /** @type {HTMLTextAreaElement} */
  const pasted = element("textarea", { rows: 1, oninput: () => dispatch({}) });
  const buttons = namedButtons({
    use_pasted: () => paste(pasted.value),
    add_feature: () =>
      typeRows(rows.map((row, index) => row.toSpliced(-1, 0, index && row.some(Boolean) ? "0" : ""))),
    done: () => dispatch({ local: { isEditingTable: false } }),
  });
  buttons.done.className = "knn-primary";
  const [head, body] = [element("thead"), element("tbody")];
  const showRows = keyedList(body, (/** @type {{ row: number }} */ { row }) => rowLine(row));
  /** @type {HTMLElement[]} */
  let lines = [];
  const notes = element("p", { class: "knn-editor-notes", role: "status" });
  const root = box(
    "editor",
    box("editor-row", pasted, buttons.use_pasted),
    box("scroller", element("table", {}, head, body)),
    notes,
    box("editor-row", buttons.add_feature, buttons.done),
  );
  root.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isInLastRow = event.target instanceof Node && lines[rows.length - 1].contains(event.target);
    if (!(isInLastRow ? /[\n\t]/ : /\n/).test(text.trim())) return;
    event.preventDefault();
    paste(text, isInLastRow);
  });
  const reshaped = changeDetector();

  return {
    root,
    draw(view) {
      const {
        reply: { typed },
        local,
        beside,
      } = view;
      update(root, { hidden: !beside.editor });
      if (!typed || !beside.editor) return;
      const known = local.typed.rows ?? typed.rows;
      const width = known[0].length;
      // A row that is being emptied stays under the hand.
      const focused = lines.findIndex(
        (node) => node.contains(document.activeElement) && document.activeElement?.matches("input"),
      );
      const length = Math.max(Math.min(view.words.typedLimits.rows, known.length), focused) + 1;
      rows = Array.from({ length }, (_, row) => known[row] ?? known[0].map(() => ""));
      [words, draft, pin] = [view.words, local.typed, local.typed.pin ?? typed.pin];
      if (reshaped(width, words)) head.replaceChildren(removalLine(), rowLine(0), pinLine());
      const [removals, names, pinRow] = head.rows;
      lines = [
        names,
        ...showRows(rows.slice(1).map((_, index) => ({ row: index + 1, width, language: words.language }))),
      ];
      for (const [row, node] of lines.entries()) fill(node, rows[row]);
      for (const [column, input] of names.querySelectorAll("input").entries())
        update(input, { placeholder: typed.placeholders[column] ?? "" });
      fill(pinRow, pin);
      update(pinRow, { hidden: pin.length !== width - 1 });
      update(removals, { hidden: width <= 2 });
      buttons.show(words.typed, { use_pasted: pasted.value });
      update(buttons.add_feature, { disabled: width >= words.typedLimits.columns });
      update(pasted, { placeholder: words.typed.paste, ariaLabel: words.typed.paste });
      setText(notes, typed.notes.join(" "));
    },
  };
};

/** Fills a line's fields, but for the one that is being typed in. @param {Element} line @param {string[]} texts */
function fill(line, texts) {
  for (const [column, input] of line.querySelectorAll("input").entries())
    if (input !== document.activeElement) update(input, { value: texts[column] ?? "" });
}
