"""How well an experiment does at every k: on training rows, test rows and by cross-validation."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from knn_core import accuracy_by_k, error_by_k, recall_of, score_each_k
from knn_explorer.data.dataset import Dataset
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.split import Fold, folds_of, sample_of
from knn_explorer.runtime import portion, steps
from knn_explorer.state.settings import Settings
from knn_explorer.wording import Message

MOST_VALIDATED_PER_FOLD = 2000
ERRORS = ("rmse", "mae")


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """The scores on the held-back folds. Every array is indexed by k - 1."""

    mean: np.ndarray
    error: np.ndarray  # the standard error over folds
    folds: int
    sampled: bool
    is_error: bool  # then lower is better
    by_fold: np.ndarray

    @property
    def best_k(self) -> int:
        """Returns the largest k of those that score best: the smoothest model."""
        merit = -self.mean if self.is_error else self.mean
        return int(np.flatnonzero(merit >= merit.max() - 1e-12 * abs(merit.max()))[-1]) + 1


@dataclass(frozen=True, eq=False)
class Scores:
    shown_predictions: np.ndarray  # (k_max, shown rows)
    test: np.ndarray
    train: np.ndarray  # over the training rows that are shown
    validation: CrossValidation | None

    @property
    def nbytes(self) -> int:
        return self.shown_predictions.nbytes + 10_000


def scoring_of(settings: Settings) -> Any:
    """Returns the library's scoring for the chosen score. Error is accuracy, which `as_shown` turns round."""
    return {"recall": recall_of(settings.view.recall), "error": "accuracy"}.get(
        settings.view.score, settings.view.score
    )


def as_shown(scores: Any, settings: Settings) -> Any:
    return 1 - scores if settings.view.score == "error" else scores


def score_name(settings: Settings, experiment: Experiment) -> Message:
    return Message(
        f"score.{settings.view.score}", name=(*experiment.data.class_names, "")[settings.view.recall]
    )


def score_of(predicted: np.ndarray, truth: np.ndarray, scoring: Any) -> float:
    return float(score_each_k(predicted[None], truth, scoring)[0])


def rows_counted(settings: Settings, truth: np.ndarray) -> int:
    """Counts the rows that the score is a share of, or gives 0 for a score that is no single share."""
    counts = {
        "accuracy": len(truth),
        "error": len(truth),
        "recall": int(np.sum(truth == settings.view.recall)),
    }
    return counts.get(settings.view.score, 0)


def score(experiment: Experiment, scoring: Any = "accuracy") -> Scores:
    rows = np.union1d(experiment.shown, experiment.test)
    with portion(0.6):
        parts = [experiment.predict_each_k(experiment.scaled[part]) for part in experiment.in_steps(rows)]
    with portion(0.4):
        validation = cross_validate(experiment, scoring)
    predicted, truth = np.hstack(parts), experiment.labels[rows]
    is_test = np.isin(rows, experiment.test)

    def over(chosen: np.ndarray) -> np.ndarray:
        if not chosen.any():
            return np.full(experiment.k_max, np.nan)
        return score_each_k(predicted[:, chosen], truth[chosen], scoring)

    return Scores(
        shown_predictions=predicted[:, np.searchsorted(rows, experiment.shown)],
        test=over(is_test),
        train=over(~is_test),
        validation=validation,
    )


def validation_folds(experiment: Experiment) -> list[Fold]:
    """Returns the folds as indices into the training rows: cross-validation never sees a test row."""
    return folds_of(experiment.data, experiment.train, experiment.settings.split.seed)


def cross_validate(experiment: Experiment, scoring: Any = "accuracy") -> CrossValidation | None:
    """Scores every k on the folds, or returns None where the training rows are too few to hold any back."""
    whole_folds = validation_folds(experiment)
    if not whole_folds:
        return None
    folds = [(train, sample_of(held, MOST_VALIDATED_PER_FOLD)) for train, held in whole_folds]
    k_max = min(experiment.k_max, *(len(train) for train, _ in folds))
    model = experiment.with_scaler(experiment.unfitted_model())
    rows = experiment.data.features[experiment.train], experiment.labels[experiment.train]
    by_k = error_by_k if experiment.is_regression else accuracy_by_k
    # A fold at a time shows progress, but repeats the checks, which is much of a small job.
    batches = [folds] if experiment.is_small else [[fold] for fold in folds]
    each = [by_k(model, *rows, k_max, cv=cv, scoring=scoring, train_scores=False) for cv in steps(batches)]
    by_fold = np.hstack([held_back for _, held_back in each])
    by_fold = by_fold[:, np.isfinite(by_fold).all(axis=0)]
    count = by_fold.shape[1]
    if count < 2:
        return None
    sampled = any(len(held) > MOST_VALIDATED_PER_FOLD for _, held in whole_folds)
    return CrossValidation(
        by_fold.mean(axis=1),
        by_fold.std(axis=1, ddof=1) / np.sqrt(count),
        count,
        sampled,
        scoring in ERRORS,
        by_fold,
    )


def printed_score(score: float, settings: Settings, data: Dataset) -> str:
    return readable(score) if data.is_regression or np.isnan(score) else f"{as_shown(score, settings):.1%}"


def readable(value: float) -> str:
    """Writes about four digits, with no exponent for everyday sizes."""
    if np.isnan(value):
        return "–"
    return (
        f"{value:,.0f}"
        if 1000 <= abs(value) < 1e12
        else f"{value:#.4g}"
        if abs(value) >= 1
        else f"{value:#.3g}"
    )
