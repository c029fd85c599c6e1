// Plotly, loaded once from the installed Python package, and its figures in the page's theme.

export let Plotly;

let script;

export function loadPlotly(whenLoaded) {
  if (script) return;
  script = Object.assign(document.createElement("script"), {
    src: new URL("plotly.min.js", import.meta.url),
  });
  script.onload = () => {
    Plotly = Reflect.get(window, "Plotly");
    whenLoaded();
  };
  script.onerror = () => {
    script = null;
  };
  requestAnimationFrame(() => setTimeout(() => document.head.append(script)));
}

/** @returns {Figure} */
export function themed(figure, theme, layout = {}) {
  const { data, layout: given } = structuredClone(figure);
  for (const trace of data) if (trace.meta === "ink") trace.line.color = theme.ink;
  for (const label of given.annotations ?? []) label.bgcolor = `${theme.paper}cc`;
  const font = { color: theme.ink, family: theme.font, size: theme.rem * 0.88 };
  for (const axis of [given.xaxis, given.yaxis]) if (axis) axis.title.font = { size: theme.rem * 0.95 };
  const margin = Object.fromEntries(
    Object.entries(given.margin).map(([side, size]) => [side, Math.round((size * theme.rem) / 16)]),
  );
  return {
    data,
    layout: { ...given, font, margin, ...layout },
    config: { staticPlot: true, showSendToCloud: false },
  };
}
