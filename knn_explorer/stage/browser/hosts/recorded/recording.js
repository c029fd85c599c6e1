// The files of a published page: fetched from its folder or read from the page itself, and decoded once.

import { inflate, readPart, readReply } from "../../lib/wire.js";

// Decoded maps are large, so only those of the last few variants stay.
const MOST_KEPT = 60;

export class Recording {
  #ready = new Map();
  #coming = new Map();

  constructor(folder) {
    this.folder = folder;
  }

  async bytes(name) {
    if (!this.folder) {
      const text = atob(document.getElementById(name).textContent);
      const bytes = new Uint8Array(text.length);
      for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
      return inflate(bytes);
    }
    const response = await fetch(`${this.folder}/${name}.bin`);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    return inflate(await response.arrayBuffer());
  }

  // Undefined until it has been loaded.
  peek(name) {
    const found = this.#ready.get(name);
    if (this.#ready.delete(name)) this.#ready.set(name, found);
    return found;
  }

  async load(name, isVariant = false) {
    if (!this.peek(name) && !this.#coming.has(name)) {
      const decoded = this.bytes(name).then(isVariant ? readReply : readPart);
      this.#coming.set(
        name,
        decoded.finally(() => this.#coming.delete(name)),
      );
    }
    const found = this.peek(name) ?? (await this.#coming.get(name));
    this.#ready.set(name, found);
    if (this.#ready.size > MOST_KEPT) this.#ready.delete(this.#ready.keys().next().value);
    return found;
  }
}
