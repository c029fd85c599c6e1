// The conversation with Python over the stage's WebSocket: one request at a time, and a new socket if it breaks.

import { readReply } from "../../lib/wire.js";
import { EditQueue } from "./edit_queue.js";

const UNKNOWN_VISIT = 4404;
const RETRY_MS = 700;
// Each request cancels the work for the last, so a drag waits this long for a map before it asks again.
const LONGEST_WAIT_FOR_MAP_MS = 500;

export class Channel {
  queue = new EditQueue();
  isBroken = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #visit = "";
  #requestCount = 0;
  #sentAt = 0;
  #isAnswered = true;
  #hasMoreToSay = false;
  #lacksMap = false;
  #timer = 0;
  #retryTimer = 0;
  #reading = Promise.resolve();

  /**
   * @param {URL} address
   * @param {object} listener
   * @param {() => Activity} listener.describe returns what the visitor is doing
   * @param {(reply: LiveReply) => void} listener.receive
   * @param {(isForgotten: boolean) => void} listener.broke
   */
  constructor(address, listener) {
    this.address = address;
    this.listener = listener;
  }

  get pending() {
    return this.queue.settings;
  }

  get hasEdits() {
    return this.queue.edits.length > 0;
  }

  get isSettled() {
    return this.#isAnswered && !this.#hasMoreToSay && !this.hasEdits && !this.isBroken;
  }

  /** @param {string} visit @param {LiveEdit | null} resume tells the visit what this tab held */
  join(visit, resume) {
    this.queue.restart(resume);
    this.#visit = visit;
    this.#connect();
  }

  /** @param {Record<string, unknown>} settings */
  set(settings, delayMs = 0) {
    this.queue.add({ set: settings });
    this.ask(delayMs);
  }

  /** @param {LiveEdit} edit */
  edit(edit) {
    this.queue.add(edit);
    this.ask();
  }

  ask(delayMs = 0) {
    this.#hasMoreToSay = true;
    clearTimeout(this.#timer);
    if (!this.#isAnswered) return;
    const isHeldBack = this.#lacksMap && this.listener.describe().moving;
    const heldMs = isHeldBack ? this.#sentAt + LONGEST_WAIT_FOR_MAP_MS - performance.now() : 0;
    const waitMs = Math.max(delayMs, heldMs);
    if (waitMs > 0) this.#timer = setTimeout(() => this.#send(), waitMs);
    else this.#send();
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    this.#socket?.close();
    const socket = new WebSocket(this.address);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#send({ visit: this.#visit });
    // Replies are read strictly in turn, so an older one never lands on a newer one.
    socket.onmessage = ({ data }) => {
      this.#reading = this.#reading
        .then(async () => {
          const reply = /** @type {LiveReply} */ (await readReply(new Uint8Array(data)));
          if (socket === this.#socket) this.#accept(reply);
        })
        .catch(reportError);
    };
    socket.onclose = ({ code }) => {
      if (socket !== this.#socket) return;
      this.isBroken = true;
      this.#retryTimer = setTimeout(() => this.#connect(), RETRY_MS);
      this.listener.broke(code === UNKNOWN_VISIT);
    };
  }

  /** @param {LiveReply} reply */
  #accept(reply) {
    const wasWaiting = !this.#isAnswered || this.#lacksMap;
    this.isBroken = false;
    this.queue.confirm(reply.applied);
    this.#isAnswered = reply.number >= this.#requestCount;
    this.#lacksMap = Object.keys(reply.progress).some((slot) => /^(scene|pin|frames)/.test(slot));
    if (wasWaiting && this.#hasMoreToSay) this.ask();
    this.listener.receive(reply);
  }

  #send(greeting = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    clearTimeout(this.#timer);
    this.#hasMoreToSay = this.#isAnswered = false;
    this.#sentAt = performance.now();
    const request = { ...this.listener.describe(), number: ++this.#requestCount, edits: this.queue.send() };
    this.#socket.send(JSON.stringify({ ...greeting, ...request }));
  }
}
