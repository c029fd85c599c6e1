"""Scores for every k, from one search at the largest."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone, is_classifier
from sklearn.model_selection import check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, indexable

from knn_core import fast
from knn_core.blocks import BLOCK_SIZE, blocks
from knn_core.classifier import KNNClassifier
from knn_core.neighbours import Neighbours
from knn_core.pipelines import Model, split_pipeline
from knn_core.regressor import KNNRegressor
from knn_core.validation import check_choice, check_count, check_labels, check_targets

REGRESSION_SCORINGS = ("rmse", "mae", "r2")


@dataclass(frozen=True)
class RecallOf:
    label: Any


Scoring = str | RecallOf


def recall_of(label: Any) -> RecallOf:
    """Returns a `scoring`: the share of the rows with this label that get it, or NaN if there are none."""
    return RecallOf(label)


def score_each_k(predicted: ArrayLike, truth: ArrayLike, scoring: Scoring = "accuracy") -> np.ndarray:
    """Scores predictions, (k, n), against the true labels or targets, (n,): one score per k.

    Several targets lie on a last axis of both, and their scores are averaged, as in scikit-learn.
    """
    predicted, truth = np.asarray(predicted), np.asarray(truth)
    if (
        predicted.ndim not in ((2, 3) if scoring in REGRESSION_SCORINGS else (2,))
        or predicted.shape[1:] != truth.shape
    ):
        raise ValueError(f"Expected shapes (k, n) and (n,), got {predicted.shape} and {truth.shape}.")
    if scoring in REGRESSION_SCORINGS:
        return _score_numbers(predicted, truth.astype(float), scoring)
    return _score_hits(predicted == truth, truth, scoring)


def _score_numbers(predicted: np.ndarray, truth: np.ndarray, scoring: Scoring) -> np.ndarray:
    if truth.ndim == 2:
        columns = zip(np.moveaxis(predicted, 2, 0), truth.T, strict=True)
        return np.mean([_score_numbers(*column, scoring) for column in columns], axis=0)
    if len(truth) < (2 if scoring == "r2" else 1):
        return np.full(len(predicted), np.nan)
    loss = np.zeros(len(predicted))
    for block in blocks(len(truth), len(predicted)):
        errors = predicted[:, block] - truth[block]
        loss += (np.abs(errors) if scoring == "mae" else errors**2).sum(axis=1) / len(truth)
    if scoring != "r2":
        return loss if scoring == "mae" else np.sqrt(loss)
    if truth.min() < truth.max() and (variance := truth.var()):
        return 1 - loss / variance
    # A constant truth leaves nothing to explain: 1 for getting it, up to rounding, and otherwise 0.
    return (np.sqrt(loss) <= 1e-12 * abs(truth[0])).astype(float)


def _score_hits(hits: np.ndarray, truth: np.ndarray, scoring: Scoring) -> np.ndarray:
    """Returns the share that is right, averaged over the scoring's groups of rows."""
    if isinstance(scoring, RecallOf):
        groups = [hits[:, truth == scoring.label]]
    elif scoring == "balanced_accuracy":
        groups = [hits[:, truth == label] for label in np.unique(truth)]
    elif scoring == "accuracy":
        groups = [hits]
    else:
        raise ValueError(
            f"Expected scoring 'accuracy', 'balanced_accuracy', recall_of(), 'rmse', 'mae' or 'r2', "
            f"got {scoring!r}."
        )
    if not groups or not groups[0].shape[1]:
        return np.full(len(hits), np.nan)
    return np.mean([group.sum(axis=1) / group.shape[1] for group in groups], axis=0)


def accuracy_by_k(
    model: KNNClassifier | Pipeline,
    X: Any,
    y: Any,
    k_max: int,
    cv: Any = 5,
    *,
    scoring: Scoring = "accuracy",
    train_scores: bool = True,
) -> tuple[np.ndarray | None, np.ndarray]:
    """Returns training and test scores for k = 1 to k_max, each (k_max, n_folds), like `validation_curve`.

    `cv` is as in scikit-learn. With `train_scores=False` the first result is None and costs nothing.
    """
    transformers, classifier = split_pipeline(model, KNNClassifier)
    if scoring in REGRESSION_SCORINGS:
        raise ValueError(f"Expected a scoring for classes, got {scoring!r}, which is for error_by_k.")

    def hits(fitted: KNNClassifier, found: Neighbours, truth: np.ndarray) -> np.ndarray:
        return fitted.tally_each_k(*found).winner == _codes_of(truth, fitted)

    y, score = check_labels(y, _length(X)), partial(_score_hits, scoring=scoring)
    return _scores_by_k(transformers, classifier, X, y, k_max, cv, train_scores, hits, score)


def error_by_k(
    model: KNNRegressor | Pipeline,
    X: Any,
    y: Any,
    k_max: int,
    cv: Any = 5,
    *,
    scoring: str = "rmse",
    train_scores: bool = True,
) -> tuple[np.ndarray | None, np.ndarray]:
    """Does for a regressor what `accuracy_by_k` does. Errors are positive, unlike `neg_` scorings."""
    transformers, regressor = split_pipeline(model, KNNRegressor)
    check_choice("scoring", scoring, REGRESSION_SCORINGS)

    def means(fitted: KNNRegressor, found: Neighbours, truth: np.ndarray) -> np.ndarray:
        return fitted.average_each_k(*found)

    y, score = check_targets(y, _length(X)), partial(_score_numbers, scoring=scoring)
    return _scores_by_k(transformers, regressor, X, y, k_max, cv, train_scores, means, score)


def _scores_by_k(
    transformers: list[Any],
    model: Model,
    X: Any,
    y: np.ndarray,
    k_max: int,
    cv: Any,
    train_scores: bool,
    outcomes_of: Callable[[Model, Neighbours, np.ndarray], np.ndarray],
    score: Callable[[np.ndarray, np.ndarray], np.ndarray],
) -> tuple[np.ndarray | None, np.ndarray]:
    """Searches each fold once, turns the neighbours into outcomes, (k_max, rows), and scores those."""
    (X,) = indexable(X)
    every_row, votes = np.arange(len(y)), is_classifier(model)
    folds = [(every_row[a], every_row[b]) for a, b in check_cv(cv, y, classifier=votes).split(X, y)]
    if not folds or not all(len(test) for _, test in folds):
        raise ValueError(f"Expected folds with test rows, got sizes {[len(test) for _, test in folds]}.")
    if check_count("k_max", k_max) > (fewest := min(len(train) for train, _ in folds)):
        raise ValueError(f"Expected k_max of at most {fewest}, the smallest training fold, got {k_max}.")

    shared = None
    if train_scores and not transformers:
        shared = fast.share_search(lambda: copy(model).fit(X, y), X, folds, len(y), k_max)
    on_train, on_test = [], []
    for train, test in folds:
        scored = np.concatenate([train, test]) if train_scores else test
        rows, queries = _transform_fold(transformers, _take(X, train), y[train], _take(X, scored))
        fitted = copy(model).fit(rows, y[train])
        find = partial(fitted.find, exact=False)
        outcomes = np.empty((k_max, len(scored), *y.shape[1:]), dtype=bool if votes else float)
        for block in blocks(len(scored), k_max, 4 * BLOCK_SIZE):
            some = _take(queries, np.arange(block.start, block.stop))
            found = shared.within(train, scored[block], some, find) if shared else find(some, k_max)
            outcomes[:, block] = outcomes_of(fitted, found, y[scored[block]])
        on_test.append(score(outcomes[:, -len(test) :], y[test]))
        if train_scores:
            on_train.append(score(outcomes[:, : len(train)], y[train]))
    return np.column_stack(on_train) if train_scores else None, np.column_stack(on_test)


def _transform_fold(transformers: list[Any], rows: Any, y: np.ndarray, queries: Any) -> tuple[Any, Any]:
    """Transforms a fold, fitting on its training rows alone so that no test row leaks in."""
    for step in map(clone, transformers):
        one_call = hasattr(step, "fit_transform")
        rows = step.fit_transform(rows, y) if one_call else step.fit(rows, y).transform(rows)
        queries = step.transform(queries)
    return rows, queries


def _codes_of(labels: np.ndarray, model: KNNClassifier) -> np.ndarray:
    """Returns each label's index in `classes_`, or one that no class has."""
    positions = np.searchsorted(model.classes_, labels)
    known = model.classes_.take(positions, mode="clip") == labels
    return np.where(known, positions, len(model.classes_)).astype(model.codes_.dtype)


def _length(X: Any) -> int:
    return X.shape[0] if hasattr(X, "shape") else len(X)


def _take(X: Any, rows: np.ndarray) -> Any:
    return X.take(rows, axis=0) if type(X) is np.ndarray else _safe_indexing(X, rows)
