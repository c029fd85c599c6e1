// The typed table as a grid of fields. Python reads the cells; here they are only text.

import { box, button, changeDetector, element, fillIn, setText, update } from "./lib/dom.js";

export class TableEditor {
  isOpen = false;
  /** @type {HTMLInputElement[][]} */
  #fields = [];
  /** @type {HTMLInputElement[]} */
  #pinFields = [];
  #shapeChanged = changeDetector();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.body = element("tbody");
    this.notes = element("p", { class: "knn-editor-notes", role: "status" });
    this.pasted = element("textarea", { rows: 1, oninput: () => stage.redraw() });
    const edit = (change) => () => stage.edit({ rows: change(this.#typed) });
    this.buttons = {
      add_feature: button(
        edit((rows) => rows.map((row, index) => row.toSpliced(-1, 0, index ? "0" : `x${row.length}`))),
      ),
      remove_feature: button(edit((rows) => rows.map((row) => row.toSpliced(-2, 1)))),
      use_pasted: button(() => this.#paste(this.pasted.value)),
      done: button(() => this.toggle()),
    };
    this.buttons.done.className = "knn-primary";
    const { add_feature, remove_feature, use_pasted, done } = this.buttons;
    const grid = box("scroller", element("table", {}, this.body));
    this.root = box(
      "editor",
      box("editor-row", this.pasted, use_pasted),
      grid,
      this.notes,
      box("editor-row", add_feature, remove_feature, done),
    );
    this.root.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      if (!text.trim().includes("\n")) return;
      event.preventDefault();
      this.#paste(text);
    });
  }

  toggle() {
    this.isOpen = !this.isOpen;
    this.stage.remeasure();
  }

  // Without the empty rows at the end.
  get #typed() {
    const rows = this.#fields.map((row) => row.map((field) => field.value));
    return rows.slice(0, Math.max(1, rows.findLastIndex((row) => row.some(Boolean)) + 1));
  }

  /** @param {Controls} view @param {Pin} pin */
  draw({ words, reply: { typed } }, pin) {
    update(this.root, { hidden: !typed || !this.isOpen });
    if (this.root.hidden) return;
    const width = typed.rows[0].length;
    for (const [name, node] of Object.entries(this.buttons)) setText(node, words.typed[name]);
    update(this.buttons.add_feature, { disabled: width >= words.typedLimits.columns });
    update(this.buttons.remove_feature, { disabled: width <= 2 });
    update(this.buttons.use_pasted, { hidden: !this.pasted.value });
    update(this.pasted, { placeholder: words.typed.paste, ariaLabel: words.typed.paste });
    setText(this.notes, typed.notes.join(" "));
    // What Python has yet to hear must not be overwritten.
    if (this.stage.host.channel.hasEdits && this.#fields.length) return;
    if (this.#shapeChanged(width, words)) this.#begin(width, words);
    const length = Math.min(words.typedLimits.rows, typed.rows.length) + 1;
    while (this.#fields.length < length) this.#addRow(width, words);
    while (this.#fields.length > length && !this.body.lastChild.contains(document.activeElement)) {
      this.#fields.pop();
      this.body.lastChild.remove();
    }
    const fill = (field, text) => field !== document.activeElement && update(field, { value: text });
    for (const [row, fields] of this.#fields.entries()) {
      for (const [column, field] of fields.entries()) fill(field, typed.rows[row]?.[column] ?? "");
    }
    update(this.pinRow, { hidden: pin?.values?.length !== width - 1 });
    for (const [column, field] of this.#pinFields.entries()) fill(field, String(pin?.values?.[column] ?? ""));
  }

  /** The names, then the pin. @param {Words} words */
  #begin(width, words) {
    this.#fields = [];
    this.body.replaceChildren();
    this.#addRow(width, words);
    const field = (_, column) =>
      element("input", {
        "aria-label": fillIn(words.typed.pin_cell, { column: column + 1 }),
        oninput: () => this.#movePin(),
      });
    this.#pinFields = Array.from({ length: width - 1 }, field);
    const cells = this.#pinFields.map((each) => element("td", {}, each));
    this.pinRow = element(
      "tr",
      { class: "knn-pin-row" },
      element("th", {}, words.typed.pin),
      ...cells,
      element("td", {}, "?"),
    );
    this.body.append(this.pinRow);
  }

  /** @param {Words} words */
  #addRow(width, words) {
    const row = this.#fields.length;
    const field = (_, column) =>
      element("input", {
        "aria-label": fillIn(row ? words.typed.cell : words.typed.name_cell, { row, column: column + 1 }),
        maxlength: words.typedLimits.cell,
        autocomplete: "off",
        oninput: () => this.stage.edit({ rows: this.#typed }),
        onkeydown: (event) =>
          event.key === "Enter" && this.#fields[row + 1]?.[column === width - 1 ? 0 : column].focus(),
      });
    const fields = Array.from({ length: width }, field);
    const remove = button(() => this.stage.edit({ rows: this.#typed.toSpliced(row, 1) }), "×");
    remove.ariaLabel = fillIn(words.typed.remove_row, { row });
    this.#fields.push(fields);
    const cells = [...fields, ...(row ? [remove] : [])].map((each) => element("td", {}, each));
    this.body.append(
      element("tr", {}, element("th", {}, row ? `${words.text.row_sign}${row}` : ""), ...cells),
    );
  }

  #movePin() {
    const values = this.#pinFields.map((field) =>
      Number(field.value.trim().replace("−", "-").replace(",", ".") || NaN),
    );
    // A lone whole number would be a row's.
    if (values.every(Number.isFinite))
      this.stage.set({ pin: values.map((value) => value.toExponential()).join(), zoom: "" });
  }

  #paste(text) {
    this.pasted.value = "";
    this.pasted.focus();
    this.stage.edit({ paste: text });
  }
}
