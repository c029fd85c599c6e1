"""The k nearest rows without measuring them all: choose a way that suits the data and the job."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from knn_core.blocks import BLOCK_SIZE, blocks
from knn_core.distances import Metric
from knn_core.fast.measuring import FEW_FEATURES, SIMPLE_POWERS, all_pairs, by_feature, measure, measure_pairs
from knn_core.fast.ranking import Ranked, smallest, true_indices
from knn_core.fast.repeats import without_surplus_copies
from knn_core.fast.shortlisters import (
    ManhattanShortlister,
    PowerShortlister,
    ProductShortlister,
    Shortlister,
    TreeShortlister,
    few_columns_decide,
    filled_dimensions,
)
from knn_core.fast.shortlisting import Shortlisting
from knn_core.fast.sparse_rows import SparseDistances, prepare_sparse
from knn_core.fast.threads import Threads
from knn_core.fast.whole_numbers import nearest_whole_numbers, pad_whole_numbers

# Sparse rows with no more features than this are quicker, and hardly larger, as a dense array.
NARROW = 128
# Up to this many differences, measuring them all takes less time than setting a shortcut up.
SMALL_JOB = 60_000
# A job of Iris's size stays on the plain path, where a reader can step through it, for half a millisecond.
FEW_ROWS, PLAIN_JOB = 150, 280_000
# Trees stop pruning as features are added.
MOST_TREE_FEATURES = 15
# With this many rows, it pays to look at a sample before choosing how to search.
MANY_ROWS = 8192
# From this many rows on, the matrix product outweighs the ranking that follows it.
LARGE_PRODUCT = 2048


def build_index(rows: Any, metric: Metric, algorithm: str, leaf_size: int) -> "Index | None":
    """Returns an index of the rows, or None if the metric declares no power for shortcuts to rest on."""
    if not metric.power:
        return None
    if sparse.issparse(rows):
        return Index(_prepare(rows, metric, rows.shape[1] > NARROW), metric, "brute", leaf_size)
    index = Index(_prepare(rows, metric, as_sparse=False), metric, algorithm, leaf_size)
    if not algorithm.endswith("tree"):
        # Sorting a distance costs about as much as eight differences.
        largest_job = PLAIN_JOB if len(rows) <= FEW_ROWS else SMALL_JOB
        index.fewest_queries = largest_job // (len(rows) * (rows.shape[1] + 8)) + 1
    return index


class Index:
    """Prepared training rows. Whatever else a search needs is built when first asked for."""

    fewest_queries = 0  # for fewer, the plain search is quick enough

    def __init__(self, rows: Any, metric: Metric, algorithm: str, leaf_size: int) -> None:
        self.rows, self.metric, self.algorithm, self.leaf_size = rows, metric, algorithm, leaf_size
        self.n_rows, self.n_features = rows.shape
        self.is_sparse = sparse.issparse(rows)
        self._built: dict[tuple[Any, ...], Any] = {}

    def nearest(self, queries: Any, k: int, exact: bool, n_jobs: int | None) -> tuple[np.ndarray, np.ndarray]:
        """Finds what the plain `nearest` does.

        Without `exact` the distances may be rough, but not the order.
        """
        n_queries = queries.shape[0]
        shortlists = self._worth_shortlisting(n_queries, k)
        kept, index = self.thinned(k) if shortlists else (None, self)
        found = Ranked.empty(k, n_queries)

        def work(block: slice) -> None:
            prepared, part = _prepare(queries[block], self.metric, self.is_sparse), found.part(block)
            if shortlists:
                index._shortlist(Shortlisting(index.rows, self.metric, prepared, part, exact))
            else:
                part.put(slice(None), self._measure_all(prepared, k))
            if kept is not None:
                part.indices[:] = kept[part.indices]

        if shortlists and index._uses_tree(k):
            index._tree()  # here, or every thread would build its own
        with Threads(n_jobs if index._gains_from_threads(n_queries, k) else 1) as threads:
            at_once = BLOCK_SIZE // (k + (0 if self.is_sparse else self.n_features // 8))
            threads.run(work, list(blocks(n_queries, 1, min(at_once, -(-n_queries // threads.n_threads)))))
        return found.distances.T, found.indices.T

    def thinned(self, k: int) -> "tuple[np.ndarray | None, Index]":
        """Returns the rows that can be among k neighbours and their index, or None and this if few repeat."""
        copies = 1 << (k - 1).bit_length()  # rounded up, so that few indexes are ever kept
        return self._once(_thin, self.metric, self.algorithm, self.leaf_size, copies) or (None, self)

    def _shortlist(self, job: Shortlisting) -> None:
        """Settles the queries by ever surer ways, and last by measuring every row."""
        k, pending = len(job.found.indices), np.arange(len(job.queries))
        if self._uses_tree(k) and not len(pending := job.settle(self._tree(), pending)):
            return
        if self.metric.power == 2 and not self.metric.angular:
            whole_queries = pad_whole_numbers(job.queries.take(pending, axis=0))
            if whole_queries is not None and (whole_rows := self._once(pad_whole_numbers)) is not None:
                job.found.put(pending, nearest_whole_numbers(whole_rows, whole_queries, k))
                return
        for shortlister in () if self._mostly_at_right_angles(job.queries) else self._brute_shortlisters():
            if not len(pending := job.settle(shortlister, pending)):
                return
        job.found.put(pending, self._measure_all(job.queries[pending], k))

    def _mostly_at_right_angles(self, queries: np.ndarray) -> bool:
        """Tells whether rows as empty as these queries seldom share a feature."""
        return self.metric.angular and self.n_features * np.mean(queries != 0) ** 2 < 0.02

    def _brute_shortlisters(self) -> Iterator[Shortlister]:
        if self.metric.power == 1:
            yield ManhattanShortlister(self.rows)
        elif self.metric.power == 2:
            yield self._once(ProductShortlister, self.metric.angular, np.float32)
            yield self._once(ProductShortlister, self.metric.angular, np.float64)
        elif self.metric.power <= PowerShortlister.largest_power:
            yield self._once(PowerShortlister, self.metric.power)

    def _measure_all(self, queries: Any, k: int) -> Ranked:
        found = Ranked.empty(k, queries.shape[0])
        # Sparse operations are slow to start, so they get larger blocks.
        for block in blocks(queries.shape[0], self.n_rows // 4 if self.is_sparse else self.n_rows):
            found.put(block, smallest(self._table(queries[block]), k))
        return found

    def _table(self, queries: Any) -> np.ndarray:
        if self.is_sparse:
            return self._once(SparseDistances, self.metric).table(queries)
        if self.metric.power == np.inf:  # a maximum is the same in any order
            return all_pairs(partial(cdist, metric="chebyshev"), queries, self.rows, 2**25)
        if self.metric.angular and 4 * np.count_nonzero(queries != 0) < queries.size:
            # Rows with no feature in common are at right angles, exactly.
            pairs = (_nonzero(queries) @ self._once(_nonzero_by_feature)).tocoo().coords
            table = np.ones((len(queries), self.n_rows))
            table[pairs] = measure_pairs(self.metric, queries, self.rows, *pairs)
            return table
        rows = self._once(by_feature)
        return all_pairs(lambda a, b: measure(self.metric, a[:, None], b[None]), queries, rows, BLOCK_SIZE)

    def _worth_shortlisting(self, n_queries: int, k: int) -> bool:
        if self.algorithm.endswith("tree"):
            return True
        most_rows_wanted = self.n_features < FEW_FEATURES and 16 * k > self.n_rows
        return not self.is_sparse and n_queries * self.rows.size > SMALL_JOB and not most_rows_wanted

    def _gains_from_threads(self, n_queries: int, k: int) -> bool:
        """Tells whether threads pay: a small job is done sooner, and a large product brings its own."""
        if n_queries * self.n_rows * self.n_features <= 16 * SMALL_JOB:
            return False
        return self.metric.power != 2 or self.is_sparse or self.n_rows < LARGE_PRODUCT or self._uses_tree(k)

    def _uses_tree(self, k: int) -> bool:
        """Tells whether to use a tree. It prunes well when the rows are many for the dimensions they fill."""
        if self.algorithm != "auto" or not self.metric.supports_trees:
            return self.algorithm.endswith("tree")
        # The matrix product is so quick that a Euclidean tree needs many more rows to beat it.
        affordable = np.log2(self.n_rows / (16 * np.sqrt(k) if self.metric.power == 2 else 1))
        if self.n_features <= MOST_TREE_FEATURES and (
            self.n_features <= affordable
            or (self.n_rows > MANY_ROWS and self._once(filled_dimensions) <= affordable)
        ):
            return True
        return self.metric.power in SIMPLE_POWERS and affordable > 4 and self._once(few_columns_decide)

    def _tree(self) -> Shortlister:
        return self._once(TreeShortlister, self.metric.power, self.algorithm == "ball_tree", self.leaf_size)

    def _once(self, build: Callable[..., Any], *settings: Any) -> Any:
        """Returns `build(rows, *settings)`, and keeps it. Two threads may both build, but neither waits."""
        key = (build, *settings)
        if key not in self._built:
            self._built[key] = build(self.rows, *settings)
        return self._built[key]


def _thin(
    rows: np.ndarray, metric: Metric, algorithm: str, leaf_size: int, copies: int
) -> tuple[np.ndarray, Index] | None:
    kept = without_surplus_copies(rows, copies)
    return None if kept is None else (kept, Index(rows[kept], metric, algorithm, leaf_size))


def _nonzero(rows: np.ndarray) -> sparse.csr_array:
    positions = true_indices(rows != 0)
    return sparse.csr_array((np.ones(len(positions[0]), bool), positions), rows.shape)


def _nonzero_by_feature(rows: np.ndarray) -> sparse.csr_array:
    return _nonzero(rows).T.tocsr()


def _prepare(rows: Any, metric: Metric, as_sparse: bool) -> Any:
    if as_sparse:
        return prepare_sparse(rows, metric)
    rows = rows.toarray() if sparse.issparse(rows) else rows
    if not metric.angular:
        return rows
    prepared = np.empty(rows.shape)
    for block in blocks(*rows.shape):
        prepared[block] = metric.prepare(by_feature(rows[block]))
    return prepared
