"""The numbers that a lesson can ask for or quote. Each is written as the screen writes it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knn_explorer.data.dataset import Dataset
from knn_explorer.experiment.regression_report import decimals_for
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.scores import as_shown, printed_score, score_of, scoring_of
from knn_explorer.experiment.tree_search import search_tree
from knn_explorer.experiment.working import (
    MOST_TERMS,
    average_text,
    average_working,
    distance_working,
    number,
)
from knn_explorer.state.datasets import options_for
from knn_explorer.state.panels import MOST_ROWS_IN_TREE
from knn_explorer.state.settings import Settings
from knn_explorer.wording import InputError, Message

Unit = Callable[[Settings, Dataset], Message]


class Quantity(NamedTuple):
    text: str | Message
    value: float = np.nan
    slack: float = 0  # how far off an answer may be, for having been rounded
    working: str = ""
    is_percentage: bool = False


@dataclass(frozen=True)
class Measure:
    take: Callable[[Results], Quantity]
    unit: Unit | None  # tells a student what to type; None where the measure is no number
    for_regression: bool | None = None  # None for either task
    needs_test: bool = False
    is_about_pin: bool = False
    lacks: Callable[[Settings, Dataset], Message | None] = lambda *_: None  # what else a screen must have


def measure_named(name: str) -> Measure:
    """Looks up a measure by its name, which may go on with changes, as `test_score?k=1` does."""
    return MEASURES[name.partition("?")[0]]


def _fixed_unit(name: str) -> Unit:
    return lambda *_: Message(f"lesson.prompt.{name}")


def _label_unit(_: Settings, base: Dataset) -> Message:
    return Message("lesson.prompt.label", label=base.label_name)


def _distance_unit(settings: Settings, _: Dataset) -> Message:
    is_scaled = settings.model.scaling != "none"
    return Message("lesson.prompt.scaled_distance" if is_scaled else "lesson.prompt.distance")


def _score_unit(settings: Settings, base: Dataset) -> Message:
    if not base.is_regression:
        return Message("lesson.prompt.per_cent")
    return Message("lesson.prompt.r2") if settings.view.score == "r2" else _label_unit(settings, base)


def _rounding(value: float) -> float:
    """Returns how far a sensible rounding moves a value: to two digits below 10, and to three from there."""
    if not value:
        return 1e-9
    first_digit = math.floor(math.log10(abs(value)))
    return 0.5 * 10.0 ** (first_digit - (1 if first_digit < 1 else 2))


def _count(value: int) -> Quantity:
    return Quantity(f"{value:,}", int(value))


def _score(results: Results, score: float) -> Quantity:
    if np.isnan(score):
        raise InputError("tab.needs_test")
    value, text = as_shown(score, results.settings), printed_score(score, results.settings, results.base)
    if results.base.is_regression:
        return Quantity(text, value, max(0.01 * abs(value), _rounding(value)))
    return Quantity(text, 100 * value, 0.51, is_percentage=True)


def _test_score(results: Results) -> Quantity:
    experiment = results.experiment
    if not len(experiment.test):
        raise InputError("tab.needs_test")
    truth = experiment.labels[experiment.test]
    return _score(results, score_of(results.scored_model().predicted, truth, scoring_of(results.settings)))


def _best_k(results: Results) -> Quantity:
    if not (validation := results.scores().validation):
        raise InputError("tab.needs_training")
    return _count(validation.best_k)


def _lacks_folds(settings: Settings, base: Dataset) -> Message | None:
    classes = 1 if base.is_regression else len(base.class_names)
    return None if settings.data.points or len(base.labels) > classes else Message("course.needs_folds")


def _lacks_tree(settings: Settings, base: Dataset) -> Message | None:
    has_tree = "tree" in options_for("show", settings, base)
    return None if has_tree else Message("course.needs_tree", rows=MOST_ROWS_IN_TREE)


def _nearest_distance(results: Results) -> Quantity:
    pin, experiment = results.pinned, results.experiment
    vote = pin.explain(1)
    distance, row = vote.distances[0], experiment.scaled[experiment.train[vote.neighbours[0]]]
    working = distance_working(experiment.model.metric_, pin.query, row, distance)
    slack = max(_rounding(distance), 0.02 * distance if distance < 1 else 0)
    return Quantity(number(distance), distance, slack, working)


def _prediction(results: Results) -> Quantity:
    experiment, average = results.experiment, results.pinned.explain(results.k)
    value, decimals = average.prediction, decimals_for(experiment.labels)
    is_short = 1 < results.k <= MOST_TERMS and not results.settings.model.weighting
    targets = experiment.labels[experiment.train[average.neighbours]]
    working = average_working(targets, None, value, decimals) if is_short else ""
    return Quantity(
        average_text(value, decimals), value, max(5.1 * 10.0**-decimals, _rounding(value)), working
    )


def _votes(results: Results) -> Quantity:
    vote = results.pinned.explain(results.k)
    return _count(np.sum(vote.labels == vote.winner))


def _winner(results: Results) -> Quantity:
    return Quantity(results.experiment.data.class_names[results.pinned.explain(results.k).winner])


_ROWS = _fixed_unit("row_count")
MEASURES = {
    "winner": Measure(_winner, None, for_regression=False, is_about_pin=True),
    "votes": Measure(_votes, _fixed_unit("votes"), for_regression=False, is_about_pin=True),
    "prediction": Measure(_prediction, _label_unit, for_regression=True, is_about_pin=True),
    "nearest_distance": Measure(_nearest_distance, _distance_unit, is_about_pin=True),
    "training_rows": Measure(lambda results: _count(len(results.experiment.train)), _ROWS),
    "test_rows": Measure(lambda results: _count(len(results.experiment.test)), _ROWS),
    "test_right": Measure(
        lambda results: _count(results.scored_model().right.sum()),
        _ROWS,
        for_regression=False,
        needs_test=True,
    ),
    "test_score": Measure(_test_score, _score_unit, needs_test=True),
    "training_score": Measure(
        lambda results: _score(results, results.scores().train[results.k - 1]), _score_unit
    ),
    "best_k": Measure(_best_k, _fixed_unit("k"), lacks=_lacks_folds),
    "tree_measured": Measure(
        lambda results: _count(search_tree(results.pinned, results.k).measured[-1]),
        _ROWS,
        is_about_pin=True,
        lacks=_lacks_tree,
    ),
}
