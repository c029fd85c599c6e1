// Reads the bytes that wire.py writes.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {[string, keyof typeof ARRAY_TYPES, number[], [keyof typeof DECODERS, number][], number]} ListedArray */

const ARRAY_TYPES = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};

// Each undoes the step of its name, and may change the bytes that it is given.
const DECODERS = {
  /** @param {Bytes} bytes @param {number} count */
  runs(bytes, count) {
    const [ends, values] = [new Uint32Array(bytes.buffer, 0, count), bytes.subarray(4 * count)];
    const expanded = new Uint8Array(ends[count - 1]);
    for (let run = 0; run < count; run++) expanded.fill(values[run], run && ends[run - 1], ends[run]);
    return expanded;
  },

  /** @param {Bytes} bytes @param {number} stride */
  changes(bytes, stride) {
    for (let index = stride; index < bytes.length; index++) bytes[index] += bytes[index - stride];
    return bytes;
  },

  /** @param {Bytes} bytes @param {number} rows */
  transposed(bytes, rows) {
    const [restored, columns] = [new Uint8Array(bytes.length), bytes.length / rows];
    for (let column = 0, from = 0; column < columns; column++)
      for (let to = column; to < bytes.length; to += columns) restored[to] = bytes[from++];
    return restored;
  },
};

/** Returns the JSON header and the tail. @param {Bytes} bytes */
function unpack(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)));
  return { header, tail: bytes.subarray(4 + length) };
}

/** Returns a function that gives the next so many bytes. @param {Bytes} bytes */
function readerOf(bytes) {
  let offset = 0;
  return (/** @type {number} */ size) => {
    offset += size;
    return bytes.subarray(offset - size, offset);
  };
}

/** @param {Bytes | ArrayBuffer} bytes */
export async function inflate(bytes) {
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Returns a part's fields, with each array flat. @param {Bytes} bytes @returns {Promise<Record<string, unknown>>} */
export async function readPart(bytes) {
  const { header, tail } = unpack(bytes);
  const { arrays, deflated, ...fields } = header;
  const next = readerOf(deflated ? await inflate(tail) : tail);
  for (const [name, type, , steps, size] of /** @type {ListedArray[]} */ (arrays)) {
    const decoded = steps.reduceRight(
      (data, [step, number]) => DECODERS[step](data, number),
      next(size).slice(),
    );
    fields[name] = new ARRAY_TYPES[type](decoded.buffer);
  }
  return fields;
}

/** Returns a reply's header, with its `parts` read. Each part gains its `slot` and `key`. @param {Bytes} bytes */
export async function readReply(bytes) {
  const { header, tail } = unpack(bytes);
  const next = readerOf(tail);
  /** @type {[string, string, number][]} */
  const listed = header.parts;
  header.parts = await Promise.all(
    listed.map(async ([slot, key, size]) => ({ ...(await readPart(next(size))), slot, key })),
  );
  return header;
}
