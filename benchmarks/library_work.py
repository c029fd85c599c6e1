"""The data, and each peer's way of doing the work. Every run's time includes its fit."""

from collections.abc import Callable
from typing import Any, NamedTuple

import faiss
import numpy as np
from pykdtree.kdtree import KDTree
from scipy.spatial import cKDTree
from sklearn.datasets import make_blobs, make_moons
from sklearn.neighbors import KNeighborsClassifier

from knn_core import KNNClassifier

Run = Callable[[], Any]  # one library's way of doing a job, to be timed


class Data(NamedTuple):
    rows: Any
    labels: np.ndarray  # 0, 1, ...


def flat_data(n_rows: int, n_classes: int) -> Data:
    """Returns two noisy moons, or blobs that overlap."""
    if n_classes == 2:
        return Data(*make_moons(n_rows, noise=0.25, random_state=0))
    return Data(*make_blobs(n_rows, centers=n_classes, cluster_std=2.0, random_state=3))


def clouds(n_rows: int, n_queries: int, n_features: int) -> tuple[Data, np.ndarray]:
    """Returns three overlapping Gaussian classes that fill every dimension, and queries drawn like them."""
    rng = np.random.default_rng(0)
    labels = rng.integers(0, 3, n_rows + n_queries)
    points = rng.normal(size=(len(labels), n_features))
    points += (rng.normal(size=(3, n_features)) * 2 / np.sqrt(n_features))[labels]
    return Data(points[:n_rows], labels[:n_rows]), points[n_rows:]


def axes_around(points: np.ndarray, side: int = 512) -> tuple[np.ndarray, np.ndarray]:
    margin = 0.05 * np.ptp(points, axis=0)
    xs, ys = np.linspace(points.min(axis=0) - margin, points.max(axis=0) + margin, side).T
    return xs, ys


def cells_of(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def ours(data: Data, k: int = 5, **settings: Any) -> KNNClassifier:
    return KNNClassifier(k, n_jobs=-1, **settings).fit(*data)


def scikit_learn(
    data: Data, use: Callable[[KNeighborsClassifier], Any], k: int = 5, **settings: Any
) -> dict[str, Run]:
    """Returns scikit-learn's runs with n_jobs None and -1, of which the better counts."""

    def run_with(n_jobs: int | None) -> Run:
        return lambda: use(KNeighborsClassifier(k, n_jobs=n_jobs, **settings).fit(*data))

    return {f"scikit-learn {n_jobs}": run_with(n_jobs) for n_jobs in (None, -1)}


def scipy_search(rows: np.ndarray, queries: np.ndarray, k: int) -> np.ndarray:
    return cKDTree(rows, balanced_tree=False, compact_nodes=False).query(queries, k, workers=-1)[1]


def pykdtree_search(rows: np.ndarray, queries: np.ndarray, k: int) -> np.ndarray:
    return KDTree(rows).query(queries, k, sqr_dists=True)[1]


def faiss_search(rows: np.ndarray, queries: np.ndarray, k: int) -> np.ndarray:
    index = faiss.IndexFlatL2(rows.shape[1])
    index.add(rows.astype(np.float32))
    return index.search(queries.astype(np.float32), k)[1]


def search_and_vote(search: Callable[..., np.ndarray], data: Data, queries: np.ndarray, k: int) -> Run:
    """Joins a peer's search to the quickest numpy vote we know: bytes, with queries on the last axis."""

    def run() -> np.ndarray:
        labels = data.labels.astype(np.uint8).take(search(data.rows, queries, k))
        if k == 1:
            return labels
        labels = np.ascontiguousarray(labels.T)
        classes = range(data.labels.max() + 1)
        return _most_voted([(labels == label).sum(axis=0, dtype=np.uint8) for label in classes])

    return run


def search_and_running_tally(data: Data, queries: np.ndarray, k_max: int) -> np.ndarray:
    ranked = np.ascontiguousarray(
        data.labels.astype(np.uint8).take(scipy_search(data.rows, queries, k_max)).T
    )
    counts = [np.zeros(len(queries), np.uint8) for _ in range(data.labels.max() + 1)]
    winners = np.empty_like(ranked)
    for winner, labels in zip(winners, ranked, strict=True):
        for label, count in enumerate(counts):
            count += labels == label
        winner[:] = _most_voted(counts)
    return winners


def _most_voted(counts: list[np.ndarray]) -> np.ndarray:
    winner, most = np.zeros_like(counts[0]), counts[0]
    for label, count in enumerate(counts[1:], start=1):
        winner = np.maximum(winner, (count > most) * np.uint8(label))
        most = np.maximum(most, count)
    return winner


def bare_product(rows: np.ndarray, queries: np.ndarray) -> Run:
    """Runs only the float32 product of all pairs, already converted: the floor for brute force."""
    columns, factors = rows.astype(np.float32).T, queries.astype(np.float32)
    step = min(len(factors), max(1, 2**23 // len(rows)))
    out = np.empty((step, len(rows)), np.float32)

    def run() -> None:
        for start in range(0, len(factors), step):
            block = factors[start : start + step]
            np.matmul(block, columns, out=out[: len(block)])

    return run
