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


def run_all(work: Callable[[Job], Result], jobs: Sequence[Job], n_threads: int) -> list[Result]:
    """The results of `work` on each job, in order."""
    if n_threads == 1 or len(jobs) <= 1:
        return [work(job) for job in jobs]
    with ThreadPoolExecutor(n_threads) as pool:
        return list(pool.map(work, jobs))
