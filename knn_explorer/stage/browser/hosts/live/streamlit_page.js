// What the live host does to Streamlit's part of the page. A widget's or container's key is its class, after "st-key-".

const SIDEBAR_SWITCH = '[data-testid="stExpandSidebarButton"], [data-testid="stSidebarHeader"] button';
const CONTROL = ":is(button, input, textarea):not(:disabled, [type=file], [tabindex='-1'])";

/** @param {Event} event @param {string} selector */
const targetIn = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

export const scrollToTabs = () =>
  document.querySelector(".st-key-tabs")?.scrollIntoView({ behavior: "smooth" });

/** @param {number | null} share */
export function showTabProgress(share) {
  if (share)
    for (const bar of document.querySelectorAll(".knn-working progress"))
      bar.setAttribute("value", `${share}`);
}

/** Reports each change of text in a field of the course. @param {(field: string, text: string) => void} report */
export function listenForTyping(report) {
  document.addEventListener("input", (event) => {
    const field = targetIn(event, '[class*="st-key-typed-in-"]')?.className.match(
      /st-key-(typed-in-\S+)/,
    )?.[1];
    if (field) report(field, /** @type {HTMLInputElement} */ (event.target).value);
  });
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

// Streamlit removes the sidebar's switch when it is pressed, and a used upload box. What replaces it gets the focus.
export function passFocusOn() {
  /** @type {MutationObserver | undefined} */
  let observer;
  document.addEventListener("focusin", (event) => {
    observer?.disconnect();
    const focused = targetIn(event, ":not(.knn-stage, .knn-stage *)");
    if (focused !== event.target || !focused) return;
    const successors = focused.matches(SIDEBAR_SWITCH) ? [SIDEBAR_SWITCH] : [];
    for (let node = /** @type {Element | null} */ (focused); node; node = node.parentElement)
      for (const name of node.classList)
        if (/^st-key-(?!page$)/.test(name)) successors.push(`.${name} ${CONTROL}`);
    observer = new MutationObserver(() => {
      if (focused.isConnected || document.activeElement !== document.body) return;
      const successor = successors.map((selector) => document.querySelector(selector)).find(Boolean);
      /** @type {HTMLElement | undefined} */ (successor)?.focus({ preventScroll: true });
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  // A press elsewhere takes the focus away without giving it to anything.
  document.addEventListener("pointerdown", (event) => {
    if (
      !document.activeElement?.contains(/** @type {Node} */ (event.target)) ||
      document.activeElement === document.body
    )
      observer?.disconnect();
  });
}
