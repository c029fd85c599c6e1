// The bar above the map: a hint or the drawing tools, then zoom, save and share.

import { addressOf } from "./address.js";
import { copyText } from "./clipboard.js";
import { box, changeDetector, element, fillIn, setText, update } from "./dom.js";
import { icon } from "./marks.js";
import { Symbols } from "./symbols.js";

const TOOLS = ["add", "spray", "move", "relabel", "erase"];
const STEPS = { undo: "↶", redo: "↷", reset: null };
const FORMATS = ["PNG", "SVG"];

export class Bar {
  label = 0;
  #isDrawing = false;
  #tool = TOOLS[0];
  #buttons = {};
  #changed = Object.fromEntries(["words", "data", "choices"].map((name) => [name, changeDetector()]));

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const button = (name, action, sign = null) => {
      const node = element("button", { type: "button", onclick: action });
      node.addEventListener("click", () => stage.remeasure());
      this.#buttons[name] = Object.assign(node, { sign });
      return node;
    };
    this.hint = box("hint");
    this.classes = element("div", { class: "knn-classes", role: "group" });
    this.tools = element(
      "div",
      { class: "knn-tools", role: "group" },
      this.classes,
      box("segments", ...TOOLS.map((tool) => button(tool, () => (this.#tool = tool)))),
      box(
        "segments",
        ...Object.entries(STEPS).map(([step, sign]) => button(step, () => stage.edit({ step }), sign)),
      ),
    );
    this.saves = ["map", "curve"].flatMap((subject) =>
      FORMATS.map((format) =>
        Object.assign(element("button", { type: "button", onclick: () => this.#save(subject, format) }), {
          subject,
          format,
        }),
      ),
    );
    this.menuButton = element("summary");
    this.menu = element("details", { class: "knn-menu" }, this.menuButton, box("menu-items", ...this.saves));
    document.addEventListener(
      "pointerdown",
      (event) => (this.menu.open &&= event.composedPath().includes(this.menu)),
    );
    this.menu.addEventListener("keydown", (event) => (this.menu.open &&= event.key !== "Escape"));
    this.bringBack = element("button", {
      type: "button",
      hidden: "",
      onclick: () => stage.edit({ bringBack: true }),
    });
    this.root = box(
      "bar-above",
      this.hint,
      box(
        "actions",
        this.bringBack,
        button("leave_presentation", () => stage.set({ present: 0 })),
        button("draw", () => (this.#isDrawing = !this.#isDrawing)),
        box(
          "segments",
          button("zoom_out", () => stage.gestures.zoom(1 / 1.5), "−"),
          button("zoom_in", () => stage.gestures.zoom(1.5), "+"),
          button("zoom_home", () => stage.set({ zoom: "" }), "⤢"),
        ),
        this.menu,
        button("copy", () => stage.withLink((reply) => this.#copyLink(reply))),
      ),
    );
  }

  get tool() {
    return this.#isDrawing && this.stage.reply.drawing ? this.#tool : null;
  }

  /** @param {Controls} view */
  draw(view) {
    const { words, scene, theme, reply } = view;
    const buttons = this.#buttons;
    if (this.#changed.words(words)) this.#name(words.text);
    if (this.#changed.data(reply.settings.data))
      [this.#isDrawing, this.#tool, this.label] = [reply.settings.data === "canvas", TOOLS[0], 0];
    if (scene && this.#changed.choices(JSON.stringify(scene.choices), theme))
      this.#offerClasses(scene.choices, new Symbols(words.styles, theme, 0, 1.25));
    for (const [label, chip] of [...this.classes.children].entries())
      update(chip, { ariaPressed: label === this.label });
    update(this.tools, { hidden: !this.tool });
    for (const tool of TOOLS) update(buttons[tool], { ariaPressed: tool === this.tool });
    for (const step in STEPS) update(buttons[step], { disabled: !reply.drawing?.[step] });
    for (const name of ["zoom_in", "zoom_out", "zoom_home"]) update(buttons[name], { disabled: !scene });
    for (const node of this.saves) update(node, { disabled: node.subject === "curve" && !scene?.kMax });
    update(buttons.draw, { hidden: !reply.drawing, ariaPressed: Boolean(this.tool) });
    update(buttons.leave_presentation, { hidden: !reply.settings.present });
    update(this.bringBack, { hidden: !reply.bringBack, textContent: reply.bringBack ?? "" });
    const warning = warningFor(view);
    setText(this.hint, warning || words.text[this.tool ? `${this.tool}_help` : "hint"]);
    this.hint.classList.toggle("knn-matters", Boolean(warning));
  }

  #offerClasses(names, symbols) {
    if (this.label >= names.length) this.label = 0;
    const chip = (name, label) =>
      element(
        "button",
        { type: "button", title: name, onclick: () => this.#pickClass(label) },
        icon([symbols.point(label, false)]),
        names.length > 10 ? "" : name,
      );
    this.classes.replaceChildren(...names.map(chip));
  }

  #pickClass(label) {
    this.label = label;
    this.stage.redraw();
  }

  #name(text) {
    for (const [name, node] of Object.entries(this.#buttons)) {
      node.textContent = node.sign ?? text[name];
      if (node.sign) node.title = node.ariaLabel = text[name];
    }
    for (const node of this.saves) node.textContent = fillIn(text[`save_${node.subject}`], node);
    this.menuButton.textContent = text.save;
    this.tools.ariaLabel = text.tools;
    this.classes.ariaLabel = text.class;
  }

  #save(subject, format) {
    this.menu.open = false;
    this.menuButton.focus();
    this.stage.save(subject, format.toLowerCase());
  }

  // Not from the address bar, which may be a moment behind.
  #copyLink({ link, linkOmits }) {
    const address = addressOf(link);
    this.stage.notice.announce(
      [copyText(address) ? this.stage.store.latest("words").text.copied : address, linkOmits ?? ""].join(" "),
    );
  }
}

/** @param {Controls} view */
function warningFor({ words, scene, settings, reply }) {
  if (reply.drawing?.reset && reply.linkOmits && !settings.data.startsWith("upload")) return reply.linkOmits;
  if (scene?.hint || !(settings.k > scene?.kMax)) return scene?.hint;
  return fillIn(words.text.few_points, { rows: scene.kMax, k: settings.k });
}
