// Streamlit's own few words, such as those in the upload box, come only in English. This swaps them.

const ATTRIBUTES = ["aria-label", "title", "placeholder"];
// These hold our words, or a visitor's, which stay as they are.
const NOT_STREAMLITS = ".knn-stage, [class^=knn-], [role=option], [data-tag], code, style, script";

/** @type {Record<string, string>} */
let translations = {};
/** @type {Map<Node, string[]>} */
const swapped = new Map();

/** Translates a text node or an attribute. @param {Node | null} node */
function swap(node) {
  const english = node?.nodeValue;
  if (!node || !english) return;
  const [, start, name] = english.match(/^(Help for|Remove) (.+)/s) ?? [];
  const text = translations[english.trim()] ?? (start && `${translations[start]} ${name}`);
  if (!text || text === english.trim()) return;
  node.nodeValue = text;
  swapped.set(node, [english, text]);
}

/** @param {Node} node */
function swapWithin(node) {
  if (node instanceof Text) swap(node);
  if (node instanceof Element && node.matches("[data-tag]"))
    for (const each of node.querySelectorAll("button[aria-label]")) swap(each.getAttributeNode("aria-label"));
  if (!(node instanceof Element) || node.matches(NOT_STREAMLITS)) return;
  for (const name of ATTRIBUTES) swap(node.getAttributeNode(name));
  for (const child of node.childNodes) swapWithin(child);
}

const observer = new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) {
    if ((target instanceof Element ? target : target.parentElement)?.closest(NOT_STREAMLITS)) continue;
    for (const node of type === "childList" ? addedNodes : [target]) swapWithin(node);
  }
});

/** @param {Record<string, string>} byEnglish */
export function translateStreamlit(byEnglish) {
  if (byEnglish === translations) return;
  translations = byEnglish;
  observer.disconnect();
  for (const [node, [english, text]] of swapped) if (node.nodeValue === text) node.nodeValue = english;
  swapped.clear();
  if (Object.entries(byEnglish).every(([english, text]) => english === text)) return;
  swapWithin(document.body);
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ATTRIBUTES,
  });
}
