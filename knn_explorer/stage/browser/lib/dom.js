// Builds and updates elements. Text only ever goes in as text, so users' names stay as typed.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/** @param {string} name @param {Child[]} children */
export const box = (name, ...children) => element("div", { class: `knn-${name}` }, ...children);

/** @param {string} name @param {Child[]} children */
export const group = (name, ...children) =>
  element("div", { class: `knn-${name}`, role: "group" }, ...children);

/** @param {() => unknown} onclick @param {Child[]} children */
export const button = (onclick, ...children) => element("button", { type: "button", onclick }, ...children);

/**
 * Writes only the properties that differ: even an unchanged attribute makes the browser restyle.
 * @template {object} Target @param {Target} target @param {Record<string, unknown>} properties
 */
export function update(target, properties) {
  for (const [name, value] of Object.entries(properties))
    if (String(Reflect.get(target, name)) !== String(value)) Reflect.set(target, name, value);
  return target;
}

/** @param {Node} node @param {string} text */
export function setText(node, text) {
  // Changing a text node in place is far cheaper for the browser than replacing it.
  if (text && node.firstChild instanceof Text) update(node.firstChild, { data: text });
  else update(node, { textContent: text });
}

/** Returns a function that tells whether any of its inputs differs from last time. */
export function changeDetector() {
  /** @type {unknown[]} */
  let last = [];
  return (/** @type {unknown[]} */ ...inputs) => {
    const changed = inputs.length !== last.length || inputs.some((input, index) => input !== last[index]);
    last = inputs;
    return changed;
  };
}

/**
 * Returns a function that gives `parent` a child for each item. An equal item keeps its node, and so the focus.
 * @template Item @template {Element} Made @param {Element} parent @param {(item: Item) => Made} create
 */
export function keyedList(parent, create) {
  /** @type {Map<string, Made>} */
  let known = new Map();
  return (/** @type {Item[]} */ items) => {
    const before = known;
    const keys = items.map((item) => JSON.stringify(item));
    known = new Map(keys.map((key, index) => [key, before.get(key) ?? create(items[index])]));
    for (const [key, node] of before) if (!known.has(key)) node.remove();
    const nodes = [...known.values()];
    for (const [index, node] of nodes.entries())
      if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
    return nodes;
  };
}

/**
 * Makes a button for each action. `show` gives each its text by the same name, and hides those that do not apply.
 * @template {string} Name @param {Record<Name, () => unknown>} actions
 */
export function namedButtons(actions) {
  const names = /** @type {Name[]} */ (Object.keys(actions));
  const all = names.map((name) => button(actions[name]));
  const named = /** @type {Record<Name, HTMLButtonElement>} */ (
    Object.fromEntries(names.map((name, index) => [name, all[index]]))
  );
  /** @param {Texts} texts @param {Partial<Record<Name, unknown>>} applies */
  function show(texts, applies = {}) {
    for (const name of names)
      update(named[name], { textContent: texts[name], hidden: name in applies && !applies[name] });
  }
  return { ...named, all, show };
}

/** Calls back once this frame is painted, for work that must not hold it up. @param {() => unknown} work */
export const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));

/** @param {Element} node @returns {HTMLElement[]} */
export const ancestors = (node) =>
  node.parentElement ? [node.parentElement, ...ancestors(node.parentElement)] : [];

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {Blob} file @param {string} name */
export function saveFile(file, name) {
  const link = element("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}
