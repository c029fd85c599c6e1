// Keys that work anywhere on the page (a clicker's two, and undo), and where the focus goes when its holder does.

import { ancestors } from "../lib/dom.js";

/** @type {Record<string, number>} */
const CLICKER = { PageDown: 1, PageUp: -1 };
/** @type {Record<string, Position>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement} root @param {() => View | undefined} currentView @param {Dispatch} dispatch */
export function listenForKeys(root, currentView, dispatch) {
  const onClicker = (/** @type {KeyboardEvent} */ event) => {
    const [by, view] = [CLICKER[event.key], currentView()];
    if (!by || !view?.main || !(view.reply.lesson || view.settings.present)) return;
    event.preventDefault();
    dispatch(clickerStep(view, view.main, by));
  };
  addEventListener("keydown", onClicker, { capture: true });
  // On the whole stage, since picking a class or a tool takes the focus from the map.
  root.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLElement && event.target.closest(".knn-editor");
    const isUndoKey = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
    if (!isUndoKey || !currentView()?.reply.drawing || isTyping) return;
    event.preventDefault();
    dispatch({ edit: { step: event.key === "z" && !event.shiftKey ? "undo" : "redo" } });
  });
}

/** Steps through the lessons; or else through the panel, or through k. @param {View} view @param {MapView} main @param {number} by @returns {Action} */
function clickerStep({ reply, beside, shows, settings }, main, by) {
  if (reply.lesson) return { edit: { move: by > 0 ? "forward" : "back" } };
  const state = beside.panel && main.panel?.script.advance?.(main, by);
  if (state) return { panelState: [reply.panel.name, state] };
  return shows("k") ? { set: { k: Math.max(1, Math.min(main.scene.kMax, settings.k + by)) } } : {};
}

/** Draws. If that takes away the focused control, the nearest box that remains, or its heading, gets the focus. @param {Element} root @param {() => void} draw */
export function keepingFocus(root, draw) {
  const focused = document.activeElement;
  const around = focused && root.contains(focused) ? ancestors(focused) : [];
  draw();
  const remains = (/** @type {Element} */ node) => node.isConnected && !node.closest("[hidden]");
  const heir = focused && !remains(focused) && around.find(remains);
  if (!heir) return;
  const target = heir.closest(".knn-card")?.querySelector("h2") ?? heir;
  if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}
