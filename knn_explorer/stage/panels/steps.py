"""The pin's prediction worked out by hand, for every k."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from knn_explorer.experiment import working
from knn_explorer.experiment.regression_report import decimals_for
from knn_explorer.experiment.results import Results
from knn_explorer.wording import Words

# Up to this many training rows, all are listed. Of more, only the nearest.
MOST_LISTED_WHOLE = 40
MOST_VALUES = 6


def depends_on(results: Results) -> Hashable:
    return results.projection_key, results.pin_key


def build(results: Results, words: Words) -> dict[str, Any]:
    experiment, pin, model = results.experiment, results.pinned, results.settings.model
    vote = pin.explain(experiment.k_max)
    rows, metric = experiment.train[vote.neighbours], experiment.model.metric_
    features = experiment.data.features
    measured = zip(experiment.scaled[rows], vote.distances, strict=True)
    weights = working.weights_of(vote.distances, model.weighting)
    return {
        "say": words.section("working"),
        "isWhole": len(experiment.train) <= MOST_LISTED_WHOLE,
        "trainingRows": len(experiment.train),
        "query": [*map(working.number, pin.features[:MOST_VALUES]), *["…"] * (len(pin.query) > MOST_VALUES)],
        "scaling": words(f"working.{model.scaling}") if experiment.scaler else None,
        "scaled": [working.scaling_working(experiment, row) for row in (pin.features, *features[rows])]
        if experiment.scaler
        else None,
        "formulas": [
            working.distance_working(metric, pin.query, row, distance) for row, distance in measured
        ],
        "distances": [working.number(distance) for distance in vote.distances],
        "weights": working.weight_working(vote.distances, model.weighting) if model.weighting else None,
        "totals": _averages(results, vote, weights)
        if experiment.is_regression
        else _totals(results, vote.labels, weights),
    }


def _averages(results: Results, vote: Any, weights: np.ndarray) -> list[str]:
    """Writes out the average for each k."""
    averages = results.experiment.model.average_each_k(vote.distances[None], vote.neighbours[None])[:, 0]
    decimals = decimals_for(results.experiment.labels)
    is_weighted = bool(results.settings.model.weighting)
    return [
        working.average_working(vote.targets[:k], weights[:k] if is_weighted else None, average, decimals)
        for k, average in enumerate(averages, 1)
    ]


def _totals(results: Results, labels: np.ndarray, weights: np.ndarray) -> list[str]:
    """Writes out, for each neighbour, the total of its class as far as that neighbour."""
    model, so_far = results.experiment.model, dict[int, list[float]]()
    factors = (
        {} if model.class_factors_ is None else dict(zip(model.classes_, model.class_factors_, strict=True))
    )
    totals = []
    for label, weight in zip(labels, weights, strict=True):
        so_far.setdefault(label, []).append(weight)
        totals.append(working.total_working(so_far[label], factors.get(label)))
    return totals
