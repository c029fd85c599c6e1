"""Work that nobody should wait on, run one piece at a time in lanes that do not hold each other up."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import Any

from cachetools import TTLCache

from knn_explorer.experiment.scores import Progress

# "wanted": missing from someone's screen. "ahead": maps for other values of k. "long": takes seconds.
LANES = {name: ThreadPoolExecutor(1, f"knn-{name}") for name in ("wanted", "ahead", "long", "large")}


class Crowd:
    """Who has lately asked for a new map. When many have, working ahead for one would slow the rest."""

    def __init__(self) -> None:
        self._visitors: TTLCache[str, None] = TTLCache(maxsize=100, ttl=3)
        self._lock = threading.Lock()

    def note(self, visitor: str) -> None:
        with self._lock:
            self._visitors[visitor] = None

    def __len__(self) -> int:
        with self._lock:
            return len(self._visitors)


CROWD = Crowd()


class Job:
    def __init__(self, key: Hashable, lane: str, work: Callable[[Progress], Any]) -> None:
        self.key = key
        self.progress = 0.0
        self._abandoned = False
        self._future = LANES[lane].submit(work, self._report)

    def result(self, patience: float = 0) -> Any:
        """None until the work is done. Raises what the work raised."""
        return self._future.result() if wait([self._future], patience).done else None

    @property
    def is_done(self) -> bool:
        return self._future.done()

    def abandon(self) -> None:
        """Stops the work at its next report of progress."""
        self._abandoned = True
        self._future.cancel()

    def _report(self, share: float) -> None:
        if self._abandoned:
            raise CancelledError
        self.progress = share


class Jobs:
    """One visitor's jobs, one for each purpose, so that nobody can fill a lane."""

    def __init__(self) -> None:
        self._by_purpose: dict[str, Job] = {}

    def ensure(self, purpose: str, key: Hashable, lane: str, work: Callable[[Progress], Any]) -> Job:
        job = self._by_purpose.get(purpose)
        if job is None or job.key != key:
            self.drop(purpose)
            job = self._by_purpose[purpose] = Job(key, lane, work)
        return job

    def drop_all(self) -> None:
        for purpose in list(self._by_purpose):
            self.drop(purpose)

    def drop(self, purpose: str) -> None:
        if job := self._by_purpose.pop(purpose, None):
            job.abandon()
