"""Without a scaler, a fold's neighbours are the neighbours among all rows, less those it holds out."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.utils import _safe_indexing

from knn_core.blocks import BLOCK_SIZE, blocks
from knn_core.weights import EQUAL_VOTES

Find = Callable[..., tuple[np.ndarray, np.ndarray]]


class SharedSearch:
    def __init__(self, model: Any, X: Any, depth: int, k: int) -> None:
        self.k, self.neighbours = k, np.empty((model.n_samples_fit_, depth), np.intp)
        self.distances = None if model.weights in EQUAL_VOTES else np.empty(self.neighbours.shape)
        for block in blocks(len(self.neighbours), depth, 8 * BLOCK_SIZE):
            distances, self.neighbours[block] = model.find(_safe_indexing(X, block), depth, exact=False)
            if self.distances is not None:
                self.distances[block] = distances

    def within(
        self, train: np.ndarray, scored: np.ndarray, queries: Any, find: Find
    ) -> tuple[np.ndarray, np.ndarray]:
        """Returns what `find(queries, k)` gives, for the `scored` rows as queries among `train`."""
        n_rows, depth = self.neighbours.shape
        index_in_fold = np.full(n_rows, -1, dtype=np.int32)
        index_in_fold[train] = np.arange(len(train))
        distances, neighbours = np.zeros((len(scored), self.k)), np.empty((len(scored), self.k), np.int32)
        short = np.empty(len(scored), dtype=bool)
        for block in blocks(len(scored), depth):
            listed = index_in_fold.take(self.neighbours.take(scored[block], axis=0))
            kept = np.append(np.flatnonzero(listed >= 0), listed.size)
            starts = np.searchsorted(kept, np.arange(0, listed.size + 1, depth))
            short[block] = np.diff(starts) < self.k
            first_k = kept.take(starts[:-1, None] + np.arange(self.k), mode="clip")
            neighbours[block] = listed.take(first_k, mode="clip")
            if self.distances is not None:  # equal votes read none
                self.distances.take(scored[block], axis=0).take(first_k, mode="clip", out=distances[block])
        if short.any():
            distances[short], neighbours[short] = find(_safe_indexing(queries, np.flatnonzero(short)), self.k)
        return distances, neighbours


def share_search(
    fit_all: Callable[[], Any], X: Any, folds: list[tuple[np.ndarray, np.ndarray]], n_rows: int, k: int
) -> SharedSearch | None:
    """Searches all rows once for every fold, or returns None.

    Folds must keep the rows' order, which settles equal distances, and be large enough to gain.
    """
    if len(folds) <= 2 or not all(
        2 * len(train) > n_rows and (np.diff(train) > 0).all() for train, _ in folds
    ):
        return None
    held_out = 1 - min(len(train) for train, _ in folds) / n_rows
    # Deep enough for all but a few rows in a thousand; those are searched again, in their fold.
    depth = min(n_rows, int((k + 3 * np.sqrt(k * held_out)) / (1 - held_out)) + 2)
    return SharedSearch(fit_all(), X, depth, k)
