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
        """One point for each label."""
        chosen = self.centres[labels, rng.integers(self.centres.shape[1], size=len(labels))]
        return rng.normal(chosen, self.spread)

    def density(self, points: np.ndarray) -> np.ndarray:
        """p(point and class), (points, classes). The Bayes classifier picks each row's largest."""
        variance = self.spread**2
        clouds = [np.exp(-cdist(points, own, "sqeuclidean") / (2 * variance)) for own in self.centres]
        return (
            np.column_stack([cloud.mean(axis=1) for cloud in clouds]) * self.priors / (2 * np.pi * variance)
        )

    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        """A box that holds all but 0.01% of the probability."""
        return self.centres.min(axis=(0, 1)) - 4.2 * self.spread, self.centres.max(
            axis=(0, 1)
        ) + 4.2 * self.spread
