"""Find the k nearest training rows, exactly.

The plain way measures every row and ranks them all. The quick way has a screen shortlist a few
rows, ranks those, and lengthens the list until no row left off it could be among the k nearest.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from knn_core.blocks import blocks
from knn_core.distances import FEW_FEATURES, Metric
from knn_core.ranking import Neighbours, smallest
from knn_core.repeats import without_surplus_copies
from knn_core.screens import ManhattanScreen, ProductScreen, Screen, TreeScreen, filled_dimensions
from knn_core.shortlisting import Shortlisting
from knn_core.sparse_distances import SparseDistances, prepare_sparse

ALGORITHMS = ("auto", "brute", "kd_tree", "ball_tree")
# Sparse rows with no more features than this are quicker, and hardly larger, as a dense array.
NARROW = 128
# Up to this many differences, measuring them all takes less time than setting a screen up.
SMALL_JOB = 50_000
# Trees stop pruning as features are added.
MOST_TREE_FEATURES = 15
# With this many rows, it pays to look at a sample before choosing how to search.
MANY_ROWS = 8192
# From this many rows on, the matrix product outweighs the ranking that follows it.
LARGE_PRODUCT = 2048

Finder = Callable[[Any], Neighbours]


class Search:
    """The training rows under a metric. Screens are built when a job first needs them."""

    def __init__(self, rows: Any, metric: Metric, algorithm: str, leaf_size: int) -> None:
        """`rows` are already prepared: see `Search.over`."""
        self.rows, self.metric, self.algorithm, self.leaf_size = rows, metric, algorithm, leaf_size
        self.n_rows, self.n_features = rows.shape
        self.is_sparse = sparse.issparse(rows)
        self._built: dict[str, Any] = {}
        self._thinned: dict[int, tuple[np.ndarray, Search] | None] = {}

    @classmethod
    def over(cls, rows: Any, metric: Metric, algorithm: str, leaf_size: int) -> "Search":
        if sparse.issparse(rows):
            algorithm = "brute"
        keep_sparse = sparse.issparse(rows) and rows.shape[1] > NARROW
        return cls(_prepare(rows, metric, keep_sparse), metric, algorithm, leaf_size)

    def prepare(self, queries: Any) -> Any:
        """Queries in the same form as the rows."""
        return _prepare(queries, self.metric, self.is_sparse)

    def finder(self, n_queries: int, k: int, exact_distances: bool = True) -> Finder:
        """A function from prepared queries to their neighbours, chosen for the size of the whole job.

        Without `exact_distances` the rows and their order are still exact, but the distances may not be.
        """
        if self.is_sparse or not self._worth_screening(n_queries, k):
            return lambda queries: self.measure_all(queries, k)
        if thinned := self.thinned(k):
            kept, search = thinned
            find = search.finder(n_queries, k, exact_distances)
            return lambda queries: _renumber(find(queries), kept)
        next(self._screens(k), None)  # built here, before threads share it
        return lambda queries: self._screened(queries, k, exact_distances)

    def gains_from_threads(self, n_queries: int, k: int) -> bool:
        """Starting threads costs more than a small job, and a large matrix product brings its own."""
        multiplies = self.metric.power == 2 and not self.is_sparse and not self._uses_tree(k)
        is_small = n_queries * self.n_rows * self.n_features <= 20 * SMALL_JOB
        return not is_small and not (multiplies and self.n_rows >= LARGE_PRODUCT)

    def measure_all(self, queries: Any, k: int) -> Neighbours:
        """The plain way."""
        found = Neighbours.empty(k, queries.shape[0])
        # Sparse operations are slow to start, so they get larger blocks.
        query_size = self.n_rows // 4 if self.is_sparse else self.n_rows * self._row_cost
        for block in blocks(queries.shape[0], query_size):
            found.put(block, smallest(self._table(queries[block]), k))
        return found

    def _screened(self, queries: np.ndarray, k: int, exact_distances: bool) -> Neighbours:
        """The quick way. What one screen cannot settle goes to a finer one, and last to the plain way."""
        job = Shortlisting(
            self.rows, self.metric, queries, Neighbours.empty(k, len(queries)), exact_distances
        )
        pending = np.arange(len(queries))
        for screen in self._screens(k):
            pending = job.settle(screen, pending)
            if not len(pending):
                return job.found
        job.found.put(pending, self.measure_all(queries[pending], k))
        return job.found

    def thinned(self, k: int) -> "tuple[np.ndarray, Search] | None":
        """Where rows repeat a lot: the indices of those that can be among k neighbours, and their search."""
        copies = 1 << (k - 1).bit_length()  # rounded up, so that few searches are ever kept
        if copies not in self._thinned:
            kept = without_surplus_copies(self.rows, copies)
            self._thinned[copies] = (
                None
                if kept is None
                else (kept, Search(self.rows[kept], self.metric, self.algorithm, self.leaf_size))
            )
        return self._thinned[copies]

    @property
    def _row_cost(self) -> int:
        """The numbers held per pair of rows while it is measured."""
        return 1 if self.n_features < FEW_FEATURES or self.metric.power == np.inf else self.n_features

    def _table(self, queries: Any) -> np.ndarray:
        if self.is_sparse:
            return self._sparse_distances.table(queries)
        if self.metric.power == np.inf:
            return cdist(queries, self.rows, "chebyshev")  # a maximum is the same in any order
        parts = [
            self.metric.between(queries[:, None], self.rows[block])
            for block in blocks(self.n_rows, self._row_cost)
        ]
        return parts[0] if len(parts) == 1 else np.hstack(parts)

    def _worth_screening(self, n_queries: int, k: int) -> bool:
        if self.algorithm.endswith("tree"):
            return True
        most_rows_wanted = self.n_features < FEW_FEATURES and 16 * k > self.n_rows
        return n_queries * self.rows.size > SMALL_JOB and not most_rows_wanted

    def _uses_tree(self, k: int) -> bool:
        """A tree prunes well when the rows are many for the dimensions that they fill."""
        if self.algorithm != "auto":
            return self.algorithm != "brute"
        if not self.metric.supports_trees or self.n_features > MOST_TREE_FEATURES:
            return False
        # The matrix product is so quick that a Euclidean tree needs many more rows to beat it.
        affordable = np.log2(self.n_rows / (16 * np.sqrt(k) if self.metric.power == 2 else 1))
        return self.n_features <= affordable or (self.n_rows > MANY_ROWS and self._dimensions <= affordable)

    def _screens(self, k: int) -> Iterator[Screen]:
        """From the quickest to the surest."""
        if self._uses_tree(k):
            yield self._tree
        if self.metric.power == 1:
            yield ManhattanScreen(self.rows)
        elif self.metric.power == 2:
            yield self._single_precision
            yield self._double_precision

    def _once(self, name: str, build: Callable[[], Any]) -> Any:
        """No lock: two threads may both build, but neither waits for the other."""
        if name not in self._built:
            self._built[name] = build()
        return self._built[name]

    @property
    def _dimensions(self) -> float:
        return self._once("_dimensions", lambda: filled_dimensions(self.rows))

    @property
    def _tree(self) -> Screen:
        return self._once(
            "_tree", lambda: TreeScreen(self.rows, self.metric, self.algorithm == "ball_tree", self.leaf_size)
        )

    @property
    def _single_precision(self) -> Screen:
        return self._once("_single_precision", lambda: ProductScreen(self.rows, self.metric, np.float32))

    @property
    def _double_precision(self) -> Screen:
        return self._once("_double_precision", lambda: ProductScreen(self.rows, self.metric, np.float64))

    @property
    def _sparse_distances(self) -> SparseDistances:
        return self._once("_sparse_distances", lambda: SparseDistances(self.rows, self.metric))


def _prepare(rows: Any, metric: Metric, as_sparse: bool) -> Any:
    if as_sparse:
        return prepare_sparse(rows, metric)
    return metric.prepare(rows.toarray() if sparse.issparse(rows) else rows)


def _renumber(found: Neighbours, kept: np.ndarray) -> Neighbours:
    return Neighbours(found.distances, kept[found.indices])
