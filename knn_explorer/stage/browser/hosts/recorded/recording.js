// The files of a published page: fetched from its folder or read from the page itself, and decoded once.

import { inflate, readPart, readReply } from "../../lib/wire.js";

// Decoded maps are large, so only those of the last few variants stay.
const MOST_KEPT = 60;

/** Returns one file's bytes. @param {string | null} folder @param {string} name */
export async function readFile(folder, name) {
  if (folder) {
    const response = await fetch(`${folder}/${name}.bin`);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    return inflate(await response.arrayBuffer());
  }
  const text = atob(document.getElementById(name)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return inflate(bytes);
}

export class Recording {
  /** The most recently used comes last. @type {Map<string, object>} */
  #ready = new Map();
  /** @type {Map<string, Promise<object>>} */
  #coming = new Map();

  /** @param {(name: string) => Promise<Uint8Array<ArrayBuffer>>} read */
  constructor(read) {
    this.read = read;
  }

  /** Returns a file's content if it has been loaded. @param {string} name */
  peek(name) {
    const found = this.#ready.get(name);
    if (found && this.#ready.delete(name)) this.#ready.set(name, found);
    return found;
  }

  /** Returns the part joined with the fields in its files, if they have all been loaded. @param {RecordedPart} part */
  joined({ slot, key, recorded, ...fields }) {
    const loaded = recorded.files.map((name) => this.peek(name));
    return loaded.every(Boolean) ? { ...Object.assign(fields, ...loaded), slot, key } : undefined;
  }

  /** @param {string[]} names */
  loadParts(names) {
    return Promise.all(names.map((name) => this.#load(name, readPart)));
  }

  /** @param {string} name */
  loadVariant(name) {
    return /** @type {Promise<RecordedVariant>} */ (this.#load(name, readReply));
  }

  /** @param {string} name @param {(bytes: Uint8Array<ArrayBuffer>) => Promise<object>} decode */
  async #load(name, decode) {
    const found = this.peek(name);
    if (found) return found;
    const coming = this.#coming.get(name) ?? this.read(name).then(decode);
    this.#coming.set(name, coming);
    const content = await coming.finally(() => this.#coming.delete(name));
    this.#ready.set(name, content);
    for (const oldest of [...this.#ready.keys()].slice(0, -MOST_KEPT)) this.#ready.delete(oldest);
    return content;
  }
}
