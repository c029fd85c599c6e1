"""Gets one connection's parts from the cache, or has the scheduler build them."""

import logging
from collections.abc import Callable, Hashable
from typing import NamedTuple

from knn_explorer.experiment.results import Results
from knn_explorer.runtime import Client, Job


class Parcel(NamedTuple):
    slot: str
    key: str
    content: bytes


class Supplier:
    """It works in rounds. A job that a round does not ask for again is given up."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.has_failed = False
        self._asked: set[Hashable] = set()

    def begin_round(self) -> None:
        self.has_failed, self._asked = False, set()

    def end_round(self) -> None:
        self.client.keep_only(self._asked)

    @property
    def is_working(self) -> bool:
        return any(not job.is_done and not job.is_ahead for job in list(self.client.jobs.values()))

    def job_for(self, purpose: str) -> Job | None:
        return self.client.jobs.get(purpose) if purpose in self._asked else None

    def fetch(
        self,
        purpose: str,
        results: Results,
        name: Hashable,
        build: Callable[[], bytes],
        is_ahead: bool = False,
    ) -> bytes | None:
        """The part if it is ready. If not, a job is working on it."""
        job, key = self.client.jobs.get(purpose), results.job_key(name)
        if (job is None or job.key != key) and (content := results.peek(name)):
            return content
        self._asked.add(purpose)
        try:
            return self.client.want(purpose, key, lambda: _logged(results, name, build), is_ahead).result()
        except Exception:
            self.has_failed = True
            return None


def _logged(results: Results, name: Hashable, build: Callable[[], bytes]) -> bytes:
    try:
        return results.cached(name, build)
    except Exception:
        logging.getLogger("knn_explorer").exception("A part of the stage failed")
        raise
