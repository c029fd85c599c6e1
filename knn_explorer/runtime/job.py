"""One piece of work, and what that work calls to report progress and to let others have a turn."""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import knn_core

Item = TypeVar("Item")
_current: ContextVar["Job | None"] = ContextVar("job", default=None)


class Cancelled(BaseException):
    """Ends a job. It is not an Exception, so that no library takes it for a failed fit and carries on."""


class Job:
    def __init__(
        self, key: Hashable, work: Callable[[], Any], is_ahead: bool = False, is_urgent: bool = False
    ) -> None:
        self.key = key
        self.is_ahead = is_ahead  # nobody is waiting for it yet
        self.is_urgent = is_urgent  # it changes what its visitor wants, so it starts at once
        self.progress, self.span = 0.0, 1.0
        self.seconds = 0.0  # that it has run for
        self.is_cancelled = False
        self._work: Callable[[], Any] | None = work
        self._result: Any = None
        self._error: Exception | None = None
        self._done = threading.Event()
        self._take_turns: Callable[[], None] = lambda: None

    @property
    def is_done(self) -> bool:
        return self._done.is_set()

    def result(self, patience: float | None = 0) -> Any:
        """Returns the result, or None if it takes over `patience` seconds. Raises what the work raised."""
        if self._done.wait(patience) and self._error:
            raise self._error
        return self._result

    def run(self, take_turns: Callable[[], None]) -> None:
        """Does the work. Every checkpoint calls `take_turns`, which returns when the job may go on."""
        work, self._work, self._take_turns = self._work, None, take_turns
        assert work is not None
        token = _current.set(self)
        try:
            with knn_core.checkpoints(self.checkpoint):
                self._result = work()
        except Cancelled:
            pass
        except Exception as error:
            self._error = error
        finally:
            _current.reset(token)
            self.finish()

    def finish(self) -> None:
        self._work, self._take_turns = None, lambda: None
        self._done.set()

    def checkpoint(self) -> None:
        self._take_turns()
        if self.is_cancelled:
            raise Cancelled


def checkpoint() -> None:
    """Lets the running job be paused or cancelled. Outside a job it does nothing."""
    if job := _current.get():
        job.checkpoint()


@contextmanager
def portion(share: float) -> Iterator[None]:
    """Counts what is done inside as this share of the progress of the work around it."""
    checkpoint()
    job = _current.get()
    if job is None:
        yield
        return
    start, span = job.progress, job.span
    job.span = span * share
    yield
    job.progress, job.span = min(1, start + span * share), span


def steps(items: Sequence[Item]) -> Iterator[Item]:
    """Yields the items, counting each as an equal portion of the work."""
    for item in items:
        with portion(1 / len(items)):
            yield item
