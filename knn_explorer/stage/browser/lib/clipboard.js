// A class reaches the page over plain http, where browsers offer only the older way to copy.

import { element } from "./dom.js";

/** Returns whether the browser allowed it. @param {string} text */
export function copyText(text) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const field = Object.assign(
    element("textarea", { readonly: "", style: "position: fixed; top: 0; opacity: 0" }),
    { value: text },
  );
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}

// Streamlit's button on a block of code knows only the newer way.
export function provideClipboard() {
  if (navigator.clipboard) return;
  const writeText = async (/** @type {string} */ text) => {
    if (!copyText(text)) throw new Error("The browser refused to copy.");
  };
  Object.defineProperty(navigator, "clipboard", { value: { writeText }, configurable: true });
}
