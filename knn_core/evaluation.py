"""Cross-validated scores for every k."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing

from knn_core.classifier import KNNClassifier
from knn_core.pipelines import split_pipeline, transform
from knn_core.scoring import Scoring, score_each_k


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
    """Training and test scores for k = 1 to k_max, each (k_max, n_folds), as `validation_curve` gives."""
    y = np.asarray(y)
    on_train, on_test = [], []
    for train, test in check_cv(cv, y, classifier=True).split(X, y):
        transformers, classifier = split_pipeline(clone(model).fit(_safe_indexing(X, train), y[train]))
        for scores, rows in [(on_test, test), (on_train, train)][: 1 + train_scores]:
            predicted = classifier.predict_each_k(transform(transformers, _safe_indexing(X, rows)), k_max)
            scores.append(score_each_k(predicted, y[rows], scoring))
    return np.column_stack(on_train) if train_scores else None, np.column_stack(on_test)
