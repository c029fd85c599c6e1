"""Decision regions: the model's answer at every cell of a grid."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from knn_core import fast
from knn_core.blocks import blocks
from knn_core.classifier import KNNClassifier
from knn_core.pipelines import split_pipeline, transform
from knn_core.plane import Plane, choose_plane
from knn_core.validation import check_count, check_range
from knn_core.voting import join_votes, winners_share


class Regions(NamedTuple):
    """A map's cells. Each array is (len(ys), len(xs)), after a first axis of k where there are several."""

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
    """Returns what the model predicts at each (x, y), for its own k.

    More than two features need a `plane`.
    """
    _, classifier = split_pipeline(model, KNNClassifier)
    k = classifier.check_k(classifier.n_neighbors)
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
    """Returns what the model would predict at each (x, y), for every k from k_min to k_max."""
    transformers, knn = split_pipeline(model, KNNClassifier)
    ks = range(check_count("k_min", k_min), knn.check_k(k_max, "k_max") + 1)
    if not ks:
        raise ValueError(f"Expected k_min of at most k_max = {k_max}, got {k_min}.")
    xs, ys = _check_axis("xs", xs), _check_axis("ys", ys)
    if plane is None and (scaled := fast.scale_axes(transformers, partial(transform, transformers), xs, ys)):
        (xs, ys), transformers = scaled, []
    plane = choose_plane(plane, (transformers[0] if transformers else knn).n_features_in_)
    check_range("the plane", plane.at(np.array([[xs.min()], [xs.max()]]), np.array([ys.min(), ys.max()])))
    rule, sharing = knn.vote_rule(len(xs) * len(ys) * k_max), winners_share if shares else None
    if not transformers and (
        painted := fast.paint(knn.index_, knn.codes_, rule, plane, xs, ys, ks, sharing, knn.n_jobs)
    ):
        return Regions(*painted)

    # Every cell is a query.
    parts = []
    for block in blocks(len(ys) * len(xs), k_max + len(plane.origin)):
        row, column = np.divmod(np.arange(block.start, block.stop), len(xs))
        queries = transform(transformers, plane.at(xs[column], ys[row]))
        distances, neighbours = knn.find(queries, k_max, exact=False, named=False)
        parts.append(rule.vote_each_k(knn.codes_[neighbours], distances, ks, sharing))
    (winner, tied, share), shape = join_votes(parts, np.concatenate, axis=1), (len(ks), len(ys), len(xs))
    return Regions(
        winner.reshape(shape), tied.reshape(shape), None if share is None else share.reshape(shape)
    )


def _check_axis(name: str, values: ArrayLike) -> np.ndarray:
    values = np.asarray(values, dtype=float)
    if values.ndim != 1 or not values.size:
        raise ValueError(f"Expected {name} to be a list of coordinates, got shape {values.shape}.")
    check_range(name, values)
    return values
