// The conversation with Python: one request in flight, and every edit repeated until it is confirmed.

import { readReply } from "./wire.js";

const FIRST_POLL_MS = 120;
const SLOWEST_POLL_MS = 700;
const AFTER_PAINT_MS = 30;
const CHASE_MS = 4000;

export class Channel {
  #edits = [];
  #editCount = 0;
  #sentEdits = 0;
  #requestCount = 0;
  #awaited = null;
  #wanted = false;
  #timer = null;
  #pollMs = FIRST_POLL_MS;
  #last = null;
  #lastBytes = null;
  #reading = Promise.resolve();

  // `describe` says what the stage holds and is doing; `show` takes each reply.
  constructor(describe, show) {
    this.describe = describe;
    this.show = show;
  }

  // The settings changed here that Python has yet to confirm.
  get pending() {
    return Object.assign({}, ...this.#edits.map((edit) => edit.set));
  }

  get hasEdits() {
    return this.#edits.length > 0;
  }

  get settled() {
    return this.#awaited === null && !this.#wanted && !this.hasEdits && !this.#last.askAgain;
  }

  set(settings, delayMs = 0) {
    const last = this.#edits.at(-1);
    if (last?.set && last.number > this.#sentEdits) Object.assign(last.set, settings);
    else this.#edits.push({ set: settings, number: ++this.#editCount });
    this.ask(delayMs);
  }

  edit(edit) {
    this.#edits.push({ ...edit, number: ++this.#editCount });
    this.ask();
  }

  ask(delayMs = 0) {
    this.#pollMs = FIRST_POLL_MS;
    if (this.#awaited !== null) this.#wanted = true;
    else if (delayMs) this.#schedule(delayMs, false);
    else this.#send(false);
  }

  // Replies are read strictly in turn, so an older one never lands on a newer one. Returns whether this one is new.
  receive(bytes, transmit) {
    this.transmit = transmit;
    if (bytes === this.#lastBytes) return false;
    this.#lastBytes = bytes;
    this.#reading = this.#reading.then(async () => this.#accept(await readReply(bytes))).catch(console.error);
    return true;
  }

  #accept(reply) {
    if (this.#last && reply.visit !== this.#last.visit) return this.#restore(reply);
    this.#last = reply;
    this.#edits = this.#edits.filter((edit) => edit.number > reply.applied);
    if (this.#edits[0]?.restore !== undefined) return;
    if (reply.number >= this.#awaited) this.#awaited = null;
    const lacksParts = this.show(reply);
    if (this.#awaited !== null) return;
    if (this.#wanted || (lacksParts && !reply.moreToCome)) this.#send(false);
    else if (reply.askAgain) this.#schedule(AFTER_PAINT_MS, false);
    else if (this.hasEdits) this.#schedule(FIRST_POLL_MS, false);
    else if (reply.moreToCome && !this.describe().moving) {
      this.#schedule(lacksParts && this.#pollMs === FIRST_POLL_MS ? 0 : this.#pollMs, !lacksParts);
      this.#pollMs = Math.min(SLOWEST_POLL_MS, this.#pollMs * 1.3);
    } else clearTimeout(this.#timer);
  }

  // The server has restarted or forgotten us. Our state goes in front of the edits it has not seen.
  #restore(reply) {
    const state = this.#last.backup;
    this.#last = { ...this.#last, visit: reply.visit };
    const edits = [{ restore: state }, ...this.#edits.filter((edit) => edit.restore === undefined)];
    this.#edits = edits.map((edit) => ({ ...edit, number: ++this.#editCount }));
    this.#send(false);
  }

  #schedule(delayMs, idle) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(idle), delayMs);
  }

  // A whole run of the page carries the last request again.
  #chase() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.wake?.(), this.#chase()), CHASE_MS);
  }

  #send(idle) {
    this.#wanted = false;
    this.#sentEdits = this.#editCount;
    this.#awaited = ++this.#requestCount;
    this.transmit("request", { ...this.describe(), idle, number: this.#awaited, visit: this.#last?.visit ?? null, edits: this.#edits });
    this.#chase();
  }
}
