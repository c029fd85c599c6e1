"""scikit-learn's other models, and what they need to cope with huge or tiny numbers."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from knn_explorer.experiment.fitted import Experiment

# Unscaled data can keep an SVM from ever settling.
SVM_STEPS = 200_000
DEPTHS = {"max_depth": [2, 3, 5, 8, 12, 20]}
# Beyond this, or below its inverse, the solvers overflow or stall.
LARGEST = 1e25
# A tree reads float32, and does not split between values closer than this.
TREE_RESOLUTION = 1e-7

warnings.filterwarnings("ignore", category=ConvergenceWarning)


@dataclass(frozen=True)
class Rival:
    make: Callable[..., Any]
    choices: Callable[[np.ndarray], dict[str, list[Any]]]  # what tuning tries, given the scaled rows
    standardises: bool = False  # whatever the chosen scaling


def _svm_choices(scaled: np.ndarray) -> dict[str, list[Any]]:
    usual_gamma = 1 / (scaled.shape[1] * (scaled.var() or 1))
    return {"C": [1, 10, 100], "gamma": [float(f"{usual_gamma * factor:.2g}") for factor in (0.3, 1, 3)]}


RIVALS = {
    "svm": Rival(partial(SVC, max_iter=SVM_STEPS), _svm_choices),
    "logistic": Rival(partial(LogisticRegression, max_iter=300), lambda _: {"C": [0.01, 0.1, 1, 10, 100]}),
    "tree": Rival(partial(DecisionTreeClassifier, random_state=0), lambda _: DEPTHS),
}
REGRESSION_RIVALS = {
    "line": Rival(LinearRegression, lambda _: {}),
    "tree": Rival(partial(DecisionTreeRegressor, random_state=0), lambda _: DEPTHS),
}


class Ranks(TransformerMixin, BaseEstimator):
    """Replaces each value by its rank among the training values. A tree splits the rows the same way."""

    def fit(self, X: np.ndarray, y: object = None) -> Self:
        self.values_ = [np.unique(column) for column in X.T]
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        columns = zip(X.T, self.values_, strict=True)
        return np.column_stack([np.interp(new, known, np.arange(len(known))) for new, known in columns])


def rival_for(experiment: Experiment, name: str) -> Rival:
    """Returns the rival as scikit-learn has it, or behind a step that brings the numbers into its range."""
    rival = (REGRESSION_RIVALS if experiment.is_regression else RIVALS)[name]
    rows = experiment.scaled[experiment.train]
    if name != "tree":
        if name == "line" or 1 / LARGEST < abs(rows).max() < LARGEST:
            return rival
        return Rival(
            lambda **options: make_pipeline(StandardScaler(), rival.make(**options)),
            lambda scaled: rival.choices(StandardScaler().fit_transform(scaled)),
            standardises=True,
        )
    needs_ranks = abs(experiment.scaled).max() > LARGEST or any(map(_is_blurred, rows.T))
    has_tiny_targets = experiment.is_regression and np.ptp(experiment.labels) < 100 * TREE_RESOLUTION

    def make(**options: Any) -> Any:
        tree = rival.make(**options)
        tree = TransformedTargetRegressor(tree, transformer=StandardScaler()) if has_tiny_targets else tree
        return make_pipeline(Ranks(), tree) if needs_ranks else tree

    return replace(rival, make=make)


def _is_blurred(column: np.ndarray) -> bool:
    """Tells whether a tree would take most of these values for their neighbours."""
    gaps = np.diff(np.unique(column).astype(np.float32))
    return bool(2 * np.count_nonzero(gaps <= TREE_RESOLUTION) > len(gaps))
