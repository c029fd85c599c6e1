// One slider. It is a range input, for the keyboard and for screen readers, but the pointer is followed
// here: k needs a log scale, and an arrow key must still move it by one.

import { box, element, setText, update } from "../lib/dom.js";

const MOST_ON_EVEN_SCALE = 30;

/** @typedef {"k" | "weighting" | "train"} Name */

/** @param {View} view @param {Name} name */
function describe({ words, settings, reply, main, host }, name) {
  const recorded = host.recordedValues?.(name);
  const range = {
    ...words.sliders[name],
    ...(recorded && { low: recorded[0], high: Math.max(...recorded) }),
  };
  const plain = {
    ...range,
    recorded,
    value: settings[name],
    aside: "",
    isLogarithmic: false,
    isFixed: false,
  };
  if (name === "train") return { ...plain, text: `${settings.train}%` };
  if (name === "weighting") {
    // A link may hold a weighting between the slider's steps. What Python has yet to hear of is always on a step.
    const isConfirmed = settings.weighting === reply.settings.weighting;
    return {
      ...plain,
      text: isConfirmed ? reply.weightingName : words.weightings[Math.round(settings.weighting * 10)],
    };
  }
  const { kMax = range.high, fixedK, target } = main?.scene ?? {};
  const value = fixedK ?? Math.min(settings.k, kMax);
  return {
    ...plain,
    value,
    high: Math.max(1, kMax),
    text: String(value || "–"),
    aside: (target ? words.average : words.text)[value === 1 ? "one_votes" : "many_vote"],
    isLogarithmic: kMax > MOST_ON_EVEN_SCALE,
    isFixed: !kMax || Boolean(fixedK),
  };
}

/** @param {Dispatch} dispatch @param {Name} name @returns {Piece} */
export function createSlider(dispatch, name) {
  /** @type {ReturnType<typeof describe>} */
  let shown;
  /** @type {number | null} */
  let pointer = null;

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== pointer) return;
    const { left, width, height } = input.getBoundingClientRect();
    const thumb = 0.75 * height;
    const share = Math.max(0, Math.min(1, (event.clientX - left - thumb / 2) / (width - thumb)));
    const { low, high, step, isLogarithmic } = shown;
    const exact = isLogarithmic ? high ** share : low + share * (high - low);
    const value = Number((Math.round(exact / step) * step).toFixed(2));
    if (value !== shown.value) dispatch({ set: { [name]: value }, local: { isMoving: true } });
  }

  function release() {
    if (pointer === null) return;
    // The input's own idea of where a tap landed comes just after it.
    setTimeout(() => {
      pointer = null;
    });
    dispatch({ local: { isMoving: false } });
  }

  // Where only some values were recorded, a key moves to the next of them.
  function step() {
    const wanted = Number(input.value);
    const onward = wanted > shown.value ? shown.recorded : shown.recorded?.toReversed();
    const value = onward?.find((each) => (wanted > shown.value ? each >= wanted : each <= wanted));
    dispatch({ set: { [name]: value ?? wanted } });
  }

  /** @type {HTMLInputElement} */
  const input = element("input", {
    type: "range",
    id: `knn-${name}`,
    // A finger may only be starting to scroll.
    onpointerdown: (event) => {
      if (shown.isFixed || event.button) return;
      pointer = event.pointerId;
      if (event.pointerType !== "touch") follow(event);
    },
    onpointermove: (event) =>
      (event.pointerType !== "touch" || Math.abs(event.movementX) > Math.abs(event.movementY)) &&
      follow(event),
    onpointerup: (event) => {
      follow(event);
      release();
    },
    onpointercancel: release,
    onblur: release,
    oninput: () => (pointer === null ? step() : update(input, { value: shown.value })),
  });
  const [label, reading, aside] = [element("label", { for: input.id }), element("strong"), element("span")];
  const root = box("slider", box("slider-head", label, reading, aside), input);
  return {
    root,
    draw(view) {
      shown = describe(view, name);
      const { value, low, high, text } = shown;
      update(input, {
        min: low,
        max: high,
        step: shown.step,
        value,
        ariaValueText: text,
        disabled: shown.isFixed,
      });
      const share = shown.isLogarithmic
        ? Math.log(value) / Math.log(high)
        : (value - low) / (high - low || 1);
      input.style.setProperty("--filled", String(Math.max(0, share)));
      setText(label, view.words.text[name]);
      setText(reading, name === "k" ? `= ${text}` : text);
      setText(aside, shown.aside);
      update(root, { title: view.words.help[name], hidden: !view.shows(name) });
    },
  };
}
