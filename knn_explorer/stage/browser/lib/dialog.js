// A modal dialog, which is open while `local.dialog` names it.

import { box, button, changeDetector, element, setText } from "./dom.js";

/** @param {Dispatch} dispatch @param {NonNullable<Local["dialog"]>} name @param {Element} body */
export function createDialog(dispatch, name, body) {
  const close = () => dispatch({ local: { dialog: null } });
  const [heading, closeButton] = [element("h2", { id: `knn-${name}-heading` }), button(close)];
  const head = box("dialog-head", heading, closeButton);
  const root = element(
    "dialog",
    { class: "knn-dialog", "aria-labelledby": heading.id, onclose: close },
    head,
    body,
  );
  root.addEventListener("click", (event) => event.target === root && close());
  const changed = changeDetector();

  /** @param {View} view @param {string} title */
  function show({ local, words }, title) {
    setText(heading, title);
    setText(closeButton, words.text.close);
    if (changed(local.dialog === name)) root[local.dialog === name ? "showModal" : "close"]();
  }
  return { root, show };
}
