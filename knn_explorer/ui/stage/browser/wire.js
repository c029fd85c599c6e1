// Reads the bytes that wire.py writes.

const ARRAY_TYPES = { uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array, float32: Float32Array, float64: Float64Array };

function unpack(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length))), bytes.subarray(4 + length)];
}

async function readPart(bytes) {
  const [part, tail] = unpack(bytes);
  if (!part.arrays.length) return part;
  const buffer = await new Response(new Response(tail).body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  let offset = 0;
  for (const [name, type, size] of part.arrays) {
    part[name] = new ARRAY_TYPES[type](buffer.slice(offset, (offset += size)));
  }
  return part;
}

export async function readReply(bytes) {
  const [reply, tail] = unpack(bytes);
  let offset = 0;
  reply.parts = await Promise.all(
    reply.parts.map(async ([slot, size]) => ({ ...(await readPart(tail.subarray(offset, (offset += size)))), slot, key: reply.keys[slot] })),
  );
  return reply;
}
