"""Rough times, from the settings alone. They size the steps of long work."""

from knn_explorer.data.dataset import Dataset
from knn_explorer.state.datasets import features_used
from knn_explorer.state.settings import Settings

SMALL_ROWS = 700


def row_count(settings: Settings, base: Dataset) -> int:
    return len(base.labels) + len(settings.data.points)


def seconds_per_query(settings: Settings, base: Dataset) -> float:
    metric = settings.model.distance
    # Powers are slow, and squares are quick because they are a matrix product.
    per_difference = 1e-8 if metric.takes_p else 1e-10 if metric.power == 2 else 1e-9
    return row_count(settings, base) * features_used(settings, base) * per_difference


def queries_in(seconds: float, settings: Settings, base: Dataset) -> int:
    return max(1, int(seconds / (seconds_per_query(settings, base) + 1e-7)))


def is_small(settings: Settings, base: Dataset) -> bool:
    """Tells whether every row can be scored in a frame or two.

    A second thread then costs more than it saves.
    """
    return row_count(settings, base) <= SMALL_ROWS and queries_in(0.02, settings, base) >= SMALL_ROWS
