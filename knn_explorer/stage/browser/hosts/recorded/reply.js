// Makes the stage's reply from a recorded variant and the settings that need no variant of their own.

/** @typedef {import("./page_state.js").PageState} PageState */

/** @param {RecordedVariant} variant @param {PageState} state */
const kOf = ({ takesK, reply }, { settings }) =>
  takesK && settings.k ? Number(settings.k) : reply.settings.k;

/** Returns the parts that belong on screen: at most one for each slot. @param {RecordedVariant} variant @param {PageState} state */
export function partsOnScreen(variant, state) {
  const k = Math.min(kOf(variant, state), Number(variant.parts.find(({ slot }) => slot === "scene")?.kMax));
  return variant.parts.filter(
    ({ slot, recorded: { ks } }) =>
      (!ks || (ks[0] <= k && k <= ks[1])) && !(state.settings.regions === "0" && slot.startsWith("frames")),
  );
}

/**
 * Returns the files without which the screen cannot be drawn.
 * The hover table is among them once the pin has left its recorded position.
 * @param {RecordedVariant} variant @param {PageState} state
 */
export const filesNeeded = (variant, state) =>
  partsOnScreen(variant, state)
    .filter(({ slot }) => "pin" in state.settings || !slot.startsWith("hover"))
    .flatMap(({ recorded }) => recorded.files);

/** @param {RecordedVariant} variant @param {PageState} state */
export function replyFor(variant, state) {
  const { reply } = variant;
  const { index, screen, hidden } = state;
  const { pin, present, regions } = state.settings;
  const isHidden = (/** @type {string} */ name) =>
    hidden.includes(name) || hidden.includes(index.restsOn[name]);
  const isAbsent = (/** @type {string} */ name) =>
    screen.absent.includes(name) || screen.values[name]?.length < 2;
  const k = kOf(variant, state);
  const movedPin = pin && !reply.isPinFixed && { pin: /^\d+$/.test(pin) ? Number(pin) : pin };
  const isChanged = k !== reply.settings.k || Boolean(movedPin && reply.lesson?.isAboutPin);
  return {
    ...reply,
    link: state.link,
    wholeLink: state.link,
    sharedLink: state.sharedLink,
    moves: /** @type {Move[]} */ (Object.keys(state.moves)),
    settings: {
      ...reply.settings,
      ...movedPin,
      k,
      present: present ? present === "1" : index.opening.present,
    },
    shown: reply.shown.filter((name) => !isAbsent(name) && !isHidden(name)),
    layers: reply.layers.map((each) => ({
      ...each,
      value: each.layer ? !hidden.includes(each.layer) : regions !== "0",
    })),
    lesson: reply.lesson && { ...reply.lesson, isChanged: reply.lesson.isChanged || isChanged },
    progress: {},
  };
}
