// Switches, lists and numbers, as Python describes them.

import { box, element, keyedList, update } from "../lib/dom.js";

/** @param {Dispatch} dispatch @param {string} className */
export function createControlRow(dispatch, className) {
  const root = box(className);
  const labelled = keyedList(
    root,
    (/** @type {Omit<Control, "value"> & { isSwitch: boolean }} */ control) => {
      const { name = "", label, options, isSwitch, layer, low = 0, high = 0, step = 1 } = control;
      const list = options?.map(([value, text]) => element("option", { value }, text));
      const input = element(
        "input",
        isSwitch ? { type: "checkbox" } : { type: "number", min: low, max: high, step },
      );
      const field = list ? element("select", { "aria-label": label }, ...list) : input;
      field.addEventListener("change", () => {
        const value = isSwitch ? input.checked : field.value;
        if (layer) dispatch({ edit: { layer: [layer, value] } });
        else dispatch(name === "data" ? { edit: { data: value } } : { set: { [name]: value } });
      });
      const text = element("span", {}, label);
      return element("label", {}, ...(isSwitch ? [field, text] : [text, field]));
    },
  );

  /** @param {Control[]} controls @param {View} view */
  function show(controls, { hasEdits }) {
    const labels = labelled(
      controls.map(({ value, ...rest }) => ({ ...rest, isSwitch: typeof value === "boolean" })),
    );
    update(root, { hidden: !controls.length });
    // What Python has yet to hear must not be overwritten.
    for (const [index, { value }] of hasEdits ? [] : controls.entries())
      update(labels[index].control ?? {}, typeof value === "boolean" ? { checked: value } : { value });
  }
  return { root, show };
}
