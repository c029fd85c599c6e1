"""The numbers that a lesson can ask for or quote. Each is written as the screen writes it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knn_explorer.experiment.regression_report import decimals_for
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.scores import as_shown, printed_score, score_of, scoring_of
from knn_explorer.experiment.tree_search import search_tree
from knn_explorer.experiment.working import MOST_TERMS, distance_working, number
from knn_explorer.state.link import read_link
from knn_explorer.state.settings import Settings
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import InputError, Message


class Quantity(NamedTuple):
    text: str | Message
    value: float = np.nan
    slack: float = 0  # how far off an answer may be, for having been rounded
    working: str = ""


@dataclass(frozen=True)
class Measure:
    take: Callable[[Results], Quantity]
    for_regression: bool | None = None  # None for either task
    is_number: bool = True
    needs_test: bool = False


def measure_settings(workspace: Workspace, link: str, name: str) -> tuple[Settings, list[Message]]:
    """A measure such as `test_score?k=1` is taken on the screen with those changes."""
    return read_link(workspace, f"{link}&{name.partition('?')[2]}")[1:]


def _count(value: int) -> Quantity:
    return Quantity(f"{value:,}", int(value))


def _score(results: Results, score: float) -> Quantity:
    if np.isnan(score):
        raise InputError("tab.needs_test")
    shown = as_shown(score, results.settings)
    value, slack = (shown, 0.01 * abs(shown)) if results.base.is_regression else (100 * shown, 0.51)
    return Quantity(printed_score(score, results.settings, results.base), value, slack)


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


def _nearest_distance(results: Results) -> Quantity:
    pin, experiment = results.pinned, results.experiment
    vote = pin.explain(1)
    distance, row = vote.distances[0], experiment.scaled[experiment.train[vote.neighbours[0]]]
    working = distance_working(experiment.model.metric_, pin.query, row, distance)
    return Quantity(number(distance), distance, 0.05 if distance >= 1 else 0.02 * distance, working)


def _prediction(results: Results) -> Quantity:
    experiment, average = results.experiment, results.pinned.explain(results.k)
    value, decimals = average.prediction, decimals_for(experiment.labels)
    text, working = f"{value:.{decimals}f}".replace("-", "−"), ""
    if 1 < results.k <= MOST_TERMS and not results.settings.model.weighting:
        terms = " + ".join(map(number, experiment.labels[experiment.train[average.neighbours]]))
        working = f"({terms}) / {results.k} = {text}".replace("+ −", "− ")
    return Quantity(text, value, 5.1 * 10.0**-decimals, working)


def _votes(results: Results) -> Quantity:
    vote = results.pinned.explain(results.k)
    return _count(np.sum(vote.labels == vote.winner))


def _winner(results: Results) -> Quantity:
    return Quantity(results.experiment.data.class_names[results.pinned.explain(results.k).winner])


MEASURES = {
    "winner": Measure(_winner, for_regression=False, is_number=False),
    "votes": Measure(_votes, for_regression=False),
    "prediction": Measure(_prediction, for_regression=True),
    "nearest_distance": Measure(_nearest_distance),
    "training_rows": Measure(lambda results: _count(len(results.experiment.train))),
    "test_rows": Measure(lambda results: _count(len(results.experiment.test))),
    "test_right": Measure(
        lambda results: _count(results.scored_model().right.sum()), for_regression=False, needs_test=True
    ),
    "test_score": Measure(_test_score, needs_test=True),
    "training_score": Measure(lambda results: _score(results, results.scores().train[results.k - 1])),
    "best_k": Measure(_best_k),
    "tree_measured": Measure(lambda results: _count(search_tree(results.pinned, results.k).measured[-1])),
}
