"""The evaluation of one regressor on the test rows."""

import math
from dataclasses import dataclass

import numpy as np

from knn_explorer.experiment.fitted import MOST_ROWS_BY_HAND, Experiment
from knn_explorer.experiment.scores import readable, score_of
from knn_explorer.state.settings import REGRESSION_SCORES
from knn_explorer.wording import Message, Words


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

    @property
    def nbytes(self) -> int:
        return self.experiment.nbytes


def decimals_for(targets: np.ndarray) -> int:
    """Returns enough decimals to tell a hundred steps across their range; two at least for few rows."""
    span = np.ptp(targets) if len(targets) else 0
    return min(20, max(2 * (len(targets) <= MOST_ROWS_BY_HAND), 2 - math.floor(math.log10(span or 1))))
