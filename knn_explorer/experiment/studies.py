"""Questions that take many fits or many distances to answer."""

from dataclasses import dataclass

import numpy as np

from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.split import sample_of
from knn_explorer.runtime import steps

SPLITS = 100
MOST_TESTED = 1000


def accuracy_over_splits(experiment: Experiment, k_max: int) -> np.ndarray:
    """Returns the test accuracy with the split's seed at 0, 1, ... 99, for every k: (splits, k_max)."""
    accuracies = []
    for seed in steps(range(SPLITS)):
        other = experiment.with_settings(seed=seed)
        rows = sample_of(other.test, MOST_TESTED)
        if len(rows) and other.k_max:
            model, depth = other.model, other.usable_k(k_max)
            parts = [model.predict_each_k(other.scaled[part], depth) for part in other.in_steps(rows)]
            by_k = np.mean(np.hstack(parts) == other.labels[rows], axis=1)
            accuracies.append(np.pad(by_k, (0, k_max - depth), "edge"))
    return np.array(accuracies).reshape(-1, k_max)


@dataclass(frozen=True, eq=False)
class DistanceSpread:
    relative: np.ndarray  # distances from test rows to training rows, divided by their mean
    nearest_to_farthest: float  # the mean over test rows; 1 would be "all equally far"

    @property
    def nbytes(self) -> int:
        return self.relative.nbytes


def distance_spread(experiment: Experiment) -> DistanceSpread:
    train, test = sample_of(experiment.train, 500), sample_of(experiment.test, 100)
    model = experiment.unfitted_model().fit(experiment.scaled[train], experiment.labels[train])
    distances, _ = model.kneighbors(experiment.scaled[test], len(train))
    farthest = distances[:, -1]
    ratios = np.divide(distances[:, 0], farthest, out=np.ones(len(test)), where=farthest > 0)
    return DistanceSpread(distances.ravel() / (distances.mean() or 1), float(ratios.mean()))
