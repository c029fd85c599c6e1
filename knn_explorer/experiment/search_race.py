"""Brute force against the two trees, timed on this machine as the rows and the features grow."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.spatial import cKDTree

from knn_core import KNNClassifier, checkpoints
from knn_explorer.runtime import checkpoint, steps

SEARCHES = ("brute", "kd_tree", "ball_tree")
ROWS = (1000, 3000, 10_000, 30_000, 100_000)
FEATURES = (2, 4, 8, 16, 32, 64)
FEATURES_AS_ROWS_GROW = 2
ROWS_AS_FEATURES_GROW = 10_000
QUERIES = 200
K = 5


@dataclass(frozen=True)
class Race:
    """Milliseconds for all the queries, for each search."""

    by_rows: dict[str, list[float]]
    by_features: dict[str, list[float]]


def run_race() -> Race:
    shapes = [(rows, FEATURES_AS_ROWS_GROW) for rows in ROWS]
    shapes += [(ROWS_AS_FEATURES_GROW, features) for features in FEATURES]
    times: dict[str, list[float]] = {search: [] for search in SEARCHES}
    for shape in steps(shapes):
        rows, queries = _random_problem(*shape)
        for search in SEARCHES:
            model = KNNClassifier(K, algorithm=search).fit(rows, np.arange(len(rows)) % 2)
            times[search].append(min(_milliseconds(model, queries) for _ in range(3)))
    return Race(
        {search: taken[: len(ROWS)] for search, taken in times.items()},
        {search: taken[len(ROWS) :] for search, taken in times.items()},
    )


def share_measured(features: int, seed: int = 0) -> float:
    """The share of the rows that a KD-tree cannot skip. Unlike a time, it is the same on every machine."""
    rows, queries = _random_problem(ROWS_AS_FEATURES_GROW, features, seed)
    tree = cKDTree(rows, leafsize=30)
    radii = tree.query(queries, K)[0][:, -1]

    def measured(node: Any) -> int:
        """A leaf must be searched if its box comes as near as a query's last neighbour."""
        if node.lesser is not None:
            return measured(node.lesser) + measured(node.greater)
        nearest_in_box = np.clip(queries, node.data_points.min(axis=0), node.data_points.max(axis=0))
        return node.children * int(np.sum(np.linalg.norm(nearest_in_box - queries, axis=1) <= radii))

    return measured(tree.tree) / (len(queries) * len(rows))


def _random_problem(rows: int, features: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    return rng.random((rows, features)), rng.random((QUERIES, features))


def _milliseconds(model: KNNClassifier, queries: np.ndarray) -> float:
    start = time.perf_counter()
    # A pause for another visitor's work must not count as the search's time.
    with checkpoints(lambda: None):
        model.kneighbors(queries)
    taken = time.perf_counter() - start
    checkpoint()
    return 1000 * taken
