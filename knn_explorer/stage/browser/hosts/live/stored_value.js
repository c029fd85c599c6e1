// One value in the browser's storage, which may be full, or denied to a frame.

/** @template {object} Value */
export class StoredValue {
  // Whether the latest value could not be written.
  hasFailed = false;

  /** @param {"localStorage" | "sessionStorage"} storage @param {string} key */
  constructor(storage, key) {
    this.storage = storage;
    this.key = key;
  }

  /** @returns {Partial<Value>} */
  read() {
    try {
      return JSON.parse(globalThis[this.storage].getItem(this.key) ?? "{}") ?? {};
    } catch {
      return {};
    }
  }

  /** @param {Partial<Value>} value */
  write(value) {
    try {
      globalThis[this.storage].setItem(this.key, JSON.stringify(value));
      this.hasFailed = false;
    } catch {
      this.hasFailed = true;
    }
  }
}
