"""The evaluation of one regressor on the test rows, checked against scikit-learn."""

import math
from dataclasses import dataclass

import numpy as np
from sklearn.neighbors import KNeighborsRegressor

from knn_explorer.experiment.fitted import MOST_ROWS_BY_HAND, Experiment, model_options
from knn_explorer.experiment.scores import readable, score_of
from knn_explorer.experiment.split import sample_of
from knn_explorer.state.settings import REGRESSION_SCORES
from knn_explorer.wording import Message, Words

MOST_CHECKED = 2000


@dataclass(frozen=True, eq=False)
class RegressionReport:
    experiment: Experiment
    k: int
    truth: np.ndarray
    predicted: np.ndarray

    @property
    def scores(self) -> dict[str, float]:
        return {name: score_of(self.predicted, self.truth, name) for name in REGRESSION_SCORES}

    def score_line(self) -> Message:
        texts = {name: readable(value) for name, value in self.scores.items()}
        return Message("report.errors", total=len(self.truth), **texts)

    def label_table(
        self, words: Words, most: int, mistakes_first: bool = False
    ) -> tuple[list[str], list[list[str]]]:
        errors = self.predicted - self.truth
        order = np.argsort(-abs(errors) * mistakes_first, kind="stable")[:most]
        rows = self.experiment.data.row_numbers[self.experiment.test]
        header = [words(f"report.{column}") for column in ("row", "true", "predicted", "error")]
        return header, [
            [str(rows[index]), *(readable(each[index]) for each in (self.truth, self.predicted, errors))]
            for index in order
        ]

    def differing_rows(self) -> tuple[np.ndarray, int]:
        """The test rows that scikit-learn predicts differently, and how many were checked."""
        experiment, checked = self.experiment, sample_of(np.arange(len(self.truth)), MOST_CHECKED)
        targets, rows = experiment.labels[experiment.train], experiment.test[checked]
        theirs = KNeighborsRegressor(self.k, **model_options(experiment.settings, is_regression=True))
        theirs.fit(experiment.scaled[experiment.train], targets)
        predicted = np.concatenate(
            [theirs.predict(experiment.scaled[part]) for part in experiment.in_steps(rows)]
        )
        return rows[abs(predicted - self.predicted[checked]) > 1e-6 * (np.ptp(targets) or 1)], len(rows)

    @property
    def nbytes(self) -> int:
        return self.experiment.nbytes


def decimals_for(targets: np.ndarray) -> int:
    """Returns enough decimals to tell a hundred steps across their range; two at least for few rows."""
    span = np.ptp(targets) if len(targets) else 0
    return min(20, max(2 * (len(targets) <= MOST_ROWS_BY_HAND), 2 - math.floor(math.log10(span or 1))))
