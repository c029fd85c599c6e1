"""KNNClassifier: find the neighbours, weigh them, tally the vote."""

import warnings
from collections.abc import Callable
from numbers import Integral
from typing import Any, Self

import numpy as np
from joblib import effective_n_jobs
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from knn_core.blocks import blocks, run_all
from knn_core.distances import choose_metric, name_metric
from knn_core.explanation import Explanation, explain_query
from knn_core.ranking import Neighbours
from knn_core.search import ALGORITHMS, Search
from knn_core.validation import check_choice, check_count, check_labels, check_rows
from knn_core.voting import TIE_BREAKS, VoteRule, Votes, code_dtype, every_share
from knn_core.weights import Weights, choose_weights, class_factors


class KNNClassifier(ClassifierMixin, BaseEstimator):
    """Exact k-nearest neighbours, a drop-in for scikit-learn's classifier on single-label problems.

    The arguments up to `n_jobs` are scikit-learn's. Two are ours:

    class_weight: None, a dict from label to factor, or "balanced", which divides each
        class's total by its share of the training rows.
    tie_break: who gets a tied vote. "first_class" is the first tied class in `classes_`;
        "nearest" is the tied class with the nearest neighbour.

    Wherever queries are asked for, None means each training row, left out of its own neighbours.
    """

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: str | Weights | None = "uniform",
        algorithm: str = "auto",
        leaf_size: int = 30,
        p: float = 2,
        metric: str = "minkowski",
        metric_params: dict[str, Any] | None = None,
        n_jobs: int | None = None,
        class_weight: str | dict[Any, float] | None = None,
        tie_break: str = "first_class",
    ) -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.algorithm = algorithm
        self.leaf_size = leaf_size
        self.p = p
        self.metric = metric
        self.metric_params = metric_params
        self.n_jobs = n_jobs
        self.class_weight = class_weight
        self.tie_break = tie_break

    def fit(self, X: Any, y: Any) -> Self:
        """Remember the rows X, (n_samples, n_features), and their labels y, (n_samples,)."""
        # A fit that is refused halfway must not leave new labels beside old rows.
        self.__dict__.pop("search_", None)
        self._check_settings()
        metric = choose_metric(self.metric, self.p, self.metric_params)
        if self.algorithm.endswith("tree") and not metric.supports_trees:
            raise ValueError(f"Expected algorithm 'auto' or 'brute' for cosine, got {self.algorithm!r}.")
        rows = check_rows(self, X, fitting=True)
        if self.algorithm.endswith("tree") and sparse.issparse(rows):
            warnings.warn(f"Sparse rows are searched by brute force, not by {self.algorithm}.", stacklevel=2)
        self.n_samples_fit_ = rows.shape[0]
        self.classes_, codes = np.unique(check_labels(y, self.n_samples_fit_), return_inverse=True)
        self.codes_ = codes.astype(code_dtype(len(self.classes_)))
        self.class_factors_ = class_factors(self.class_weight, self.classes_, codes)
        self.effective_metric_, self.effective_metric_params_ = name_metric(metric)
        self.search_ = Search.over(rows, metric, self.algorithm, self.leaf_size)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The label that wins each query's vote, (n_queries,)."""
        winner = self.vote(X).winner
        return self.classes_[winner]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's share of each query's vote, (n_queries, n_classes)."""
        return np.asarray(self.vote(X, shares=True).shares)

    def vote(self, X: Any, shares: bool = False) -> Votes:
        """The vote of each query's neighbours: winner and tied are (n_queries,)."""
        return self._hold(VoteRule.vote, X, self.check_k(self.n_neighbors), shares)

    def predict_each_k(self, X: Any, k_max: int) -> np.ndarray:
        """What `predict` gives for k = 1 to k_max, from one search: (k_max, n_queries)."""
        winner = self.vote_each_k(X, k_max).winner
        return self.classes_[winner]

    def vote_each_k(self, X: Any, k_max: int, shares: bool = False) -> Votes:
        """What `vote` gives for k = 1 to k_max: winner and tied are (k_max, n_queries)."""
        return self._hold(VoteRule.vote_each_k, X, self.check_k(k_max, "k_max"), shares)

    def kneighbors(self, X: Any = None, n_neighbors: int | None = None, return_distance: bool = True) -> Any:
        """Distances and training rows, both (n_queries, k), nearest first; or the rows alone."""
        k = self.check_k(self.n_neighbors if n_neighbors is None else n_neighbors)
        parts = self.map_neighbours(X, k, return_distance, lambda neighbours: neighbours)
        indices = np.concatenate([part.indices.T for part in parts])
        return (np.concatenate([part.distances.T for part in parts]), indices) if return_distance else indices

    def kneighbors_graph(
        self, X: Any = None, n_neighbors: int | None = None, mode: str = "connectivity"
    ) -> sparse.csr_matrix:
        """(n_queries, n_samples_fit_), holding 1 or the distance at each query's neighbours."""
        check_choice("mode", mode, ("connectivity", "distance"))
        distances, indices = self.kneighbors(X, n_neighbors)
        values = distances.ravel() if mode == "distance" else np.ones(indices.size)
        starts = np.arange(0, indices.size + 1, indices.shape[1])
        return sparse.csr_matrix((values, indices.ravel(), starts), (len(indices), self.n_samples_fit_))

    def explain(self, q: Any, n_neighbors: int | None = None) -> Explanation:
        """The neighbours, weights, tally and ties behind the prediction for one query, (n_features,)."""
        k = self.check_k(self.n_neighbors if n_neighbors is None else n_neighbors)
        if np.ndim(q) == 1:
            q = q.to_frame().T if hasattr(q, "to_frame") else np.reshape(q, (1, -1))
        query = check_rows(self, q, fitting=False, named=hasattr(q, "columns"))
        if query.shape[0] != 1:
            raise ValueError(f"Expected one query to explain, got {query.shape[0]}.")
        return explain_query(self.search_, self.codes_, self.classes_, self.vote_rule(), query, k)

    def vote_rule(self) -> VoteRule:
        """The rule by which this model weighs and counts neighbours."""
        self.check_fitted()
        check_choice("tie_break", self.tie_break, TIE_BREAKS)
        return VoteRule(len(self.classes_), choose_weights(self.weights), self.class_factors_, self.tie_break)

    def check_k(self, k: Any, name: str = "n_neighbors") -> int:
        """k, if this model has that many training rows."""
        self.check_fitted()
        return check_count(name, k, self.n_samples_fit_)

    @property
    def n_threads(self) -> int:
        return effective_n_jobs(self.n_jobs)

    def _hold(self, vote: Callable[..., Votes], X: Any, k: int, shares: bool) -> Votes:
        """Find each query's k neighbours, look up their classes, and let them vote."""
        rule, sharing = self.vote_rule(), every_share if shares else None

        def among(neighbours: Neighbours) -> Votes:
            return vote(rule, self.codes_.take(neighbours.indices), neighbours.distances, sharing)

        return Votes.join(self.map_neighbours(X, k, not rule.equal_votes, among))

    def map_neighbours(
        self, X: Any, k: int, exact_distances: bool, use: Callable[[Neighbours], Any]
    ) -> list[Any]:
        """`use` the neighbours of one block of queries at a time, so memory stays bounded."""
        search = self.search_
        if X is None:
            check_count("the neighbours of a left-out row", k, search.n_rows - 1)
        queries = search.rows if X is None else check_rows(self, X, fitting=False)
        find = search.finder(queries.shape[0], k + (X is None), exact_distances)

        def work(block: slice) -> Any:
            if X is None:
                return use(find(queries[block]).without(np.arange(block.start, block.stop)))
            return use(find(search.prepare(queries[block])))

        n_threads = self.n_threads if search.gains_from_threads(queries.shape[0], k) else 1
        query_size = k + len(self.classes_) + (0 if search.is_sparse else search.n_features // 8)
        return run_all(work, blocks(queries.shape[0], query_size, at_least=n_threads), n_threads)

    def _check_settings(self) -> None:
        check_count("n_neighbors", self.n_neighbors)
        check_count("leaf_size", self.leaf_size)
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        check_choice("tie_break", self.tie_break, TIE_BREAKS)
        choose_weights(self.weights)
        if self.n_jobs is not None and (not isinstance(self.n_jobs, Integral) or self.n_jobs == 0):
            raise ValueError(
                f"Expected n_jobs to be None or a whole number other than 0, got {self.n_jobs!r}."
            )

    def check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError("Expected a fitted KNNClassifier: call fit first.")

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "search_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
