// Fetches each file that Python has built, and hands it to the browser to save.

import { saveFile } from "../../lib/dom.js";
import { fillIn } from "../../lib/text.js";

export class Downloads {
  /** @type {LiveDownload[]} */
  #awaited = [];
  /** @type {Set<LiveDownload>} */
  #arriving = new Set();
  /** @type {Set<number>} */
  #fetched = new Set();
  #failure = "";

  /** @param {URL} root @param {() => LiveMount} mounted @param {() => void} changed */
  constructor(root, mounted, changed) {
    this.root = root;
    this.mounted = mounted;
    this.changed = changed;
  }

  get notices() {
    return [...[...this.#awaited, ...this.#arriving].map(({ notice }) => notice), this.#failure];
  }

  /** @param {LiveDownload[]} downloads */
  receive(downloads) {
    const fresh = downloads.filter(({ number }) => !this.#fetched.has(number));
    if (fresh.length) this.#failure = "";
    this.#awaited = fresh.filter(({ isDone }) => !isDone);
    for (const download of fresh) if (download.isDone) this.#save(download);
  }

  // A new visit knows nothing of the last one's files.
  restart() {
    for (const { name } of this.#awaited) this.#fail(name);
    this.#awaited = [];
    this.#fetched.clear();
  }

  /** @param {LiveDownload} download */
  async #save(download) {
    const { name, number } = download;
    this.#fetched.add(number);
    this.#arriving.add(download);
    try {
      const request = { method: "POST", headers: { "Knn-Visit": this.mounted().visit } };
      const response = await fetch(new URL(`download/${number}`, this.root), request);
      if (response.ok) saveFile(await response.blob(), name);
      else this.#fail(name, response.status === 409 ? await response.text() : undefined);
    } catch {
      this.#fail(name);
    }
    this.#arriving.delete(download);
    this.changed();
  }

  /** @param {string} name */
  #fail(name, cause = this.mounted().words.interrupted) {
    this.#failure = fillIn(this.mounted().words.notSaved, { name, cause });
  }
}
