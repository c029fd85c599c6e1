"""Find the k nearest training rows. Nothing here knows about labels."""

import warnings
from collections.abc import Callable
from numbers import Integral
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from knn_core import fast
from knn_core.blocks import blocks
from knn_core.distances import Metric, choose_metric
from knn_core.equal_distances import level, zero_the_noise
from knn_core.validation import check_choice, check_count, check_rows
from knn_core.weights import EQUAL_VOTES, choose_weights

ALGORITHMS = ("auto", "brute", "kd_tree", "ball_tree")

# Distances and training rows, both (queries, k), nearest first.
Neighbours = tuple[np.ndarray, np.ndarray]


def nearest(rows: Any, queries: Any, metric: Metric, k: int) -> Neighbours:
    """Measures every row, sorts, and keeps the first k. Of equally near rows, the earlier comes first."""
    rows = metric.prepare(_dense(rows))
    queries = metric.prepare(_dense(queries))
    distances, neighbours = np.empty((len(queries), k)), np.empty((len(queries), k), dtype=np.intp)
    for block in blocks(len(queries), rows.size):
        table = np.empty((len(queries[block]), len(rows)))
        for some in blocks(*rows.shape):
            table[:, some] = metric.between(queries[block, None], rows[some])
        neighbours[block] = np.argsort(table, axis=1, kind="stable")[:, :k]
        distances[block] = np.take_along_axis(table, neighbours[block], axis=1)
    return distances, neighbours


def _dense(rows: Any) -> np.ndarray:
    return rows.toarray() if sparse.issparse(rows) else rows


def leave_out_own_row(distances: np.ndarray, neighbours: np.ndarray) -> Neighbours:
    """Drops one neighbour of each training row: itself, or the last if earlier copies pushed it out."""
    own = neighbours == np.arange(len(neighbours))[:, None]
    own[:, -1] |= ~own.any(axis=1)
    return distances[~own].reshape(len(own), -1), neighbours[~own].reshape(len(own), -1)


class NeighboursBase(BaseEstimator):
    """What every kNN model does before it looks at a target. Subclasses set the arguments named here.

    Wherever queries are asked for, None means each training row, left out of its own neighbours.
    """

    n_neighbors: int
    weights: str | Callable[[np.ndarray], np.ndarray] | None
    algorithm: str
    leaf_size: int
    p: float
    metric: str
    metric_params: dict[str, Any] | None
    n_jobs: int | None

    def fit(self, X: Any, y: Any) -> Self:
        """Remembers the rows X, (n_samples, n_features), and their targets y, one for each row."""
        # A fit that is refused halfway must not leave new targets beside old rows.
        self.__dict__.pop("rows_", None)
        check_count("n_neighbors", self.n_neighbors)
        check_count("leaf_size", self.leaf_size)
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        choose_weights(self.weights)
        if self.n_jobs is not None and (not isinstance(self.n_jobs, Integral) or self.n_jobs == 0):
            raise ValueError(f"Expected n_jobs of None or a whole number other than 0, got {self.n_jobs!r}.")
        name, metric = choose_metric(self.metric, self.p, self.metric_params)
        if self.algorithm.endswith("tree") and not metric.supports_trees:
            raise ValueError(f"Expected algorithm 'auto' or 'brute' for {name}, got {self.algorithm!r}.")
        rows = check_rows(self, X, fitting=True)
        if self.algorithm.endswith("tree") and sparse.issparse(rows):
            warnings.warn(f"Sparse rows are searched by brute force, not by {self.algorithm}.", stacklevel=2)
        if metric.input_error is not None:
            rows = zero_the_noise(_dense(rows), metric.input_error)
        self.n_samples_fit_ = rows.shape[0]
        self._fit_targets(y)
        self.metric_, self.effective_metric_ = metric, name
        self.effective_metric_params_ = {"p": metric.power} if metric.takes_p else {}
        self.index_ = fast.build_index(rows, metric, self.algorithm, self.leaf_size)
        self.rows_ = rows
        return self

    def _fit_targets(self, y: Any) -> None:
        raise NotImplementedError

    def find(self, X: Any, k: int | None = None, *, exact: bool = True, named: bool = True) -> Neighbours:
        """Returns each query's distances and training rows, both (queries, k), nearest first.

        With `exact=False`, the distances may be rough where the votes are equal and so read none.
        """
        k = self.check_k(self.n_neighbors if k is None else k)
        if X is None:
            k = 1 + check_count("the neighbours of a left-out row", k, self.n_samples_fit_ - 1)
        queries = self.rows_ if X is None else check_rows(self, X, fitting=False, named=named)
        if self.metric_.input_error is None:
            found = self._search(queries, k, exact or self.weights not in EQUAL_VOTES)
        else:
            found = self._search_as_on_paper(queries, k, self.metric_.input_error)
        return leave_out_own_row(*found) if X is None else found

    def _search(self, queries: Any, k: int, exact: bool) -> Neighbours:
        if self.index_ and queries.shape[0] >= self.index_.fewest_queries:
            return self.index_.nearest(queries, k, exact, self.n_jobs)
        return nearest(self.rows_, queries, self.metric_, k)

    def _search_as_on_paper(self, queries: Any, k: int, input_error: float) -> Neighbours:
        """Ranks every row, because any number of them may be as near as the k-th."""
        distances, neighbours = np.empty((k, queries.shape[0])).T, np.empty((k, queries.shape[0]), np.intp).T
        for block in blocks(queries.shape[0], self.n_samples_fit_):
            some = zero_the_noise(_dense(queries[block]), input_error)
            ranked = self._search(some, self.n_samples_fit_, exact=True)
            level(self.rows_, some, self.metric_, input_error, *ranked)
            distances[block], neighbours[block] = (each[:, :k] for each in ranked)
        return distances, neighbours

    def kneighbors(self, X: Any = None, n_neighbors: int | None = None, return_distance: bool = True) -> Any:
        """Returns distances and training rows, both (queries, k), nearest first; or the rows alone."""
        distances, neighbours = map(np.ascontiguousarray, self.find(X, n_neighbors, exact=return_distance))
        return (distances, neighbours) if return_distance else neighbours

    def kneighbors_graph(
        self, X: Any = None, n_neighbors: int | None = None, mode: str = "connectivity"
    ) -> sparse.csr_matrix:
        """Returns a (queries, training rows) matrix with 1 or the distance at each query's neighbours."""
        check_choice("mode", mode, ("connectivity", "distance"))
        distances, neighbours = self.kneighbors(X, n_neighbors)
        values = distances.ravel() if mode == "distance" else np.ones(neighbours.size)
        starts = np.arange(0, neighbours.size + 1, neighbours.shape[1])
        return sparse.csr_matrix((values, neighbours.ravel(), starts), (len(neighbours), self.n_samples_fit_))

    def check_k(self, k: Any, name: str = "n_neighbors") -> int:
        """Returns k, if this model is fitted and has that many training rows."""
        if not hasattr(self, "rows_"):
            raise NotFittedError(f"Expected a fitted {type(self).__name__}: call fit first.")
        return check_count(name, k, self.n_samples_fit_)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "rows_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
