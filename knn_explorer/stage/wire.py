"""The bytes that go to the browser. `browser/wire.js` reads them."""

import json
import struct
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

# A browser inflates only asynchronously, which delays a small part by more than it saves.
SMALLEST_DEFLATED = 200_000
SLOWLY_CHANGING = ("counts", "percentages")


def pack(header: Mapping[str, Any], tail: bytes = b"") -> bytes:
    """The header's length, the header as JSON, and the tail."""
    text = json.dumps(header, separators=(",", ":"), allow_nan=False).encode()
    return struct.pack("<I", len(text)) + text + tail


def pack_part(**fields: Any) -> bytes:
    """Arrays travel in the tail; everything else in the header."""
    arrays = {name: _encode(name, value) for name, value in fields.items() if isinstance(value, np.ndarray)}
    tail = b"".join(data for _, data in arrays.values())
    header = {name: value for name, value in fields.items() if name not in arrays}
    header["arrays"] = [[name, form, len(data)] for name, (form, data) in arrays.items()]
    header["deflated"] = len(tail) >= SMALLEST_DEFLATED
    return pack(header, zlib.compress(tail, 1) if header["deflated"] else tail)


def _encode(name: str, array: np.ndarray) -> tuple[str, bytes]:
    """A map is mostly long runs of one byte, so it goes as where each run ends and what it holds."""
    flat = array.ravel()
    if flat.dtype == np.uint8 and array.ndim == 3 and name in SLOWLY_CHANGING:
        # As the change from one k to the next, which deflates far better.
        stride = array.shape[-1]
        return f"changes {stride}", np.concatenate([flat[:stride], flat[stride:] - flat[:-stride]]).tobytes()
    if flat.dtype == np.uint8 and len(flat):
        lasts = np.append(np.flatnonzero(flat[1:] != flat[:-1]), len(flat) - 1)
        if 5 * len(lasts) < len(flat):
            return "runs", (lasts + 1).astype("<u4").tobytes() + flat[lasts].tobytes()
    return flat.dtype.name, flat.tobytes()


def read_part(content: bytes) -> dict[str, Any]:
    """The header alone."""
    return json.loads(content[4 : 4 + struct.unpack_from("<I", content)[0]])
