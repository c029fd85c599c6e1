"""Long jobs run a block of rows at a time, which bounds memory and lets a caller step in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Numbers in one temporary array: enough to hide the cost of a numpy call, few enough to stay in cache.
BLOCK_SIZE = 2**17

CHECKPOINT: ContextVar[Callable[[], object] | None] = ContextVar("checkpoint", default=None)


@contextmanager
def checkpoints(callback: Callable[[], object]) -> Iterator[None]:
    """Makes long jobs call `callback()` between blocks. It may wait, to pause them, or raise, to cancel."""
    token = CHECKPOINT.set(callback)
    try:
        yield
    finally:
        CHECKPOINT.reset(token)


def checkpoint() -> None:
    if (callback := CHECKPOINT.get()) is not None:
        callback()


def blocks(n_rows: int, row_size: int, block_size: int = BLOCK_SIZE) -> Iterator[slice]:
    """Yields slices that cover `n_rows` rows of `row_size` numbers, about `block_size` numbers at a time."""
    step = max(1, block_size // max(1, row_size))
    for start in range(0, n_rows, step):
        checkpoint()
        yield slice(start, min(start + step, n_rows))
