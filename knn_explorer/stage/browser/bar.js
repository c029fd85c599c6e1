// The bar above the map: the data's story or a hint, then what can be done with the picture.

import { ControlRow } from "./control_row.js";
import { copyText } from "./lib/clipboard.js";
import { box, button, fillIn, setText, update } from "./lib/dom.js";
import { Menu } from "./menu.js";
import { showsCurve } from "./scoreboard.js";

const PICTURES = ["map", "curve"].flatMap((subject) => ["PNG", "SVG"].map((format) => ({ subject, format })));

export class Bar {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const then = (menu, action) => () => {
      this[menu].close();
      action();
    };
    this.buttons = {
      edit_table: button(() => stage.editor.toggle()),
      draw: button(() => stage.tools.toggle()),
      keep_map: button(then("layers", () => stage.edit({ keepMap: true }))),
      one_map: button(then("layers", () => stage.set({ beside: "" }))),
      copy: button(then("share", () => stage.withLink((reply) => this.#copyLink(reply)))),
      web_page: button(then("share", () => stage.host.openTab("export"))),
      present: button(() => stage.set({ present: 1 })),
      leave_presentation: button(() => stage.set({ present: 0 })),
    };
    const { edit_table, draw, keep_map, one_map, copy, present, leave_presentation } = this.buttons;
    this.saves = PICTURES.map(({ subject, format }) =>
      button(then("share", () => stage.save(subject, format.toLowerCase()))),
    );
    this.switches = new ControlRow(stage, "knn-switches");
    this.layers = new Menu(this.switches.root, keep_map, one_map);
    this.share = new Menu(copy, ...this.saves, this.buttons.web_page);
    this.bringBack = button(() => stage.edit({ bringBack: true }));
    this.hint = box("hint");
    const actions = [
      this.bringBack,
      edit_table,
      draw,
      this.layers.root,
      this.share.root,
      present,
      leave_presentation,
    ];
    this.root = box("bar-above", this.hint, box("actions", ...actions));
  }

  /** @param {Controls} view */
  draw(view) {
    const { words, scene, reply } = view;
    const { buttons, stage } = this;
    const { present, data } = reply.settings;
    const applies = {
      edit_table: reply.typed,
      draw: reply.drawing,
      keep_map: stage.host.openTab,
      one_map: stage.host.openTab && reply.maps.length > 1,
      copy: stage.host.addressOf,
      web_page: stage.host.openTab && reply.shown.includes("tabs") && !present,
      present: !present,
      leave_presentation: present,
    };
    for (const [name, node] of Object.entries(buttons))
      update(node, { textContent: words.text[name], hidden: !applies[name] });
    update(buttons.draw, { ariaPressed: Boolean(stage.tools.tool) });
    update(buttons.edit_table, { ariaPressed: stage.editor.isOpen });
    for (const [index, picture] of PICTURES.entries()) {
      const hidden =
        picture.subject === "curve" ? !(scene?.kMax && showsCurve(reply)) : Boolean(scene?.pixels);
      update(this.saves[index], {
        textContent: fillIn(words.text[`save_${picture.subject}`], picture),
        hidden,
      });
    }
    setText(this.layers.button, words.text.layers);
    setText(this.share.button, words.text.share);
    update(this.layers.root, { hidden: !reply.layers.length });
    this.switches.draw(reply.layers);
    update(this.bringBack, { hidden: !reply.bringBack, textContent: reply.bringBack ?? "" });
    const warning = warningFor(view);
    const story = reply.lesson || present ? "" : (words.datasets[data]?.[1] ?? reply.files[data]);
    setText(this.hint, warning || (stage.tools.tool ? words.text[`${stage.tools.tool}_help`] : story));
    this.hint.classList.toggle("knn-matters", Boolean(warning));
  }

  // Not from the address bar, which may be a moment behind.
  /** @param {Reply} reply */
  #copyLink({ link, linkOmits }) {
    const { host, notice, store } = this.stage;
    const address = host.addressOf(link);
    notice.announce(
      [copyText(address) ? store.latest("words").text.copied : address, linkOmits ?? ""].join(" "),
    );
  }
}

/** @param {Controls} view */
function warningFor({ words, scene, settings, reply }) {
  if (reply.drawing?.reset && reply.linkOmits && !settings.data.startsWith("upload")) return reply.linkOmits;
  if (scene?.hint || !(settings.k > scene?.kMax)) return scene?.hint;
  return fillIn(words.text.few_points, { rows: scene.kMax, k: settings.k });
}
