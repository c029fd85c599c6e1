"""Writes a file whole or not at all."""

import secrets
import shutil
from os import fsync
from pathlib import Path


def write_whole(path: str | Path, content: bytes) -> None:
    """Replaces the file in one step, so that a full disk or Ctrl + C leaves the earlier one as it was."""
    target = Path(path).resolve()  # a symbolic link stays one
    partial = target.with_name(f".knn-{secrets.token_hex(8)}.partial")
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            fsync(file.fileno())  # some file systems report a full disk only now
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
