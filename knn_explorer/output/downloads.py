"""The tables that a visitor can download."""

from typing import Any

import numpy as np

from knn_explorer.data.dataset import Dataset
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.scores import Scores, as_shown
from knn_explorer.state.datasets import SAVED_WITH_POINTS
from knn_explorer.state.settings import KINDS, Settings
from knn_explorer.tables import Queries, write_csv, write_saved_drawing
from knn_explorer.wording import Words


def points_csv(experiment: Experiment, settings: Settings, words: Words) -> bytes:
    """Writes the rows in use so that they upload back to the same points. A drawing keeps its state too."""
    data = experiment.data
    classes = [words.name(name) for name in data.class_names]
    header = [words.name(name) for name in (*data.feature_names, data.label_name)]
    if not (settings.data.points or data.saved) or not len(data.labels):
        rows = zip(data.features.tolist(), _named(data, data.labels, words), strict=True)
        return write_csv(header, [[*row, label] for row, label in rows])
    state = {name: settings[name] for name in SAVED_WITH_POINTS}
    if isinstance(settings.view.pin, int):
        state["pin"] = experiment.index_of(settings.view.pin) + 1
    texts = {name: KINDS[name].write(value) for name, value in state.items() if value is not None}
    return write_saved_drawing(header, data, classes, experiment.train, texts)


def curve_csv(scores: Scores, settings: Settings, words: Words) -> bytes:
    columns = {"curve.train": as_shown(scores.train, settings), "curve.test": as_shown(scores.test, settings)}
    if scores.validation:
        columns |= {
            "curve.validation": as_shown(scores.validation.mean, settings),
            "curve.error": scores.validation.error,
        }
    rows = [
        [
            k + 1,
            *(float(by_k[k]) if k < len(by_k) and np.isfinite(by_k[k]) else "" for by_k in columns.values()),
        ]
        for k in range(len(scores.test))
    ]
    return write_csv(["k", *map(words, columns)], rows)


def held_out_predictions_csv(experiment: Experiment, k: int, words: Words) -> bytes:
    data, test = experiment.data, experiment.test
    header, votes = _votes(experiment, k, experiment.scaled[test], words)
    known = zip(data.row_numbers[test].tolist(), _named(data, data.labels[test], words), votes, strict=True)
    rows = [[row, label, *vote] for row, label, vote in known]
    return write_csv([words("report.row").lower(), words("report.true").lower(), *header], rows)


def new_predictions(
    experiment: Experiment, k: int, queries: Queries, words: Words, most: int | None = None
) -> tuple[list[str], list[list[Any]]]:
    """Returns every row as it came, with its vote added. A row with a gap stays, without one."""
    usable = queries.usable[:most]
    header, votes = _votes(experiment, k, experiment.scale(queries.features[: usable.sum()]), words)
    in_order, blank = iter(votes), [""] * len(header)
    rows = [
        [*row, *(next(in_order) if has_vote else blank)]
        for row, has_vote in zip(queries.rows(most), usable, strict=True)
    ]
    return [*queries.header, *header], rows


def new_predictions_csv(experiment: Experiment, k: int, queries: Queries, words: Words) -> bytes:
    return write_csv(*new_predictions(experiment, k, queries, words))


def _named(data: Dataset, labels: np.ndarray, words: Words) -> list[Any]:
    return (
        labels.tolist() if data.is_regression else [words.name(data.class_names[label]) for label in labels]
    )


def _votes(
    experiment: Experiment, k: int, scaled: np.ndarray, words: Words
) -> tuple[list[str], list[list[object]]]:
    classes = [words.name(name) for name in experiment.data.class_names]
    header = [words("predict.predicted"), *(words("predict.share", name=name) for name in classes)]
    if not len(scaled):
        return header, []
    if experiment.is_regression:
        return header, experiment.model_at(k).predict(scaled)[:, None].tolist()
    votes = experiment.model_at(k).vote(scaled, shares=True)
    assert votes.shares is not None
    outcomes = zip(
        experiment.classes(votes.winner), experiment.shares(votes.shares).round(6).tolist(), strict=True
    )
    return header, [[classes[winner], *shares] for winner, shares in outcomes]
