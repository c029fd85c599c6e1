"""Results kept for reuse, within a fixed number of bytes."""

import threading
import weakref
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import TTLCache

MEGABYTE = 2**20
Result = TypeVar("Result")


class Cache:
    """Least recently used out first. When many want one result, one builds it and the rest wait."""

    def __init__(self, megabytes: int, minutes: float) -> None:
        self._results: TTLCache[Hashable, Any] = TTLCache(megabytes * MEGABYTE, minutes * 60, getsizeof=_size)
        self._builders: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
        self._lock = threading.Lock()

    def peek(self, key: Hashable) -> Any:
        with self._lock:
            return self._results.get(key)

    def get(self, key: Hashable, build: Callable[[], Result]) -> Result:
        with self._lock:
            builder = self._builders.setdefault(key, threading.RLock())
        with builder:
            result = self.peek(key)
            if result is None:
                result = build()
                with self._lock:
                    if _size(result) <= self._results.maxsize:
                        self._results[key] = result
            return result

    def forget(self, owner: str) -> None:
        with self._lock:
            for key in list(self._results):
                if isinstance(key, tuple) and key[0] == owner:
                    self._results.pop(key, None)


def _size(result: Any) -> int:
    """With an allowance for the key and for small results that do not state a size."""
    return 4000 + (len(result) if isinstance(result, bytes) else getattr(result, "nbytes", 20_000))


# Built-in data gives everyone the same results.
SHARED = Cache(megabytes=64, minutes=240)
# What comes from tables and drawings. Keys start with the owner.
OWNED = Cache(megabytes=256, minutes=60)
