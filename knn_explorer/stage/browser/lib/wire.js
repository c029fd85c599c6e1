// Reads the bytes that wire.py writes.

const ARRAY_TYPES = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};

function unpack(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length))), bytes.subarray(4 + length)];
}

// Each call gives the next so many bytes.
function cutter(bytes) {
  let offset = 0;
  return (size) => {
    offset += size;
    return bytes.subarray(offset - size, offset);
  };
}

function expandRuns(buffer) {
  const count = buffer.byteLength / 5;
  const [ends, values] = [new Uint32Array(buffer, 0, count), new Uint8Array(buffer, 4 * count)];
  const bytes = new Uint8Array(ends[count - 1]);
  for (let run = 0; run < count; run++) bytes.fill(values[run], run && ends[run - 1], ends[run]);
  return bytes;
}

function undoChanges(bytes, stride) {
  for (let index = stride; index < bytes.length; index++) bytes[index] += bytes[index - stride];
  return bytes;
}

export const inflate = async (bytes) =>
  new Uint8Array(
    await new Response(
      new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")),
    ).arrayBuffer(),
  );

export async function readPart(bytes) {
  const [part, packed] = unpack(bytes);
  const tail = part.deflated ? await inflate(packed) : packed;
  const next = cutter(tail);
  for (const [name, form, size] of part.arrays) {
    const buffer = next(size).slice().buffer;
    const [kind, stride] = form.split(" ");
    if (kind === "changes") part[name] = undoChanges(new Uint8Array(buffer), Number(stride));
    else part[name] = form === "runs" ? expandRuns(buffer) : new ARRAY_TYPES[form](buffer);
  }
  return part;
}

export async function readReply(bytes) {
  const [reply, tail] = unpack(bytes);
  const next = cutter(tail);
  reply.parts = await Promise.all(
    reply.parts.map(async ([slot, key, size]) => ({
      ...(await readPart(next(size))),
      slot,
      key,
    })),
  );
  return reply;
}
