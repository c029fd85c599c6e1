"""Results kept for reuse, within a fixed number of bytes."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from knn_explorer.runtime.job import checkpoint

MEGABYTE = 2**20
EVERYONE = ""
Result = TypeVar("Result")


class Cache:
    """Holds results, each everyone's or one owner's, and drops the least recently used first."""

    def __init__(self, megabytes: int) -> None:
        self._results: LRUCache[tuple[str, Hashable], Any] = LRUCache(megabytes * MEGABYTE, _size)
        self._lock = threading.Lock()

    def peek(self, key: Hashable, owner: str = EVERYONE) -> Any:
        with self._lock:
            return self._results.get((owner, key))

    def get(self, key: Hashable, build: Callable[[], Result], owner: str = EVERYONE) -> Result:
        """Returns a result, building it if need be. The scheduler, not a lock, runs equal builds as one."""
        result = self.peek(key, owner)
        if result is None:
            result = build()
            checkpoint()  # a cancelled job leaves nothing behind
            # One large table must not push out a whole class's results. Its visitor holds what they need.
            if _size(result) <= self._results.maxsize / 4:
                with self._lock:
                    self._results[owner, key] = result
        return result

    def forget(self, owner: str) -> None:
        with self._lock:
            for key in [key for key in self._results if key[0] == owner]:
                del self._results[key]


def _size(result: Any) -> int:
    """Returns a result's bytes, with an allowance for its key and for one that states no size."""
    return 4000 + (len(result) if isinstance(result, bytes) else getattr(result, "nbytes", 20_000))


CACHE = Cache(megabytes=96)
