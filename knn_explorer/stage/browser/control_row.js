// Switches, lists and numbers, as Python describes them.

import { changeDetector, element, update } from "./lib/dom.js";

export class ControlRow {
  #changed = changeDetector();
  #fields = [];

  /** @param {Stage} stage */
  constructor(stage, className) {
    this.stage = stage;
    this.root = element("div", { class: className });
  }

  /** @param {Control[]} controls */
  draw(controls) {
    // Only values change in place, so that a field keeps the focus.
    if (this.#changed(JSON.stringify(controls.map((control) => ({ ...control, value: null }))))) {
      this.#fields = controls.map((control) => this.#field(control));
      const labelled = (field, index) => {
        const name = element("span", {}, controls[index].label);
        return element("label", {}, ...(field.type === "checkbox" ? [field, name] : [name, field]));
      };
      this.root.replaceChildren(...this.#fields.map(labelled));
    }
    update(this.root, { hidden: !controls.length });
    if (this.stage.host.channel.hasEdits) return;
    for (const [index, { value }] of controls.entries()) {
      update(this.#fields[index], typeof value === "boolean" ? { checked: value } : { value });
    }
  }

  /** @param {Control} control */
  #field({ name, layer, value, label, options, low, high, step }) {
    const { stage } = this;
    const onchange = ({ target }) => {
      if (layer) stage.edit({ layer: [layer, target.checked] });
      else if (name === "data") stage.edit({ data: target.value });
      else stage.set({ [name]: target.type === "checkbox" ? target.checked : target.value });
    };
    if (options) {
      const list = options.map(([option, text]) => element("option", { value: option }, text));
      return element("select", { onchange, "aria-label": label }, ...list);
    }
    if (typeof value === "boolean") return element("input", { type: "checkbox", onchange });
    return element("input", { type: "number", min: low, max: high, step, onchange });
  }
}
