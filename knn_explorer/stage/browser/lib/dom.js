// Builds elements. Text only ever goes in as text, so users' names stay as typed.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const box = (name, ...children) => element("div", { class: `knn-${name}` }, ...children);

export const button = (onclick, ...children) => element("button", { type: "button", onclick }, ...children);

// Writes only what differs: even an unchanged attribute makes the browser restyle.
export function update(node, properties) {
  for (const [name, value] of Object.entries(properties))
    if (String(node[name]) !== String(value)) node[name] = value;
}

export function setText(node, text) {
  // Changing a text node in place is far cheaper for the browser than replacing it.
  if (text && node.firstChild instanceof Text) update(node.firstChild, { data: text });
  else update(node, { textContent: text });
}

export const fillIn = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// Tells whether any input differs from last time, so that only what changed is redrawn.
export function changeDetector() {
  let last = [];
  return (...inputs) => {
    const changed = inputs.length !== last.length || inputs.some((input, index) => input !== last[index]);
    last = inputs;
    return changed;
  };
}

/** Its heading names it, and a click on the backdrop closes it. */
export function dialog(heading, closeButton, body) {
  const head = box("dialog-head", heading, closeButton);
  const root = element("dialog", { class: "knn-dialog", "aria-labelledby": heading.id }, head, body);
  root.addEventListener("click", (event) => event.target === root && root.close());
  return root;
}
