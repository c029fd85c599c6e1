"""Classes made of round Gaussian clouds: the one kind of data whose best classifier is known."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist


@dataclass(frozen=True, eq=False)
class Mixture:
    centres: np.ndarray  # (classes, centres per class, 2)
    spread: float  # the standard deviation of every cloud
    priors: np.ndarray  # (classes,), summing to 1

    def draw(self, labels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Draws one point for each label."""
        chosen = self.centres[labels, rng.integers(self.centres.shape[1], size=len(labels))]
        return rng.normal(chosen, self.spread)

    def density(self, points: np.ndarray) -> np.ndarray:
        """Returns p(point and class) as (points, classes), up to one factor for all."""
        return self._density(self._squared_distances(points))

    def best_class(self, points: np.ndarray) -> np.ndarray:
        """Returns the likeliest class at each point, as the Bayes classifier does."""
        squared = self._squared_distances(points)
        # Far from every centre all densities would round to zero.
        return self._density(squared - squared.min(axis=(1, 2), keepdims=True)).argmax(axis=1)

    def bounds(self) -> tuple[float, ...]:
        """Returns left, right, bottom and top of a box that holds all but 0.01% of the probability."""
        low, high = self.centres.min(axis=(0, 1)), self.centres.max(axis=(0, 1))
        return tuple(np.column_stack([low - 4.2 * self.spread, high + 4.2 * self.spread]).ravel().tolist())

    def _squared_distances(self, points: np.ndarray) -> np.ndarray:
        flat = cdist(points, self.centres.reshape(-1, 2), "sqeuclidean")
        return flat.reshape(len(points), *self.centres.shape[:2])

    def _density(self, squared_distances: np.ndarray) -> np.ndarray:
        return np.exp(-squared_distances / (2 * self.spread**2)).mean(axis=2) * self.priors
