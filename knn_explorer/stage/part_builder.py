"""Gets one connection's parts from the cache, or has the scheduler build them."""

import logging
from collections.abc import Callable, Hashable
from typing import NamedTuple

from knn_explorer.experiment.results import Scope
from knn_explorer.runtime import Client, Job
from knn_explorer.wording import InputError, Message


class PackedPart(NamedTuple):
    slot: str
    key: str
    content: bytes


class PartBuilder:
    """Asks for parts in rounds, and gives up each job that a round does not ask for again."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.problem: Message | None = None
        self._asked: set[Hashable] = set()

    def begin_round(self) -> None:
        self.problem, self._asked = None, set()

    def end_round(self) -> None:
        self.client.keep_only(self._asked)

    @property
    def is_computing(self) -> bool:
        return any(not job.is_done and not job.is_ahead for job in list(self.client.jobs.values()))

    def job_for(self, purpose: str) -> Job | None:
        return self.client.jobs.get(purpose) if purpose in self._asked else None

    def fetch(
        self,
        purpose: str,
        results: Scope,
        name: Hashable,
        build: Callable[[], bytes],
        is_ahead: bool = False,
    ) -> bytes | None:
        """Returns the part if it is ready. Otherwise it has a job build it."""
        job, key = self.client.jobs.get(purpose), results.job_key(name)
        if (job is None or job.key != key) and (content := results.peek(name)):
            return content
        self._asked.add(purpose)
        try:
            return self.client.want(purpose, key, lambda: _logged(results, name, build), is_ahead).result()
        except Exception as error:
            self.problem = error.message if isinstance(error, InputError) else Message("failed")
            return None


def _logged(results: Scope, name: Hashable, build: Callable[[], bytes]) -> bytes:
    try:
        return results.cached(name, build)
    except InputError:
        raise
    except Exception:
        logging.getLogger("knn_explorer").exception("A part of the stage failed")
        raise
