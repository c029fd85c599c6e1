"""Gives memory that the program has freed back to the system."""

import ctypes
import gc
import sys
from contextlib import suppress

import pyarrow

M_ARENA_MAX = -8  # from glibc's malloc.h


def use_one_heap() -> None:
    """Has all threads allocate from one heap.

    Otherwise glibc gives them up to eight for each core. Each keeps as much as its largest job needed, and
    only the first can be trimmed in full.
    """
    _call_glibc("mallopt", M_ARENA_MAX, 1)


def return_memory() -> None:
    """Collects cycles, such as a session that has ended, and trims the heaps."""
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):  # other C libraries lack these, and need neither
            getattr(ctypes.CDLL(None), name)(*arguments)
