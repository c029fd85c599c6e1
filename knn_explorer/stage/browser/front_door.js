// What a newcomer meets first: the name, one sentence, the way into the lessons, and the datasets.

import { box, button, changeDetector, dialog, element, fillIn, setText, update } from "./lib/dom.js";

export class Masthead {
  /** @param {Stage} stage */
  constructor(stage) {
    this.title = element("h1");
    this.sentence = element("p");
    this.start = Object.assign(
      button(() => stage.card.contents.start()),
      { className: "knn-primary" },
    );
    this.language = button(() => stage.set({ lang: this.language.lang }));
    this.root = element(
      "div",
      { class: "knn-masthead" },
      this.title,
      this.sentence,
      box("actions", this.start, this.language),
    );
  }

  /** @param {Controls} view */
  draw({ words, reply, scene }) {
    update(this.root, { hidden: Boolean(reply.lesson || reply.settings.present) });
    setText(this.title, words.text.title);
    const canDrag = !reply.isPinFixed && !scene?.pixels && reply.shown.includes("pin");
    const sentence = scene?.target ? words.text.what_regression_is : words.text.what_it_is;
    setText(this.sentence, fillIn(sentence, { invitation: canDrag ? words.text.invitation : "" }));
    update(this.start, { textContent: words.text.start, hidden: !reply.shown.includes("lessons") });
    const tags = Object.keys(words.languages);
    const lang = tags[(tags.indexOf(words.language) + 1) % tags.length];
    update(this.language, { lang, textContent: words.languages[lang] });
  }
}

/** Each dataset's name and story, the visitor's own files first. @param {Controls} view */
export function datasetsOf({ words, reply }) {
  const files = Object.entries(reply.files).map(([data, name]) => [data, [name, words.text.own_file]]);
  return { ...Object.fromEntries(files), ...words.datasets };
}

export class DataRail {
  #changed = changeDetector();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.cards = box("cards");
    this.heading = element("h2", { id: "knn-gallery-heading" });
    this.close = button(() => this.gallery.close());
    this.gallery = dialog(this.heading, this.close, this.cards);
    this.thumbnails = box("thumbnails");
    this.more = button(() => this.gallery.showModal());
    this.root = element(
      "div",
      { class: "knn-rail", role: "group" },
      this.thumbnails,
      this.more,
      this.gallery,
    );
  }

  /** @param {Controls} view */
  draw(view) {
    const { words, reply } = view;
    const { data, present } = reply.settings;
    const pictures = this.stage.store.latest("thumbnails")?.pictures;
    update(this.root, { hidden: !reply.shown.includes("data") || present, ariaLabel: words.text.data });
    if (this.root.hidden) return;
    const datasets = datasetsOf(view);
    const offered = words.featured.filter((name) => name in datasets);
    // The one on screen is always among them, in place of the one before the last.
    const listed = offered.includes(data) ? offered : offered.toSpliced(-2, 1, data);
    if (this.#changed(words, pictures, JSON.stringify(reply.files), String(listed))) {
      const tile = (name, ...more) => {
        const picture = pictures?.[name]
          ? element("img", { src: pictures[name], alt: "" })
          : box("no-picture", name in reply.files ? "▦" : "");
        const node = button(
          () => this.#choose(name),
          picture,
          element("strong", {}, datasets[name][0]),
          ...more,
        );
        return Object.assign(node, { name, title: datasets[name][1] });
      };
      const hadFocus = this.thumbnails.contains(document.activeElement);
      this.thumbnails.replaceChildren(...listed.map((name) => tile(name)));
      if (hadFocus) this.thumbnails.querySelectorAll("button")[listed.indexOf(data)].focus();
      this.cards.replaceChildren(
        ...Object.entries(datasets).map(([name, [, story]]) => tile(name, element("span", {}, story))),
      );
      if (this.stage.host.openTab) this.cards.append(this.#uploadCard(words));
      setText(this.more, words.text.more_data);
      setText(this.heading, words.text.choose_data);
      setText(this.close, words.text.close);
    }
    for (const node of this.root.querySelectorAll("button[name]"))
      update(node, { ariaPressed: node.getAttribute("name") === data });
  }

  /** @param {Words} words */
  #uploadCard({ text }) {
    const open = () => {
      this.gallery.close();
      this.stage.host.openTab("data");
    };
    return button(
      open,
      box("no-picture", "+"),
      element("strong", {}, text.upload),
      element("span", {}, text.upload_story),
    );
  }

  #choose(name) {
    this.gallery.close();
    this.stage.editor.isOpen = name === "typed";
    this.stage.edit({ data: name });
  }
}
