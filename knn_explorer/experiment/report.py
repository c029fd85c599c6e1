"""The evaluation of one model on the test rows, checked against scikit-learn."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from knn_explorer.experiment.fitted import Experiment, model_options, scikit_learn_can
from knn_explorer.experiment.regression_report import RegressionReport
from knn_explorer.experiment.scores import (
    as_shown,
    printed_score,
    rows_counted,
    score_name,
    score_of,
    scoring_of,
)
from knn_explorer.experiment.split import sample_of
from knn_explorer.state.settings import Settings
from knn_explorer.wording import Message, Words

MOST_CHECKED = 2000
MOST_EXPLAINED = 200
# Distances this close, relative to their size, may be ranked either way by another program's rounding.
EQUALLY_NEAR = 1e-9
TextTable = tuple[list[str], list[list[str]]]


@dataclass(frozen=True, eq=False)
class Report:
    experiment: Experiment
    k: int
    truth: np.ndarray
    predicted: np.ndarray
    confusion: np.ndarray  # rows are the true class, columns the predicted one

    @property
    def correct(self) -> int:
        return int(self.confusion.trace())

    @property
    def accuracy(self) -> float:
        return self.correct / len(self.truth)

    def per_class(self) -> dict[str, np.ndarray]:
        """Returns each class's precision, recall, F1 and test rows, with NaN where a figure is 0 / 0."""
        hits, support, claimed = self.confusion.diagonal(), self.confusion.sum(1), self.confusion.sum(0)
        with np.errstate(invalid="ignore"):
            figures = {
                "precision": hits / claimed,
                "recall": hits / support,
                "f1": 2 * hits / (support + claimed),
            }
        return figures | {"support": support}

    def class_table(self, words: Words) -> TextTable:
        figures = self.per_class()
        header = [words("report.class"), *(words(f"report.{name}") for name in figures)]
        return header, [
            [
                words.name(name),
                *("–" if np.isnan(value) else f"{value:.2f}" for value in shares),
                str(support),
            ]
            for name, *shares, support in zip(
                self.experiment.data.class_names, *figures.values(), strict=True
            )
        ]

    def confusion_table(self, words: Words) -> TextTable:
        names = [words.name(name) for name in self.experiment.data.class_names]
        rows = [[name, *map(str, counts)] for name, counts in zip(names, self.confusion, strict=True)]
        return [words("report.true"), *names], rows

    def label_table(self, words: Words, most: int, mistakes_first: bool = False) -> TextTable:
        """Lists the true and the predicted class of at most `most` test rows."""
        data = self.experiment.data
        names, wrong = [words.name(name) for name in data.class_names], words("report.wrong")
        order = np.argsort((self.truth == self.predicted) & mistakes_first, kind="stable")[:most]
        rows = zip(
            data.row_numbers[self.experiment.test[order]],
            self.truth[order],
            self.predicted[order],
            strict=True,
        )
        header = [words(f"report.{column}") for column in ("row", "true", "predicted", "mistake")]
        return header, [
            [str(row), names[true], names[ours], wrong * int(true != ours)] for row, true, ours in rows
        ]

    def score_line(self) -> Message:
        return Message("report.score", correct=self.correct, total=len(self.truth), accuracy=self.accuracy)

    @property
    def nbytes(self) -> int:
        return self.experiment.nbytes


AnyReport = Report | RegressionReport


def introduction(experiment: Experiment) -> list[Message]:
    data = experiment.data
    names_label = isinstance(data.label_name, str) or data.is_regression
    return [
        Message("report.features", names=data.feature_names),
        *([Message("report.label", name=data.label_name)] if names_label else []),
        *([] if data.is_regression else [Message("report.classes", names=data.class_names)]),
        Message("report.rows", train=len(experiment.train), test=len(experiment.test)),
    ]


def evaluate(experiment: Experiment, k: int) -> AnyReport:
    truth, predicted = experiment.labels[experiment.test], experiment.predict(experiment.test, k)
    if experiment.is_regression:
        return RegressionReport(experiment, experiment.usable_k(k), truth, predicted)
    classes = len(experiment.data.class_names)
    confusion = np.bincount(truth * classes + predicted, minlength=classes**2).reshape(classes, classes)
    return Report(experiment, experiment.usable_k(k), truth, predicted, confusion)


def scikit_learn_predictions(experiment: Experiment, k: int, rows: np.ndarray) -> np.ndarray:
    labels = experiment.labels[experiment.train]
    kind = KNeighborsRegressor if experiment.is_regression else KNeighborsClassifier
    # A regressor's options are those that scikit-learn's classifier has too.
    theirs = kind(k, **model_options(experiment.settings, is_regression=True))
    theirs.fit(experiment.scaled[experiment.train], labels)
    parts = (experiment.scaled[part] for part in experiment.in_steps(rows))
    if experiment.is_regression:
        return np.concatenate([theirs.predict(part) for part in parts])
    shares = np.vstack([theirs.predict_proba(part) for part in parts])
    # It has no class balance, so that is applied to its vote shares.
    if experiment.settings.model.balance:
        shares = shares / np.bincount(labels)[theirs.classes_]
    return theirs.classes_[shares.argmax(axis=1)]


def differing_rows(report: AnyReport) -> tuple[np.ndarray, int]:
    """Returns the test rows that scikit-learn predicts differently, and how many were checked."""
    checked = sample_of(np.arange(len(report.truth)), MOST_CHECKED)
    experiment, rows = report.experiment, report.experiment.test[checked]
    theirs = scikit_learn_predictions(experiment, report.k, rows)
    return rows[_differ(experiment, theirs, report.predicted[checked])], len(rows)


def _differ(experiment: Experiment, theirs: np.ndarray, ours: np.ndarray) -> np.ndarray:
    """Compares predictions. Averages of the same neighbours may differ in their last digits."""
    return ~np.isclose(theirs, ours, rtol=1e-12, atol=1e-6 * np.ptp(experiment.labels[experiment.train]))


def agreement(report: AnyReport) -> list[Message]:
    """States on how many test rows scikit-learn agrees, and why it differs on the rest."""
    differing, checked = differing_rows(report)
    key = "agreement.all" if checked == len(report.truth) else "agreement.sample"
    lines = [Message(key, same=checked - len(differing), total=checked)]
    reasons = Counter(_why_different(report.experiment, report.k, row) for row in differing[:MOST_EXPLAINED])
    if len(differing) > MOST_EXPLAINED:
        lines.append(Message("agreement.first", count=MOST_EXPLAINED))
    return lines + [Message(f"agreement.{reason}", count=count) for reason, count in reasons.most_common()]


def scikit_learn_score(report: AnyReport, chosen: Settings | None = None) -> list[Message]:
    """States both test scores, where equally near points make them differ.

    The score is accuracy or RMSE, unless another is `chosen`.
    """
    experiment, k = report.experiment, report.k
    settings = chosen or Settings().changed(score="rmse" if experiment.is_regression else "accuracy")
    if not scikit_learn_can(experiment) or k == len(experiment.train):
        return []
    distances, _ = experiment.model.kneighbors(experiment.scaled[experiment.test], k + 1)
    is_contested = distances[:, k] - distances[:, k - 1] <= EQUALLY_NEAR * distances[:, k]
    if not is_contested.any():
        return []
    predicted = scikit_learn_predictions(experiment, k, experiment.test)
    if not _differ(experiment, predicted, report.predicted)[is_contested].any():
        return []
    total = rows_counted(settings, report.truth)

    def printed(predictions: np.ndarray) -> str:
        score = score_of(predictions, report.truth, scoring_of(settings))
        if total:
            return f"{round(as_shown(score, settings) * total):,} / {total:,}"
        return printed_score(score, settings, experiment.data)

    ours, theirs = printed(report.predicted), printed(predicted)
    if ours == theirs:
        return []
    key = "agreement.named_score" if experiment.is_regression else "agreement.score"
    return [Message(key, name=score_name(settings, experiment), ours=ours, theirs=theirs)]


def _why_different(experiment: Experiment, k: int, row: int) -> str:
    explanation = experiment.model.explain(experiment.scaled[row], k)
    if explanation.equally_near_left_out:
        return "equally_near"
    return "tied_vote" if not experiment.is_regression and len(explanation.tied_classes) else "rounding"
