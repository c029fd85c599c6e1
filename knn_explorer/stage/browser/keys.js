// Keys that work anywhere on the page: a clicker's two, and undo.

const STEPS = { PageDown: 1, PageUp: -1 };

/** @param {Stage} stage */
export function listenForKeys(stage) {
  addEventListener("keydown", (event) => step(stage, event), { capture: true });
  // Picking a class or a tool takes the focus from the map.
  stage.root.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLElement && event.target.closest(".knn-editor");
    if (!(event.ctrlKey || event.metaKey) || !stage.reply?.drawing || !/^[zy]$/i.test(event.key) || isTyping)
      return;
    event.preventDefault();
    stage.edit({ step: event.key === "z" && !event.shiftKey ? "undo" : "redo" });
  });
}

/** Through the lessons; or else, while presenting, through the working or through k. @param {Stage} stage @param {KeyboardEvent} event */
function step(stage, event) {
  const [by, { reply, view }] = [STEPS[event.key], stage];
  if (!by || !view || !(reply.lesson || reply.settings.present)) return;
  event.preventDefault();
  if (reply.lesson) stage.edit({ advance: by });
  else if (!stage.working.root.hidden) stage.working.advance(by);
  else if (!stage.tree.root.hidden) stage.tree.advance(by);
  else if (reply.shown.includes("k"))
    stage.slide("k", Math.max(1, Math.min(view.scene.kMax, view.settings.k + by)), false);
}
