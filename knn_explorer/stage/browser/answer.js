// Takes a student's answer, and holds it against the solution that Python sent.

import { box, button, changeDetector, element, fillIn, update } from "./lib/dom.js";
import { classIcon } from "./symbols.js";

// Up to this many rows can also be picked by their numbers, as with a keyboard.
const MOST_LISTED = 40;

export class Answer {
  /** The rows that have been clicked. @type {Set<number>} */
  picked = new Set();
  #changed = changeDetector();

  /** @param {Stage} stage @param {(given: number | number[]) => void} submit */
  constructor(stage, submit) {
    this.stage = stage;
    this.options = box("options");
    this.field = element("input", {
      autocomplete: "off",
      inputmode: "decimal",
      oninput: () => stage.redraw(),
    });
    this.check = element("button", { class: "knn-primary" });
    const onsubmit = (event) => {
      event.preventDefault();
      submit(this.field.hidden ? [...this.picked] : this.#number);
    };
    this.submit = submit;
    this.root = element("form", { class: "knn-answer", onsubmit }, this.options, this.field, this.check);
  }

  get #number() {
    return Number(
      this.field.value.normalize("NFKC").trim().replace("−", "-").replace(",", ".").replace(/%$/, "") || NaN,
    );
  }

  pick(row) {
    if (!this.picked.delete(row)) this.picked.add(row);
    this.stage.redraw();
  }

  /** @param {Controls} view */
  draw(view) {
    const {
      words,
      scene,
      theme,
      reply: { lesson, keys },
    } = view;
    const ask = lesson.isRevealed || !scene ? "" : lesson.ask;
    update(this.root, { hidden: !ask });
    if (this.#changed(ask, lesson.id, lesson.numbers, keys.scene, scene, theme)) {
      this.picked.clear();
      this.field.value = "";
      this.options.replaceChildren(...this.#optionsFor(ask, view));
    }
    update(this.root.dataset, { ask });
    update(this.field, {
      hidden: ask !== "number",
      ariaLabel: words.lesson.your_answer,
      placeholder: words.lesson.your_answer,
    });
    const isReady = ask === "number" ? Number.isFinite(this.#number) : this.picked.size > 0;
    update(this.check, {
      hidden: !["number", "neighbours"].includes(ask),
      disabled: !isReady,
      textContent: words.lesson.check,
    });
    if (ask === "neighbours")
      for (const node of this.options.querySelectorAll("button"))
        update(node, { ariaPressed: this.picked.has(Number(node.value)) });
  }

  /** @param {Controls} view */
  #optionsFor(ask, view) {
    const { scene, words, reply } = view;
    if (ask === "choice")
      return reply.lesson.choices.map((text, index) => button(() => this.submit(index), text));
    if (ask === "class")
      return scene.classes.map((name, label) =>
        button(() => this.submit(label), scene.pixels ? "" : classIcon(view, label), name),
      );
    const rows =
      ask === "neighbours" && scene.grid ? [...scene.rows].filter((_, point) => !scene.tests[point]) : [];
    return rows.slice(0, MOST_LISTED).map((row) =>
      Object.assign(
        button(() => this.pick(row), `${words.text.row_sign}${row}`),
        { value: row },
      ),
    );
  }

  /** @param {Controls} view @param {Solution} solution @returns {{ isRight?: boolean, text: string }} */
  judge({ words: { lesson: say }, reply: { lesson } }, { right, text, why, slack, distances }, given) {
    if (!lesson.ask) return { text: "" };
    const answer = fillIn(say.answer, { answer: text });
    if (given === undefined) return { text: answer };
    const outcome = (isRight, reason) => ({
      isRight,
      text: [isRight ? say.right : say.wrong, reason, !isRight && answer]
        .filter(Boolean)
        .join(" ")
        .replaceAll("。 ", "。"),
    });
    if (lesson.ask === "number") {
      const isRight = Math.abs(given - Number(right)) <= slack;
      return outcome(
        isRight,
        isRight ? answer : fillIn(given > right ? say.too_high : say.too_low, { given }),
      );
    }
    if (!Array.isArray(right)) return outcome(given === right, why[given]);
    const [extra, missed] = [
      given.find((row) => !right.includes(row)),
      right.find((row) => !given.includes(row)),
    ];
    const facts = { extra, missed, far: distances[extra], near: distances[missed], k: right.length };
    const isFarther = extra in distances && distances[extra] !== distances[missed];
    const reason = extra && missed ? (isFarther ? say.farther : say.not_a_voter) : say.how_many;
    return outcome(!extra && !missed, extra || missed ? fillIn(reason, facts) : answer);
  }
}
