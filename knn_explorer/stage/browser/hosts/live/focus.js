// Python replaces a widget whose value or options changed (see `bound` in controls.py). The focus passes to its successor.

// A widget's key is its name and its edition, and Streamlit makes a class of it.
const nameOf = (widget) => widget?.className.match(/\bst-key-(\S+)-\d+(?:\s|$)/)?.[1];

export function keepFocus() {
  let last = null;
  document.addEventListener("focusin", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const widget = target.closest('[class*="st-key-"]');
    const name = nameOf(widget);
    const kind = target.hasAttribute("role") ? `[role="${target.getAttribute("role")}"]` : target.localName;
    last = name ? { target, name, kind, index: [...widget.querySelectorAll(kind)].indexOf(target) } : null;
  });
  // Only a moment later can a visitor's leaving be told from the widget's removal.
  document.addEventListener("focusout", () =>
    setTimeout(() => {
      if (last?.target.isConnected && last.target !== document.activeElement) last = null;
    }),
  );
  new MutationObserver(() => {
    if (!last || last.target.isConnected || document.activeElement !== document.body) return;
    const successor = [...document.querySelectorAll(`[class*="st-key-${last.name}-"]`)].find(
      (widget) => nameOf(widget) === last.name,
    );
    successor?.querySelectorAll(last.kind)[last.index]?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
