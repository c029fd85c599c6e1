// The conversation with Python over the stage's WebSocket. Every edit is repeated until it is confirmed.

import { readReply } from "../../lib/wire.js";

const UNKNOWN_VISIT = 4404;
const RETRY_MS = 700;
// Each request cancels the work for the last, so a drag waits this long for a picture before it asks again.
const LONGEST_WAIT_FOR_PICTURE_MS = 500;

export class Channel {
  #socket = null;
  #visit = null;
  #edits = [];
  #editCount = 0;
  #sentEdits = 0;
  #requestCount = 0;
  #sentAt = 0;
  #isAnswered = true;
  #hasMoreToSay = false;
  #lacksPicture = false;
  #timer = null;
  #retryTimer = null;
  #reading = Promise.resolve();
  isBroken = false;

  /**
   * @param {URL} address
   * @param {object} listener
   * @param {() => Activity} listener.describe what the visitor is doing
   * @param {(reply: Reply) => void} listener.receive
   * @param {(isForgotten: boolean) => void} listener.broke
   */
  constructor(address, listener) {
    this.address = address;
    this.listener = listener;
  }

  // The settings changed here that Python has yet to confirm.
  get pending() {
    return Object.assign({}, ...this.#edits.map((edit) => edit.set));
  }

  get hasEdits() {
    return this.#edits.length > 0;
  }

  get isOpeningLink() {
    return this.#edits.some((edit) => "open" in edit);
  }

  get isSettled() {
    return this.#isAnswered && !this.#hasMoreToSay && !this.hasEdits && !this.isBroken;
  }

  // `resume` tells a new visit what this tab held. It goes in front of the edits that are still unconfirmed.
  join(visit, resume) {
    if (visit === this.#visit) return;
    const edits = [...(resume ? [resume] : []), ...this.#edits.filter((edit) => !edit.open?.backup)];
    this.#edits = edits.map((edit) => ({ ...edit, number: ++this.#editCount }));
    this.#visit = visit;
    this.#connect();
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
    this.#hasMoreToSay = true;
    clearTimeout(this.#timer);
    if (!this.#isAnswered || this.#socket?.readyState !== WebSocket.OPEN) return;
    const isHeldBack = this.#lacksPicture && this.listener.describe().moving;
    const waitMs = Math.max(
      delayMs,
      isHeldBack ? this.#sentAt + LONGEST_WAIT_FOR_PICTURE_MS - performance.now() : 0,
    );
    if (waitMs > 0) this.#timer = setTimeout(() => this.#send(), waitMs);
    else this.#send();
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    this.#socket?.close();
    const socket = Object.assign(new WebSocket(this.address), { binaryType: "arraybuffer" });
    this.#socket = socket;
    socket.onopen = () => this.#send({ visit: this.#visit });
    // Replies are read strictly in turn, so an older one never lands on a newer one.
    socket.onmessage = ({ data }) => {
      this.#reading = this.#reading
        .then(() => readReply(new Uint8Array(data)))
        .then((reply) => socket === this.#socket && this.#accept(reply))
        .catch(reportError);
    };
    socket.onclose = ({ code }) => {
      if (socket !== this.#socket) return;
      this.isBroken = true;
      this.#retryTimer = setTimeout(() => this.#connect(), RETRY_MS);
      this.listener.broke(code === UNKNOWN_VISIT);
    };
  }

  /** @param {Reply} reply */
  #accept(reply) {
    const wasWaiting = !this.#isAnswered || this.#lacksPicture;
    this.isBroken = false;
    this.#edits = this.#edits.filter((edit) => edit.number > reply.applied);
    this.#isAnswered = reply.number >= this.#requestCount;
    this.#lacksPicture = Object.keys(reply.progress).some((slot) => /^(scene|pin|frames)/.test(slot));
    if (wasWaiting && this.#hasMoreToSay) this.ask();
    this.listener.receive(reply);
  }

  #send(greeting = {}) {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    clearTimeout(this.#timer);
    this.#hasMoreToSay = this.#isAnswered = false;
    this.#sentEdits = this.#editCount;
    this.#sentAt = performance.now();
    const request = { ...this.listener.describe(), number: ++this.#requestCount, edits: this.#edits };
    this.#socket.send(JSON.stringify({ ...greeting, ...request }));
  }
}
