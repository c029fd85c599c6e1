// A button that unfolds a small panel, which closes on Escape or a click elsewhere.

import { box, element } from "./lib/dom.js";

export class Menu {
  constructor(...items) {
    this.button = element("summary", { role: "button" });
    this.items = box("menu-items", ...items);
    this.root = element("details", { class: "knn-menu" }, this.button, this.items);
    document.addEventListener("pointerdown", (event) => {
      this.root.open &&= event.composedPath().includes(this.root);
    });
    this.root.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
    this.root.addEventListener("toggle", () => {
      this.button.ariaExpanded = String(this.root.open);
      this.items.style.translate = "";
      const { left } = this.items.getBoundingClientRect();
      if (this.root.open && left < 4) this.items.style.translate = `${4 - left}px`;
    });
  }

  close() {
    this.root.open = false;
    this.button.focus();
  }
}
