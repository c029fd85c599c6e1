"""Decision regions: the model's answer at every cell of a grid."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from knn_core.blocks import blocks
from knn_core.classifier import KNNClassifier
from knn_core.pipelines import split_pipeline, transform
from knn_core.plane import Plane, choose_plane


class Regions(NamedTuple):
    """Each (len(ys), len(xs)), after a first axis of k where there are several."""

    winner: np.ndarray  # indices into classes_
    tied: np.ndarray  # whether the tie rule chose the winner
    share: np.ndarray | None  # the winner's share of the vote


def decision_regions(
    model: KNNClassifier | Pipeline,
    xs: ArrayLike,
    ys: ArrayLike,
    *,
    plane: Plane | None = None,
    shares: bool = False,
) -> Regions:
    """What the model predicts at each (x, y), for its own k."""
    k = split_pipeline(model)[1].n_neighbors
    winner, tied, share = decision_regions_each_k(model, xs, ys, k, k_min=k, plane=plane, shares=shares)
    return Regions(winner[0], tied[0], None if share is None else share[0])


def decision_regions_each_k(
    model: KNNClassifier | Pipeline,
    xs: ArrayLike,
    ys: ArrayLike,
    k_max: int,
    *,
    k_min: int = 1,
    plane: Plane | None = None,
    shares: bool = False,
) -> Regions:
    """What the model would predict at each (x, y), for every k from k_min to k_max."""
    transformers, classifier = split_pipeline(model)
    plane = choose_plane(plane, model.n_features_in_)
    xy = np.stack(np.meshgrid(np.asarray(xs), np.asarray(ys)), axis=-1)
    cells = xy.reshape(-1, 2)
    shape = (k_max - k_min + 1, len(cells))
    winner, tied = np.empty(shape, classifier.codes_.dtype), np.empty(shape, bool)
    share = np.empty(shape, np.float32) if shares else None
    for block in blocks(len(cells), k_max):
        votes = classifier.vote_each_k(transform(transformers, plane.points(cells[block])), k_max, shares)
        winner[:, block], tied[:, block] = votes.winner[k_min - 1 :], votes.tied[k_min - 1 :]
        if share is not None and votes.shares is not None:
            share[:, block] = votes.shares[k_min - 1 :].max(axis=-1)
    grid = (-1, *xy.shape[:2])
    return Regions(winner.reshape(grid), tied.reshape(grid), None if share is None else share.reshape(grid))
