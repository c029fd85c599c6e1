// Fills in Python's sentences, and reads a typed number by the rules of Python's table reader.

/** @param {string} template @param {Record<string, unknown>} values */
export const fillIn = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** Returns every number that the text can mean: "1,347" is 1347 or 1.347. @param {string} text @param {NumberRules} rules */
export function readingsOf(text, { replace, forms }) {
  const plain = replace.reduce(
    (before, [pattern, by]) => before.replace(new RegExp(pattern, "g"), by),
    text.normalize("NFKC").trim(),
  );
  return forms
    .filter(({ pattern }) => new RegExp(`^(?:${pattern})$`).test(plain))
    .map(({ group, decimal }) => Number(plain.replace(new RegExp(group, "g"), "").replace(decimal, ".")))
    .filter(Number.isFinite);
}
