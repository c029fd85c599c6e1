// What the live host does to Streamlit's part of the page. A widget's or container's key is its class, after "st-key-".

import { ancestors } from "../../lib/dom.js";

const SIDEBAR_SWITCH = '[data-testid="stExpandSidebarButton"], [data-testid="stSidebarHeader"] button';
const COURSE_FIELD = '[class*="st-key-typed-in-"]';
const CONTROL = ":is(button, input, textarea):not(:disabled, [type=file], [tabindex='-1'])";

/** @param {Event} event @param {string} selector */
const targetIn = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

export const scrollToTabs = () =>
  document.querySelector(".st-key-tabs")?.scrollIntoView({ behavior: "smooth" });

/** @param {number | null} share */
export function showTabProgress(share) {
  if (share)
    for (const bar of document.querySelectorAll(".knn-computing progress"))
      bar.setAttribute("value", `${share}`);
}

/** Reports each change of text in a field of the course. @param {(field: string, text: string) => void} report */
export function listenForTyping(report) {
  document.addEventListener("input", (event) => {
    const field = targetIn(event, COURSE_FIELD)?.className.match(/st-key-(typed-in-\S+)/)?.[1];
    if (field) report(field, /** @type {HTMLInputElement} */ (event.target).value);
  });
  // Streamlit disables every widget while the server is away, which would swallow the rest of a sentence.
  new MutationObserver((changes) => {
    for (const { target } of changes)
      if (target instanceof Element && target.closest(COURSE_FIELD)) target.removeAttribute("disabled");
  }).observe(document.body, { subtree: true, attributeFilter: ["disabled"] });
}

/**
 * Holds a press on a tab's button while `mustWait`, since it travels on another socket and would overtake the edits.
 * Returns the function that lets held presses go.
 * @param {() => boolean} mustWait
 */
export function holdPresses(mustWait) {
  /** @type {Element[]} */
  const held = [];
  /** @param {Event} event */
  const hold = (event) => {
    const button = targetIn(
      event,
      ".st-key-tabs button:not([role], [class*=st-key-uploader-] *, [aria-haspopup])",
    );
    if (!button || !mustWait()) return;
    event.stopPropagation();
    held.push(button);
  };
  addEventListener("click", hold, true);
  return () => {
    for (const button of held.splice(0)) /** @type {HTMLElement} */ (button).click();
  };
}

// Streamlit removes some buttons when they are pressed: the sidebar's switch, an upload's, a moved lesson's.
// The focus then goes to what replaces the button, or to the first control in the nearest container that is left.
export function passFocusOn() {
  /** @type {MutationObserver | undefined} */
  let observer;
  document.addEventListener("pointerdown", () => observer?.disconnect());
  document.addEventListener("focusin", (event) => {
    observer?.disconnect();
    const button = targetIn(event, "button:not(.knn-stage *)");
    if (!button) return;
    const keys = ancestors(button).flatMap((node) => node.className.match(/st-key-(?!page)\S+/) ?? []);
    const successors = button.matches(SIDEBAR_SWITCH)
      ? [SIDEBAR_SWITCH]
      : keys.map((key) => `.${key} ${CONTROL}`);
    observer = new MutationObserver(() => {
      if (button.isConnected || document.activeElement !== document.body) return;
      const successor = successors.map((selector) => document.querySelector(selector)).find(Boolean);
      /** @type {HTMLElement | undefined} */ (successor)?.focus({ preventScroll: true });
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
}
