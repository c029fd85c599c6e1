// A button that unfolds a popover. The browser closes it on Escape, on a click elsewhere, and when another opens.

import { box, element } from "../lib/dom.js";

/** A button among the items closes it too. @param {string} name @param {Child[]} items */
export function createMenu(name, ...items) {
  const popover = element("div", { class: "knn-menu-items", id: `knn-${name}-menu`, popover: "" }, ...items);
  const opener = element("button", { type: "button", popovertarget: popover.id });
  const root = box("menu", opener, popover);
  const close = () => popover.togglePopover(false);

  // On the side of its button that has more room.
  function position() {
    const { top, bottom, right } = opener.getBoundingClientRect();
    const isAbove = top > innerHeight - bottom;
    Object.assign(popover.style, {
      inset: isAbove ? `auto auto ${innerHeight - top + 4}px 0` : `${bottom + 4}px auto auto 0`,
      maxHeight: `${(isAbove ? top : innerHeight - bottom) - 8}px`,
      translate: `max(4px, ${right}px - 100%)`,
    });
  }
  popover.addEventListener("beforetoggle", ({ newState }) => {
    const follow = newState === "open" ? addEventListener : removeEventListener;
    for (const event of ["scroll", "resize"]) follow(event, position, true);
    position();
  });
  popover.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && close(), true);
  root.addEventListener(
    "focusout",
    ({ relatedTarget: next }) =>
      next instanceof Node && !root.contains(next) && !next.contains(root) && close(),
  );
  return { root, opener };
}
