// Every line of text and every control on the stage that is cut off, or lies on another.
() => {
  const SLACK = 2;
  const CONTROLS = "button, summary, select, input, textarea";
  const stage = document.querySelector(".knn-stage");
  const lineage = (node) => (node ? [node, ...lineage(node.parentElement)] : []);
  const isVisible = (node) => node.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const things = [];
  const texts = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: node } = texts.currentNode;
    if (!data.trim() || !isVisible(node)) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const { left, right, top, bottom, width, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const [x, y] = node.closest(".g-ytitle") ? [width / 6, 0] : [0, height / 6];
      things.push({ node, name: data, left: left + x, right: right - x, top: top + y, bottom: bottom - y });
    }
  }
  const header = document.querySelector("[data-testid=stHeader]");
  for (const node of [...stage.querySelectorAll(`${CONTROLS}, .knn-surface`), ...header.querySelectorAll("button")]) {
    const name = node.ariaLabel || node.textContent || node.id;
    if (isVisible(node)) things.push({ node, name, ...node.getBoundingClientRect().toJSON() });
  }
  if (getComputedStyle(header).backgroundColor !== "rgba(0, 0, 0, 0)" && isVisible(header))
    things.push({ node: header, name: "the header", ...header.getBoundingClientRect().toJSON() });

  const faults = [];
  for (const thing of things) {
    let [canScrollAcross, canScrollDown] = [false, false];
    for (const holder of lineage(thing.node)) {
      const { overflowX, overflowY, display } = getComputedStyle(holder);
      if (overflowX === "visible" || /inline$|contents/.test(display)) continue;
      const box = holder.getBoundingClientRect();
      const isPage = !stage.contains(holder);
      canScrollAcross ||= /auto|scroll/.test(overflowX) && !isPage;
      canScrollDown ||= /auto|scroll/.test(overflowY);
      const across = Math.max(box.left - thing.left, thing.right - box.right) > SLACK;
      const down = Math.max(box.top - thing.top, thing.bottom - box.bottom) > SLACK;
      if ((across && !canScrollAcross) || (down && !canScrollDown)) faults.push(`“${thing.name}” is cut off`);
      if (isPage) continue;
      for (const side of ["left", "top"]) thing[side] = Math.max(thing[side], box[side]);
      for (const side of ["right", "bottom"]) thing[side] = Math.min(thing[side], box[side]);
    }
  }
  const belongs = (one, other) =>
    one.node.contains(other.node) || (one.node.matches(".knn-surface") && other.node.closest(".knn-zoom"));
  for (const [index, one] of things.entries()) {
    for (const other of things.slice(0, index)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (across > SLACK && down > SLACK && !belongs(one, other) && !belongs(other, one))
        faults.push(`“${one.name}” lies on “${other.name}”`);
    }
  }
  for (const chart of stage.querySelectorAll(".knn-chart"))
    if (isVisible(chart) && chart.clientHeight < 120) faults.push(`a chart is ${chart.clientHeight} px high`);
  return [...new Set(faults)];
};
