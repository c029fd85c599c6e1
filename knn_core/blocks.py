"""Long jobs run a block of rows at a time, which bounds memory and lets threads share the work."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# Numbers in one working array: enough to hide the cost of a numpy call, few enough to stay in cache.
BLOCK_SIZE = 2**17


def blocks(n_rows: int, row_size: int, block_size: int = BLOCK_SIZE, at_least: int = 1) -> list[slice]:
    """Slices that cover `n_rows` rows of `row_size` numbers, about `block_size` numbers at a time."""
    step = max(1, min(block_size // max(1, row_size), -(-n_rows // at_least)))
    return [slice(start, min(start + step, n_rows)) for start in range(0, n_rows, step)]


class Threads(ThreadPoolExecutor):
    """A pool that starts no thread for work that one would do."""

    def __init__(self, n_threads: int) -> None:
        super().__init__(n_threads)
        self.n_threads = n_threads

    def run(self, work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
        """The results of `work` on each job, in order."""
        return list(map(work, jobs) if self.n_threads == 1 or len(jobs) <= 1 else self.map(work, jobs))


def run_all(work: Callable[[Job], Result], jobs: Sequence[Job], n_threads: int) -> list[Result]:
    with Threads(n_threads) as threads:
        return threads.run(work, jobs)
