"""The bytes that go to the browser. `browser/lib/wire.js` reads them.

A part is a JSON header and a tail of arrays. The header lists each array's name, type, shape, the steps that
encoded it, and its size in bytes.
"""

import json
import struct
import zlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

# A browser inflates only asynchronously, which delays a small part by more than it saves.
SMALLEST_DEFLATED = 200_000
# Arrays of (k, ...), and of (classes, k, queries), that differ little from one k to the next.
BY_K = ("cells", "lines", "curves", "table", "distances", "averages", "winners", "reasons")
BY_CLASS_AND_K = ("counts", "percentages")
Step = tuple[str, int]
Encoder = Callable[[str, np.ndarray], list[Step]]


def pack(header: Mapping[str, Any], tail: bytes = b"") -> bytes:
    """Returns the header's length, the header as JSON, and the tail."""
    text = json.dumps(header, separators=(",", ":"), allow_nan=False).encode()
    return struct.pack("<I", len(text)) + text + tail


def pack_part(**fields: Any) -> bytes:
    """Packs a part for the live page, in a form that is quick to write and to read."""
    header, tail = _split(fields, _quick_steps)
    is_large = len(tail) >= SMALLEST_DEFLATED
    return pack(header | {"deflated": is_large}, zlib.compress(tail, 1) if is_large else tail)


def pack_for_storage(fields: Mapping[str, Any]) -> bytes:
    """Packs a part in the form that deflates best. Deflating it is left to the caller."""
    return pack(*_split(fields, _compact_steps))


def read_part(content: bytes) -> dict[str, Any]:
    """Returns a part's header, without reading its arrays."""
    return json.loads(content[4 : _tail_start(content)])


def unpack_part(content: bytes) -> dict[str, Any]:
    """Returns the fields that `pack_part` was given."""
    fields, tail = read_part(content), content[_tail_start(content) :]
    data = np.frombuffer(zlib.decompress(tail) if fields.pop("deflated") else tail, np.uint8)
    for name, kind, shape, steps, size in fields.pop("arrays"):
        array, data = data[:size], data[size:]
        for step, number in reversed(steps):
            array = _DECODERS[step](array, number)
        fields[name] = array.view(kind).reshape(shape)
    return fields


def _tail_start(content: bytes) -> int:
    return 4 + struct.unpack_from("<I", content)[0]


def _split(fields: Mapping[str, Any], steps_for: Encoder) -> tuple[dict[str, Any], bytes]:
    """Returns the header, with all that is no array, and the tail."""
    header = {name: value for name, value in fields.items() if not isinstance(value, np.ndarray)}
    listed, tail = [], []
    for name in (name for name in fields if name not in header):
        array = fields[name]
        steps, data = steps_for(name, array), array.ravel().view(np.uint8)
        for step, number in steps:
            data = _ENCODERS[step](data, number)
        listed.append([name, array.dtype.name, array.shape, steps, len(data)])
        tail.append(data.tobytes())
    return header | {"arrays": listed}, b"".join(tail)


def _quick_steps(name: str, array: np.ndarray) -> list[Step]:
    """Chooses runs for a map, which is mostly long runs of one byte."""
    if name in BY_CLASS_AND_K and array.ndim == 3:
        return [("changes", array.shape[-1])]
    if array.dtype != np.uint8:
        return []
    flat = array.ravel()
    runs = 1 + int(np.count_nonzero(flat[1:] != flat[:-1]))
    return [("runs", runs)] if 5 * runs < len(flat) else []


def _compact_steps(name: str, array: np.ndarray) -> list[Step]:
    """Puts each cell's or query's values for every k side by side, where deflate finds their likeness."""
    if array.ndim < 2 or not array.size:
        return []
    if name in BY_CLASS_AND_K:
        return [("transposed", array.size // array.shape[-1]), ("changes", 1)]
    return [("transposed", len(array))] if name in BY_K else []


def _as_runs(data: np.ndarray, count: int) -> np.ndarray:
    """Returns where each run ends, and then what each holds."""
    lasts = np.append(np.flatnonzero(data[1:] != data[:-1]), len(data) - 1)
    return np.concatenate([(lasts + 1).astype("<u4").view(np.uint8), data[lasts]])


def _from_runs(data: np.ndarray, count: int) -> np.ndarray:
    return np.repeat(data[4 * count :], np.diff(data[: 4 * count].view("<u4"), prepend=0))


# Each takes bytes and the step's number: how many runs, how far back the earlier byte is, or how many rows.
_ENCODERS: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "runs": _as_runs,
    "changes": lambda data, stride: np.concatenate([data[:stride], data[stride:] - data[:-stride]]),
    "transposed": lambda data, rows: data.reshape(rows, -1).T.ravel(),
}
_DECODERS: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "runs": _from_runs,
    "changes": lambda data, stride: data.reshape(-1, stride).cumsum(axis=0, dtype=np.uint8).ravel(),
}
