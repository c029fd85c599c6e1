// The classes to draw with, the tools, and undo.

import { box, button, changeDetector, element, update } from "./lib/dom.js";
import { classIcon } from "./symbols.js";

const TOOLS = ["add", "spray", "move", "relabel", "erase"];
const STEPS = { undo: "↶", redo: "↷", reset: null };

export class DrawingTools {
  label = 0;
  isOpen = false;
  #tool = TOOLS[0];
  #changed = Object.fromEntries(["data", "choices"].map((name) => [name, changeDetector()]));

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.tools = TOOLS.map((tool) => button(() => this.#pick(tool, this.label)));
    this.steps = Object.keys(STEPS).map((step) => button(() => stage.edit({ step })));
    this.classes = element("div", { class: "knn-classes", role: "group" });
    const groups = [this.classes, box("segments", ...this.tools), box("segments", ...this.steps)];
    this.root = element("div", { class: "knn-tools", role: "group", hidden: "" }, ...groups);
  }

  get tool() {
    return this.isOpen && this.stage.reply.drawing ? this.#tool : null;
  }

  toggle() {
    this.isOpen = !this.isOpen;
    this.stage.remeasure();
  }

  /** @param {Controls} view */
  draw(view) {
    const {
      words: { text },
      scene,
      theme,
      reply,
    } = view;
    if (this.#changed.data(reply.settings.data))
      [this.isOpen, this.#tool, this.label] = [reply.settings.data === "canvas", TOOLS[0], 0];
    update(this.root, { hidden: !this.tool, ariaLabel: text.tools });
    if (!this.tool) return;
    if (scene && this.#changed.choices(JSON.stringify(scene.choices), theme)) {
      if (this.label >= scene.choices.length) this.label = 0;
      const chip = ([style, name], label) =>
        Object.assign(
          button(
            () => this.#pick(this.#tool, label),
            classIcon(view, style),
            scene.choices.length > 10 ? "" : name,
          ),
          { title: name },
        );
      this.classes.replaceChildren(...scene.choices.map(chip));
    }
    update(this.classes, { ariaLabel: text.class });
    for (const [label, chip] of [...this.classes.children].entries())
      update(chip, { ariaPressed: label === this.label });
    for (const [index, tool] of TOOLS.entries())
      update(this.tools[index], {
        hidden: tool === "relabel" && !scene?.choices.length,
        textContent: text[tool],
        ariaPressed: tool === this.tool,
      });
    for (const [index, [step, sign]] of Object.entries(STEPS).entries()) {
      update(this.steps[index], {
        textContent: sign ?? text[step],
        ariaLabel: text[step],
        title: text[step],
        disabled: !reply.drawing[step],
      });
    }
  }

  #pick(tool, label) {
    [this.#tool, this.label] = [tool, label];
    this.stage.redraw();
  }
}
