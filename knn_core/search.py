"""Find the k nearest training rows, exactly."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from knn_core.blocks import blocks
from knn_core.distances import Metric

ALGORITHMS = ("auto", "brute", "kd_tree", "ball_tree")


class Neighbours(NamedTuple):
    """Both (n_queries, k), nearest first. Of equally near rows, the earlier comes first."""

    distances: np.ndarray
    indices: np.ndarray


class Search:
    def __init__(self, rows: Any, metric: Metric, algorithm: str, leaf_size: int) -> None:
        self.metric = metric
        self.rows = metric.prepare(rows.toarray() if sparse.issparse(rows) else rows)

    def nearest(self, queries: Any, k: int) -> Neighbours:
        queries = self.metric.prepare(queries.toarray() if sparse.issparse(queries) else queries)
        found = Neighbours(np.empty((len(queries), k)), np.empty((len(queries), k), dtype=np.intp))
        for block in blocks(len(queries), self.rows.size):
            distances = self.metric.between(queries[block, None], self.rows)
            found.indices[block] = np.argsort(distances, axis=1, kind="stable")[:, :k]
            found.distances[block] = np.take_along_axis(distances, found.indices[block], axis=1)
        return found

    def nearest_others(self, block: slice, k: int) -> Neighbours:
        """The neighbours of a block of training rows, each left out of its own."""
        distances, indices = self.nearest(self.rows[block], k + 1)
        others = indices != np.arange(block.start, block.stop)[:, None]
        others[others.all(axis=1), -1] = False  # earlier duplicates pushed the row itself out
        return Neighbours(distances[others].reshape(-1, k), indices[others].reshape(-1, k))
