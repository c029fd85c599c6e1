"""The bytes that go to the browser. `browser/wire.js` reads them."""

import json
import struct
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np


def pack(header: Mapping[str, Any], tail: bytes = b"") -> bytes:
    """The header's length, the header as JSON, and the tail."""
    text = json.dumps(header, separators=(",", ":"), allow_nan=False).encode()
    return struct.pack("<I", len(text)) + text + tail


def pack_part(**fields: Any) -> bytes:
    """Arrays travel deflated in the tail; everything else in the header."""
    arrays = {name: value for name, value in fields.items() if isinstance(value, np.ndarray)}
    # Runs of one byte are nearly all that a map has to offer, and the quickest thing to look for.
    deflater = zlib.compressobj(1, strategy=zlib.Z_RLE)
    tail = b"".join(deflater.compress(array.tobytes()) for array in arrays.values()) + deflater.flush()
    header = {name: value for name, value in fields.items() if name not in arrays}
    return pack(
        header | {"arrays": [[name, array.dtype.name, array.nbytes] for name, array in arrays.items()]}, tail
    )
