"""Long jobs run a block of rows at a time, which bounds memory, shares out work and lets a caller step in."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# Numbers in one working array: enough to hide the cost of a numpy call, few enough to stay in cache.
BLOCK_SIZE = 2**17

_callback: ContextVar[Callable[[], object]] = ContextVar("checkpoint", default=lambda: None)


@contextmanager
def checkpoints(callback: Callable[[], object]) -> Iterator[None]:
    """Have long jobs call `callback()` between blocks. It may wait, to pause them, or raise, to cancel."""
    token = _callback.set(callback)
    try:
        yield
    finally:
        _callback.reset(token)


def checkpoint() -> None:
    _callback.get()()


def blocks(n_rows: int, row_size: int, block_size: int = BLOCK_SIZE, at_least: int = 1) -> Iterator[slice]:
    """Slices that cover `n_rows` rows of `row_size` numbers, about `block_size` numbers at a time."""
    step = max(1, min(block_size // max(1, row_size), -(-n_rows // at_least)))
    for start in range(0, n_rows, step):
        checkpoint()
        yield slice(start, min(start + step, n_rows))


class Threads(ThreadPoolExecutor):
    """A pool that starts no thread for work that one would do."""

    def __init__(self, n_threads: int) -> None:
        super().__init__(n_threads)
        self.n_threads = n_threads

    def run(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
        """The results of `work` on each job, in order."""
        jobs, context = list(jobs), copy_context()

        def step(job: Job) -> Result:
            checkpoint()
            return work(job)

        if self.n_threads == 1 or len(jobs) <= 1:
            return [step(job) for job in jobs]
        return list(self.map(lambda job: context.copy().run(step, job), jobs))


def run_all(work: Callable[[Job], Result], jobs: Iterable[Job], n_threads: int) -> list[Result]:
    with Threads(n_threads) as threads:
        return threads.run(work, jobs)
