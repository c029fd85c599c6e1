"""What only generated Gaussian data can tell: accuracy over the whole population, not a test sample."""

from dataclasses import dataclass

import numpy as np

from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.maps import draw_maps
from knn_explorer.experiment.projection import cell_centres, lattice, project

COLUMNS = 200


@dataclass(frozen=True, eq=False)
class TrueAccuracy:
    bayes: float  # the most that any classifier can score
    by_k: np.ndarray


def is_known(experiment: Experiment) -> bool:
    return (
        bool(experiment.base.truth and experiment.k_max)
        and len(set(experiment.axes)) == 2 == (experiment.data.features.shape[1])
    )


def true_accuracy(experiment: Experiment) -> TrueAccuracy:
    """Returns the probability that each cell's winner is the true class, summed over a fine grid."""
    truth, settings = experiment.base.truth, experiment.settings
    assert truth is not None
    order = [settings.data.x, settings.data.y]
    bounds = tuple(np.reshape(truth.bounds(), (2, 2))[order].ravel())
    mass = truth.density(lattice(*cell_centres(bounds, COLUMNS))[:, order])
    mass /= mass.sum()
    maps = draw_maps(project(experiment), bounds, COLUMNS, range(1, experiment.k_max + 1))
    winners = maps.winner.reshape(experiment.k_max, -1)
    by_k = sum(np.einsum("kc,c->k", winners == label, mass[:, label]) for label in range(mass.shape[1]))
    return TrueAccuracy(float(mass.max(axis=1).sum()), np.asarray(by_k))
