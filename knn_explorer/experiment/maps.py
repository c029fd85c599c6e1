"""The map's cells for a run of k: who wins each, and the lines of an extra layer."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from knn_core import KNNClassifier, Regions, decision_regions_each_k
from knn_explorer.data.catalogue import SOURCES
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.projection import Projection, cell_centres, lattice
from knn_explorer.runtime import steps
from knn_explorer.state.datasets import load
from knn_explorer.state.settings import Bounds, Settings

RESAMPLES = 20
NUMBERS_PER_STEP = 400_000


@dataclass(frozen=True, eq=False)
class Maps:
    """The cells of a run of maps. Every array is (values of k, rows from the bottom, columns)."""

    winner: np.ndarray
    tied: np.ndarray
    share: np.ndarray | None
    lines: np.ndarray | None  # the share of the resamples' boundaries that cross each cell
    truth: np.ndarray | None = None  # whatever k: the best possible class in each cell, or its nearest row


def draw_maps(projection: Projection, bounds: Bounds, columns: int, ks: range, layer: str = "none") -> Maps:
    experiment = projection.experiment
    grid = projection.grid(bounds, columns)

    def regions_of(model: KNNClassifier, shares: bool = False) -> Regions:
        return decision_regions_each_k(
            model, *grid, ks[-1], k_min=ks[0], plane=projection.plane, shares=shares
        )

    regions = regions_of(experiment.model, shares=layer == "shading")
    lines: np.ndarray | None = None
    best = None
    if layer == "resamples":
        lines = np.zeros(regions.winner.shape, np.uint8)
        for model in resampled_models(experiment):
            lines += boundaries(regions_of(model).winner)
        lines = lines / np.float32(RESAMPLES)
    elif layer == "cells":
        # Only the lines between cells are drawn, so it is enough that neighbouring cells differ.
        nearest = experiment.model.kneighbors(
            cell_queries(projection, bounds, columns), 1, return_distance=False
        )
        best = nearest.reshape(-1, columns) % 251
    elif layer == "truth" and experiment.base.truth and projection.kind != "plane":
        xs, ys = cell_centres(bounds, columns)
        positions = lattice(xs, ys)[:, [experiment.settings.data.x, experiment.settings.data.y]]
        best = experiment.base.truth.best_class(positions).reshape(len(ys), len(xs))
    return Maps(experiment.classes(regions.winner), regions.tied, regions.share, lines, best)


def draw_field(projection: Projection, bounds: Bounds, columns: int, ks: range) -> np.ndarray:
    """Returns a regressor's predictions, (values of k, cells).

    Against one feature, the cells are a single row.
    """
    queries, model = cell_queries(projection, bounds, columns), projection.experiment.model
    size = max(100, NUMBERS_PER_STEP // (ks[-1] + queries.shape[1]))
    parts = (queries[start : start + size] for start in steps(range(0, len(queries), size)))
    return np.hstack([model.predict_each_k(part, ks[-1])[ks[0] - 1 :] for part in parts])


def cell_queries(projection: Projection, bounds: Bounds, columns: int) -> np.ndarray:
    xs, ys = cell_centres(bounds, columns)
    is_curve = projection.is_strip and projection.experiment.is_regression
    return projection.queries(lattice(xs, ys[:1] if is_curve else ys))


def draws_afresh(settings: Settings) -> bool:
    return (
        settings.data.name in SOURCES and bool(SOURCES[settings.data.name].knobs) and not settings.data.points
    )


def resampled_models(experiment: Experiment) -> Iterator[KNNClassifier]:
    """Yields the model refitted on other training sets of the same size.

    A generator draws new ones. Real data can only be bootstrapped, which understates the variance at
    small k, because most points keep their nearest neighbour.
    """
    settings = experiment.settings
    rng = np.random.default_rng(settings.split.seed)
    for draw in steps(range(1, RESAMPLES + 1)):
        if draws_afresh(settings):
            other_settings = settings.changed(sample=settings.shape.sample + draw)
            source = Experiment(other_settings, load(other_settings))
            rows = source.train
        else:
            source, rows = experiment, rng.choice(experiment.train, len(experiment.train))
        features = experiment.scale(source.data.features[rows])
        yield experiment.unfitted_model().fit(features, source.labels[rows])


def boundaries(winner: np.ndarray) -> np.ndarray:
    """Marks the cells whose right or upper neighbour has another class."""
    edges = np.zeros(winner.shape, bool)
    edges[..., :-1] = winner[..., :-1] != winner[..., 1:]
    edges[..., :-1, :] |= winner[..., :-1, :] != winner[..., 1:, :]
    return edges
