"""The point that is pinned before the visitor picks one."""

from dataclasses import replace

import numpy as np

from knn_explorer.data.catalogue import SOURCES
from knn_explorer.data.dataset import Dataset
from knn_explorer.data.drawing import Drawing
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.projection import cell_centres, lattice, project
from knn_explorer.state.datasets import map_kind, starting_settings
from knn_explorer.state.settings import Pin, Settings

MOST_ROWS_TRIED = 100
COMFORTABLE_REACH = 0.1  # of the map's width


def opening_settings(settings: Settings, base: Dataset) -> Settings:
    """Keeps only the settings that the pin depends on, so that it stays put under sliders and drawing."""
    data = settings.data
    # Noise features can turn a map of two features into a plane, where a place would not stay put.
    junk = 2 if base.features.shape[1] <= 2 and map_kind(settings, base) == "plane" else 0
    scaling = starting_settings(data.name).model.scaling if data.name in SOURCES else "standard"
    same_rows = Settings(data=replace(data, points=Drawing(), junk=junk), shape=settings.shape)
    return same_rows.changed(seed=settings.split.seed, scaling=scaling)


def opening_pin(settings: Settings, base: Dataset) -> Pin:
    """Finds a pin where five neighbours vote three to two, so that the first vote on screen is a contest.

    A place on the map where the map is the whole space, and a test row where it is not.
    """
    experiment = Experiment(settings, base)
    projection = project(experiment)
    if not len(experiment.test) or not experiment.k_max:
        return tuple(np.reshape(projection.home, (2, 2)).mean(axis=1).tolist())
    if experiment.is_regression and projection.kind == "flat":
        return tuple(float(f"{value:.3g}") for value in np.quantile(projection.positions, 0.45, axis=0))
    if experiment.is_regression or experiment.k_max < 6:
        return int(base.row_numbers[experiment.test[0]])
    rows = experiment.test[:MOST_ROWS_TRIED]
    positions, queries = projection.positions[rows], experiment.scaled[rows]
    if projection.kind == "flat":
        positions = lattice(*cell_centres(projection.home, 40))
        queries = projection.queries(positions)
    distances, found = experiment.model_at(6).find(queries)
    nearest = experiment.train[found[:, :5]]
    # Neighbours that lie on top of each other, or level with the first left out, are hard to count.
    is_unclear = (np.diff(distances, axis=1) <= 0.003 * distances[:, 1:]).any(axis=1)
    labels = experiment.labels[nearest.T]
    most_votes = (labels[:, None] == labels).sum(axis=0).max(axis=0)
    frame = np.reshape(projection.home, (2, 2))
    spans = frame[:, 1] - frame[:, 0]
    reaches = np.hypot(*((projection.positions[nearest] - positions[:, None]) / spans).T).T
    off_centre = np.linalg.norm((positions - frame.mean(axis=1)) / spans, axis=1)
    flaws = np.abs(most_votes - 3) / 10 + np.abs(reaches - COMFORTABLE_REACH).mean(axis=1) + off_centre / 20
    best = int(np.argmin(flaws + is_unclear / 10))
    if projection.kind != "flat":
        return int(base.row_numbers[rows[best]])
    digits = 2 - np.floor(np.log10(spans)).astype(int)
    return tuple(
        round(value, count) for value, count in zip(positions[best].tolist(), digits.tolist(), strict=True)
    )
