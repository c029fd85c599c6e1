// The classes to draw with, the tools, and undo.

import { box, button, changeDetector, group, update } from "../lib/dom.js";
import { classIcon } from "../map/symbols.js";

const TOOLS = ["add", "spray", "move", "relabel", "erase"];
const STEPS = /** @type {const} */ (["undo", "redo", "reset"]);
const SIGNS = ["↶", "↷"];
const MOST_CLASSES_NAMED = 10;

/** @type {PieceMaker} */
export const createDrawingTools = (dispatch) => {
  const tools = TOOLS.map((tool) => button(() => dispatch({ local: { tool } })));
  const steps = STEPS.map((step) => button(() => dispatch({ edit: { step } })));
  const classes = group("classes");
  const root = group("tools", classes, box("segments", ...tools), box("segments", ...steps));
  const changed = changeDetector();
  return {
    root,
    draw({ words: { text }, main, tool, local, reply }) {
      update(root, { hidden: !tool, ariaLabel: text.tools });
      if (!tool || !main) return;
      const { choices } = main.scene;
      if (changed(JSON.stringify(choices), main.theme)) {
        const chips = choices.map(([style, title], drawnClass) => {
          const name = choices.length > MOST_CLASSES_NAMED ? "" : title;
          return update(
            button(() => dispatch({ local: { drawnClass } }), classIcon(main, style), name),
            { title },
          );
        });
        classes.replaceChildren(...chips);
      }
      update(classes, { ariaLabel: text.class });
      for (const [index, chip] of [...classes.children].entries())
        update(chip, { ariaPressed: index === local.drawnClass % choices.length });
      for (const [index, name] of TOOLS.entries())
        update(tools[index], {
          hidden: name === "relabel" && !choices.length,
          textContent: text[name],
          ariaPressed: name === tool,
        });
      for (const [index, step] of STEPS.entries()) {
        const name = text[step];
        update(steps[index], {
          textContent: SIGNS[index] ?? name,
          ariaLabel: name,
          title: name,
          disabled: !reply.drawing?.[step],
        });
      }
    },
  };
};
