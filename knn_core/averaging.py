"""The weighted mean of the neighbours' targets."""

import numpy as np

from knn_core.blocks import blocks
from knn_core.weights import InverseDistance, Weights, choose_weights, weigh


def average(targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """From targets and weights, both (queries, k), one mean for each query."""
    means = np.empty(len(targets))
    for block in blocks(*targets.shape):
        # Added up nearest first, as for every k at once, so that the two agree to the last bit.
        totals = np.cumsum(targets[block] * weights[block], axis=1)[:, -1]
        means[block] = totals / np.cumsum(weights[block], axis=1)[:, -1]
    return means


def running_average(targets: np.ndarray, distances: np.ndarray, weights: str | Weights | None) -> np.ndarray:
    """The mean of the first neighbour, then of the first two, and so on: (k, queries)."""
    if not isinstance(choose_weights(weights), InverseDistance):
        # A user's weights may depend on the whole row of distances, so each k is weighed afresh.
        ks = range(1, targets.shape[1] + 1)
        return np.array([average(targets[:, :k], weigh(distances[:, :k], weights)) for k in ks])
    means = np.empty(targets.shape)
    for block in blocks(*targets.shape):
        each = weigh(distances[block], weights)
        means[block] = np.cumsum(targets[block] * each, axis=1) / np.cumsum(each, axis=1)
    return means.T
