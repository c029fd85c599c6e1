"""The rules of docs/library.md, told slowly and apart from its search and vote, and awkward data."""

from dataclasses import dataclass

import numpy as np

from knn_core import KNNClassifier
from knn_core.distances import choose_metric

METRIC_SETTINGS = {
    "euclidean": {"metric": "euclidean"},
    "manhattan": {"metric": "manhattan"},
    "chebyshev": {"metric": "chebyshev"},
    "p=1.5": {"p": 1.5},
    "p=3": {"p": 3},
    "p=400": {"p": 400},
    "cosine": {"metric": "cosine"},
}
KINDS = (
    "smooth",
    "ties",
    "tenths",
    "duplicates",
    "huge offset",
    "mixed scales",
    "far clusters",
    "tiny",
    "vast",
)


def awkward_rows(kind: str, n_rows: int, n_features: int, rng: np.random.Generator) -> np.ndarray:
    smooth = rng.normal(size=(n_rows, n_features))
    return {
        "smooth": lambda: smooth,
        "ties": lambda: np.round(1.5 * smooth),
        "tenths": lambda: np.round(smooth + 5, 1),
        "duplicates": lambda: smooth[rng.integers(0, min(7, n_rows), n_rows)],
        "huge offset": lambda: 1.7e9 + np.round(4 * smooth),
        "mixed scales": lambda: smooth * np.geomspace(1e6, 1e-6, n_features),
        "far clusters": lambda: smooth + 1e7 * rng.integers(0, 2, (n_rows, 1)),
        "tiny": lambda: smooth * 1e-80,
        "vast": lambda: smooth * 1e80,
    }[kind]()


def patchy_labels(rows: np.ndarray, n_classes: int, rng: np.random.Generator) -> np.ndarray:
    """Bands along the first feature, with some rows relabelled at random."""
    bands = np.argsort(np.argsort(rows[:, 0])) * n_classes // len(rows)
    return np.where(rng.random(len(rows)) < 0.15, rng.integers(0, n_classes, len(rows)), bands)


def neighbours(
    model: KNNClassifier, rows: np.ndarray, queries: np.ndarray, k: int
) -> tuple[np.ndarray, np.ndarray]:
    _, metric = choose_metric(model.metric, model.p, model.metric_params)
    prepared = metric.prepare(rows)
    table = np.array([metric.between(query, prepared) for query in metric.prepare(queries)])
    indices = np.argsort(table, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(table, indices, axis=1), indices


@dataclass
class Outcome:
    winner: int
    tied: bool
    shares: list[float]


def vote(
    labels: list[int], distances: list[float], power: float, factors: list[float], tie_break: str
) -> Outcome:
    totals = [0.0] * len(factors)
    for label, distance in zip(labels, distances, strict=True):
        totals[label] += (distances[0] / distance if distance else 1.0) ** power
    totals = [total * factor for total, factor in zip(totals, factors, strict=True)]
    leaders = [label for label, total in enumerate(totals) if total >= max(totals) * (1 - 1e-9)]
    winner = leaders[0] if tie_break == "first_class" else next(label for label in labels if label in leaders)
    return Outcome(winner, len(leaders) > 1, [total / sum(totals) for total in totals])
