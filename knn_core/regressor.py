"""KNNRegressor: find the neighbours, weigh them, average their targets."""

from typing import Any

import numpy as np
from sklearn.base import MultiOutputMixin, RegressorMixin

from knn_core.averaging import average, running_average
from knn_core.explanation import RegressionExplanation, explain_average
from knn_core.neighbours import NeighboursBase
from knn_core.validation import check_targets
from knn_core.weights import Weights, weigh


class KNNRegressor(MultiOutputMixin, RegressorMixin, NeighboursBase):
    """Exact k-nearest neighbours, a drop-in for scikit-learn's regressor.

    Where y has columns, even one, every prediction has them too, on a last axis.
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
    ) -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.algorithm = algorithm
        self.leaf_size = leaf_size
        self.p = p
        self.metric = metric
        self.metric_params = metric_params
        self.n_jobs = n_jobs

    def _fit_targets(self, y: Any) -> None:
        self.targets_ = check_targets(y, self.n_samples_fit_)

    def predict(self, X: Any) -> np.ndarray:
        """Returns the weighted mean of each query's neighbours' targets."""
        distances, neighbours = self.find(X, exact=False)  # both (queries, k)
        weights = weigh(distances, self.weights)  # (queries, k)
        return average(self.targets_[neighbours], weights)

    def predict_each_k(self, X: Any, k_max: int) -> np.ndarray:
        """Returns what `predict` gives for k = 1 to k_max, from one search: (k_max, queries)."""
        return self.average_each_k(*self.find(X, self.check_k(k_max, "k_max"), exact=False))

    def average_each_k(self, distances: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
        """Returns, from what `kneighbors` found, the prediction for each k up to its own: (k, queries)."""
        self.check_k(neighbours.shape[1])
        return running_average(self.targets_[neighbours], distances, self.weights)

    def explain(self, q: Any, n_neighbors: int | None = None) -> RegressionExplanation:
        """Returns the neighbours, weights and targets behind the prediction for one query, (n_features,)."""
        k = self.check_k(self.n_neighbors if n_neighbors is None else n_neighbors)
        return explain_average(self, q, k)
