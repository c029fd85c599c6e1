"""The weighted mean of the neighbours' targets."""

import numpy as np

from knn_core.blocks import blocks
from knn_core.weights import InverseDistance, Weights, choose_weights, weigh


def average(targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Returns each query's mean, from targets and weights of (queries, k). Targets may have a third axis."""
    if targets.ndim == 3:
        return np.stack([average(each, weights) for each in np.moveaxis(targets, 2, 0)], axis=-1)
    means = np.empty(len(targets))
    for block in blocks(*targets.shape):
        # Added up nearest first, as for every k at once, so that the two agree to the last bit.
        totals = np.cumsum(targets[block] * weights[block], axis=1)[:, -1]
        means[block] = totals / np.cumsum(weights[block], axis=1)[:, -1]
    return means


def running_average(targets: np.ndarray, distances: np.ndarray, weights: str | Weights | None) -> np.ndarray:
    """Returns the mean of the first neighbour, then of the first two, and so on: (k, queries)."""
    if targets.ndim == 3:
        columns = np.moveaxis(targets, 2, 0)
        return np.stack([running_average(each, distances, weights) for each in columns], axis=-1)
    if not isinstance(choose_weights(weights), InverseDistance):
        # A user's weights may depend on the whole row of distances, so each k is weighed afresh.
        ks = range(1, targets.shape[1] + 1)
        return np.array([average(targets[:, :k], weigh(distances[:, :k], weights)) for k in ks])
    means = np.empty(targets.shape)
    for block in blocks(*targets.shape):
        each = weigh(distances[block], weights)
        means[block] = np.cumsum(targets[block] * each, axis=1) / np.cumsum(each, axis=1)
    return means.T
