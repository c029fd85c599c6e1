"""The table of data sources. A new one is a row here and its names in the locale files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from knn_explorer.data import builtin, generators
from knn_explorer.data.dataset import Dataset

# Data that the catalogue cannot load: the table given to the command, and a visitor's own.
SERVED, UPLOAD = "file", "upload"
# A new upload replaces the last, unless that one has been drawn on.
UPLOADS = (UPLOAD, "upload2", "upload3")
CANVAS, TYPED = "canvas", "typed"


@dataclass(frozen=True)
class Source:
    load: Callable[..., Dataset]
    start: Mapping[str, Any] = field(default_factory=dict)  # settings that differ from the usual ones
    knobs: tuple[str, ...] = ()  # the settings that shape a generator's rows
    true_curve: Callable[[np.ndarray], np.ndarray] | None = None  # behind generated regression data


_TWO_CLASSES = ("size", "noise", "imbalance", "sample")
_ANY_CLASSES = ("size", "noise", "classes", "imbalance", "sample")
_ERROR = {"score": "rmse"}

SOURCES = {
    "iris": Source(builtin.iris, {"x": 0, "y": 3}),
    "wine": Source(builtin.wine, {"x": 0, "y": 6, "scaling": "standard"}),
    "cancer": Source(builtin.breast_cancer, {"x": 20, "y": 27, "scaling": "standard"}),
    "digits": Source(
        builtin.digits, {"x": 21, "y": 42, "features": "all", "regions": False, "view": "pictures"}
    ),
    "penguins": Source(builtin.penguins, {"x": 2, "y": 0, "scaling": "standard"}),
    "moons": Source(generators.moons, {}, _TWO_CLASSES),
    "circles": Source(generators.circles, {"noise": 0.15}, _TWO_CLASSES),
    "blobs": Source(generators.blobs, {"noise": 0.5, "classes": 3}, _ANY_CLASSES),
    "spirals": Source(generators.spirals, {"noise": 0.2}, _ANY_CLASSES),
    "xor": Source(generators.xor, {}, _TWO_CLASSES),
    "mixture": Source(generators.mixture, {}, ("size", "imbalance", "sample")),
    "wave": Source(
        generators.wave,
        {"y": 0, "size": 120, "noise": 0.35, "layer": "truth", **_ERROR},
        ("size", "noise", "sample"),
        np.sin,
    ),
    "mass": Source(builtin.penguin_mass, {"y": 0, "scaling": "standard", **_ERROR}),
    "diabetes": Source(builtin.diabetes, {"x": 2, "y": 8, "scaling": "standard", **_ERROR}),
    "fruit": Source(builtin.fruit, {"train": 100, "k": 3}),
    CANVAS: Source(generators.blank),
    # Its rows are a setting, which `tables.typed_table` reads.
    TYPED: Source(
        generators.blank, {"train": 100, "k": 3, "features": "all", "view": "slice", "show": "steps"}
    ),
}
# These have so few rows that they want a small k, and every row training.
TINY = ("fruit", TYPED)
# Those on the first screen.
FEATURED = ("iris", "digits", "wave", "moons", TYPED)


def telling_axes(dataset: Dataset) -> tuple[int, int]:
    """Returns two features to plot: the one that parts the classes best, and the one that adds most to it."""
    rows = np.linspace(0, len(dataset.labels) - 1, min(len(dataset.labels), 5000)).astype(int)
    features, labels = dataset.features[rows], dataset.labels[rows]
    if dataset.is_regression:
        labels = np.digitize(labels, np.quantile(labels, [0.2, 0.4, 0.6, 0.8]))
    if features.shape[1] <= 2:
        return 0, features.shape[1] - 1
    features = (features - features.mean(axis=0)) / np.maximum(features.std(axis=0), 1e-300)
    # A yes-or-no column draws as two lines, however well it predicts.
    spread_out = np.array([len(np.unique(column)) > 2 for column in features.T])
    first = int(np.argmax(_variance_between_classes(features, labels) + spread_out))
    unexplained = features - np.outer(features[:, first], features[:, first] @ features / len(rows))
    merit = _variance_between_classes(unexplained, labels) + spread_out
    merit[first] = -1
    return first, int(np.argmax(merit))


def _variance_between_classes(centred: np.ndarray, labels: np.ndarray) -> np.ndarray:
    parts = [np.mean(labels == label) * centred[labels == label].mean(axis=0) ** 2 for label in set(labels)]
    return np.sum(parts, axis=0)
