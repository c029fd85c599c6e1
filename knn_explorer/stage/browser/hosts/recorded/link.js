// Reads the address of a published page.

import { FREE_SETTINGS, lessonScreen, PageState } from "./page_state.js";

/**
 * Returns the nearest state that was recorded, and the settings that it does not honour.
 * Names that are not ours, such as Moodle's `embed`, are passed over.
 * @param {RecordedIndex} index @param {string} link
 */
export function readLink(index, link) {
  const ours = [...new URLSearchParams(link)].filter(([name]) => index.linkNames.includes(name));
  const { lesson, reveal, data, ...given } = Object.fromEntries(ours);
  const [first] = Object.keys(index.screens);
  const id = index.numberedLessons[lesson] ?? lesson;
  const wanted = id ? lessonScreen(id, /^(1|true)$/i.test(reveal)) : data ? `data=${data}` : first;
  const isRecorded = Object.hasOwn(index.screens, wanted);
  const missed = isRecorded ? [] : [wanted];
  let state = new PageState(index, isRecorded ? wanted : first);
  for (const [name, text] of Object.entries(given)) {
    const value = /^(true|false)$/i.test(text) ? String(Number(/true/i.test(text))) : text;
    if (name === "hide") state = state.withHidden(value.split(","));
    else if (isUsable(state, name, value)) state = state.with({ [name]: value });
    if (!honours(state, name, value)) missed.push(`${name}=${text}`);
  }
  return { state, missed };
}

/** @param {PageState} state @param {string} name @param {string} value */
function isUsable({ index, screen }, name, value) {
  if (name === "k") return /^[1-9]\d*$/.test(value) && Number(value) <= index.maxK;
  if (name === "pin") return /^[-\d.e+]+(,[-\d.e+]+)?$/.test(value);
  if (name === "lang") return Object.hasOwn(index.words, value);
  return name in screen.values || (FREE_SETTINGS.includes(name) && /^[01]$/.test(value));
}

/** @param {PageState} state @param {string} name @param {string} value */
function honours(state, name, value) {
  if (name === "hide") return value.split(",").every((each) => !each || state.hidden.includes(each));
  if (!(name in state.screen.values)) return (state.settings[name] ?? "") === value;
  return state.value(name) === value || Number(state.value(name)) === Number(value);
}
