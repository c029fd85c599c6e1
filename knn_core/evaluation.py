"""Cross-validated scores for every k: one search at the largest k, and a running tally."""

from copy import copy
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, indexable

from knn_core.classifier import KNNClassifier
from knn_core.pipelines import split_pipeline
from knn_core.ranking import Neighbours
from knn_core.scoring import Scoring, score_hits
from knn_core.validation import check_count, check_labels


class Fold(NamedTuple):
    train: np.ndarray
    test: np.ndarray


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
    """Training and test scores for k = 1 to k_max, each (k_max, n_folds), as `validation_curve` gives.

    `cv` is as in scikit-learn. With `train_scores=False` the first result is None and costs nothing.
    """
    transformers, classifier = split_pipeline(model)
    (X,) = indexable(X)
    y = check_labels(y, X.shape[0] if hasattr(X, "shape") else len(X))
    positions = np.arange(len(y))
    folds = [
        Fold(*(positions[part] for part in pair)) for pair in check_cv(cv, y, classifier=True).split(X, y)
    ]
    if not folds or not all(len(fold.test) for fold in folds):
        raise ValueError(f"Expected folds with test rows, got sizes {[len(fold.test) for fold in folds]}.")
    smallest_fold = min(len(fold.train) for fold in folds)
    if check_count("k_max", k_max) > smallest_fold:
        raise ValueError(
            f"Expected k_max of at most {smallest_fold}, the smallest training fold, got {k_max}."
        )

    if train_scores and not transformers and _can_share_a_search(folds, len(y)):
        hits = _hits_from_one_search(classifier, X, y, folds, k_max)
    else:
        hits = [_hits(transformers, classifier, X, y, fold, k_max, train_scores) for fold in folds]
    on_train, on_test = zip(*hits, strict=True)

    def scores(fold_hits: tuple[np.ndarray, ...], parts: list[np.ndarray]) -> np.ndarray:
        return np.column_stack(
            [score_hits(h, y[part], scoring) for h, part in zip(fold_hits, parts, strict=True)]
        )

    test_scores = scores(on_test, [fold.test for fold in folds])
    return scores(on_train, [fold.train for fold in folds]) if train_scores else None, test_scores


def _hits(
    transformers: list[Any],
    classifier: KNNClassifier,
    X: Any,
    y: np.ndarray,
    fold: Fold,
    k_max: int,
    train_scores: bool,
) -> list[np.ndarray]:
    """The plain way: whether each k gets each row right, as (k_max, rows) for training and for test rows."""
    n_scored_train = len(fold.train) if train_scores else 0
    scored = np.concatenate([fold.train[:n_scored_train], fold.test])
    rows, queries, labels = _take(X, fold.train), _take(X, scored), y[fold.train]
    for step in transformers:
        step = clone(step)
        rows = (
            step.fit_transform(rows, labels)
            if hasattr(step, "fit_transform")
            else step.fit(rows, labels).transform(rows)
        )
        queries = step.transform(queries)
    fitted = copy(classifier).fit(rows, labels)
    hits = fitted.vote_each_k(queries, k_max).winner == _codes(fitted, y[scored])
    return np.hsplit(hits, [n_scored_train])


def _can_share_a_search(folds: list[Fold], n_rows: int) -> bool:
    """Folds must keep the rows' order, which settles equal distances, and be large enough to gain."""
    return len(folds) > 2 and all(
        2 * len(train) > n_rows and (np.diff(train) > 0).all() for train, _ in folds
    )


def _hits_from_one_search(
    classifier: KNNClassifier, X: Any, y: np.ndarray, folds: list[Fold], k_max: int
) -> list[list[np.ndarray]]:
    """Without a scaler, a fold's neighbours are the neighbours among all rows, less those it holds out."""
    held_out = 1 - min(len(fold.train) for fold in folds) / len(y)
    # Deep enough for all but a few rows in a thousand; those are searched again, in their fold.
    depth = min(len(y), int((k_max + 3 * np.sqrt(k_max * held_out)) / (1 - held_out)) + 2)
    whole = copy(classifier).fit(X, y)
    fitted = [copy(classifier).fit(_take(X, train), y[train]) for train, _ in folds]
    rules = [model.vote_rule() for model in fitted]
    absent = len(whole.classes_)
    fold_codes = np.full((len(folds), len(y)), absent, dtype=whole.codes_.dtype)
    for codes, model, fold in zip(fold_codes, fitted, folds, strict=True):
        codes[fold.train] = model.codes_

    def vote_in_every_fold(neighbours: Neighbours) -> list[np.ndarray]:
        indices = np.ascontiguousarray(neighbours.indices.T)
        winners = []
        for rule, codes in zip(rules, fold_codes, strict=True):
            listed = codes.take(indices)
            places, enough = _first_places(listed != absent, k_max)
            distances = neighbours.distances if rule.equal_votes else neighbours.distances.T.take(places)
            winner = np.full((k_max, len(indices)), absent, dtype=codes.dtype)
            if enough.any():
                winner[:, enough] = rule.vote_each_k(listed.take(places), distances).winner
            winners.append(winner)
        return winners

    parts = whole.map_neighbours(X, depth, not rules[0].equal_votes, vote_in_every_fold)
    hits = []
    for model, fold, winners in zip(fitted, folds, zip(*parts, strict=True), strict=True):
        winner = np.hstack(winners)
        short = np.flatnonzero(winner[0] == absent)
        if len(short):
            winner[:, short] = model.vote_each_k(_take(X, short), k_max).winner
        right = winner == _codes(model, y)
        hits.append([right.take(part, axis=1) for part in fold])
    return hits


def _first_places(present: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The flat places of the first k True of each row that has k, as (k, rows); and which rows have."""
    places = np.flatnonzero(present)
    starts = np.searchsorted(places, np.arange(0, present.size + 1, present.shape[1]))
    enough = np.diff(starts) >= k
    return places.take(starts[:-1][enough] + np.arange(k)[:, None]), enough


def _codes(model: KNNClassifier, labels: np.ndarray) -> np.ndarray:
    """Each label's index in `classes_`, or one that no class has."""
    places = np.searchsorted(model.classes_, labels)
    known = model.classes_.take(places, mode="clip") == labels
    return np.where(known, places, len(model.classes_)).astype(model.codes_.dtype)


def _take(X: Any, rows: np.ndarray) -> Any:
    return X.take(rows, axis=0) if type(X) is np.ndarray else _safe_indexing(X, rows)
