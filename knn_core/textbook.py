"""k-nearest neighbours in its plainest form: measure, sort, count."""

from collections import Counter
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike


class KNN:
    """Give each new point the most common label among its k nearest training points."""

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, x: ArrayLike, y: ArrayLike) -> Self:
        """There is nothing to learn: remember the points and their labels."""
        self.points = np.asarray(x, dtype=float)
        self.labels = np.asarray(y)
        if self.points.ndim != 2 or len(self.points) != len(self.labels):
            raise ValueError(
                f"Expected a row of x per label, got {self.points.shape} and {len(self.labels)}."
            )
        if not 1 <= self.k <= len(self.points):
            raise ValueError(f"Expected k from 1 to {len(self.points)}, got {self.k}.")
        return self

    def predict(self, x: ArrayLike) -> np.ndarray:
        return np.array([self.classify(query) for query in np.asarray(x, dtype=float)])

    def classify(self, query: np.ndarray) -> Any:
        if query.shape != self.points[0].shape or not np.isfinite(query).all():
            raise ValueError(f"Expected {self.points[0].size} features, none NaN or infinite, got {query}.")
        # 1. Measure the straight-line distance to every training point.
        distances = np.sqrt(((self.points - query) ** 2).sum(axis=1))
        # 2. Sort, and keep the k nearest. Of two equally near points, the earlier comes first.
        nearest = np.argsort(distances, kind="stable")[: self.k]
        # 3. Count their labels. A tie goes to the label met first: the one with the nearest point.
        votes = Counter(self.labels[nearest])
        return max(votes, key=lambda label: votes[label])

    def score(self, y_true: ArrayLike, y_pred: ArrayLike) -> float:
        """The share of predictions that are right."""
        return float(np.mean(np.asarray(y_true) == np.asarray(y_pred)))
