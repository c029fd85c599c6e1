"""KNNClassifier: find the neighbours, weigh them, tally the vote."""

from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin

from knn_core import fast
from knn_core.explanation import Explanation, explain_vote
from knn_core.neighbours import NeighboursBase
from knn_core.validation import check_choice, check_labels
from knn_core.voting import TIE_BREAKS, VoteRule, Votes, every_share
from knn_core.weights import Weights, class_factors, weigh


class KNNClassifier(ClassifierMixin, NeighboursBase):
    """Exact k-nearest neighbours, a drop-in for scikit-learn's classifier on single-label problems.

    The arguments up to `n_jobs` are scikit-learn's. Two are ours:

    class_weight: None, a dict from label to factor, or "balanced", which divides each
        class's total by its share of the training rows.
    tie_break: who gets a tied vote. "first_class" is the first tied class in `classes_`;
        "nearest" is the tied class with the nearest neighbour.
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

    def _fit_targets(self, y: Any) -> None:
        check_choice("tie_break", self.tie_break, TIE_BREAKS)
        self.classes_, codes = np.unique(check_labels(y, self.n_samples_fit_), return_inverse=True)
        self.codes_ = codes.astype(np.min_scalar_type(len(self.classes_)))  # each row's index into classes_
        self.class_factors_ = class_factors(self.class_weight, self.classes_, codes)

    def predict(self, X: Any) -> np.ndarray:
        """Returns the label that wins each query's vote."""
        distances, neighbours = self.find(X, exact=False)  # both (queries, k)
        weights = weigh(distances, self.weights)  # (queries, k)
        return self.classes_[self.tally(neighbours, weights).winner]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Returns each class's share of each query's vote, (queries, classes)."""
        return np.asarray(self.vote(X, shares=True).shares)

    def vote(self, X: Any, shares: bool = False) -> Votes:
        """Returns each query's winner, whether it was tied, and if asked the shares."""
        distances, neighbours = self.find(X, exact=False)
        return self.tally(neighbours, weigh(distances, self.weights), shares)

    def predict_each_k(self, X: Any, k_max: int) -> np.ndarray:
        """Returns what `predict` gives for k = 1 to k_max, from one search: (k_max, queries)."""
        winner = self.vote_each_k(X, k_max).winner  # first, so that an unfitted model says so
        return self.classes_[winner]

    def vote_each_k(self, X: Any, k_max: int, shares: bool = False) -> Votes:
        """Returns what `vote` gives for k = 1 to k_max: winner and tied are (k_max, queries)."""
        return self.tally_each_k(*self.find(X, self.check_k(k_max, "k_max"), exact=False), shares)

    def explain(self, q: Any, n_neighbors: int | None = None) -> Explanation:
        """Returns the neighbours, weights, tally and ties behind one query's prediction."""
        k = self.check_k(self.n_neighbors if n_neighbors is None else n_neighbors)
        return explain_vote(self, self.vote_rule(), q, k)

    def tally(self, neighbours: np.ndarray, weights: np.ndarray, shares: bool = False) -> Votes:
        """Gives each neighbour's weight to its class, and the vote to the largest total."""
        rule = self.vote_rule(neighbours.size + len(neighbours) * len(self.classes_))
        return rule.vote(self.codes_[neighbours], weights, every_share if shares else None)

    def tally_each_k(self, distances: np.ndarray, neighbours: np.ndarray, shares: bool = False) -> Votes:
        """Weighs and tallies the first neighbour, then the first two, and so on."""
        ks = range(1, neighbours.shape[1] + 1)
        rule = self.vote_rule(neighbours.size * len(ks))
        return rule.vote_each_k(self.codes_[neighbours], distances, ks, every_share if shares else None)

    def vote_rule(self, job_size: int = 0) -> VoteRule:
        """Returns how this model counts. A job of many numbers gets a quicker way to the same totals."""
        check_choice("tie_break", self.tie_break, TIE_BREAKS)  # `set_params` may have changed it since `fit`
        rule = VoteRule(len(self.classes_), self.weights, self.class_factors_, self.tie_break)
        return fast.quick_rule(rule) if job_size > fast.SMALL_VOTE else rule
