"""Scores for every k equal those of refitting for each k."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import load_wine
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import KFold, ShuffleSplit, StratifiedKFold, validation_curve
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler

from knn_core import KNNClassifier, accuracy_by_k, recall_of, score_each_k
from tests.core.oracle import KINDS, awkward_rows, patchy_labels


@pytest.mark.parametrize("scaler", ["passthrough", StandardScaler(), MinMaxScaler(), RobustScaler()])
@pytest.mark.parametrize("scoring", ["accuracy", "balanced_accuracy"])
def test_equals_scikit_learns_validation_curve(scaler, scoring):
    rows, labels = load_wine(return_X_y=True)
    ours, theirs = (
        Pipeline([("scale", scaler), ("knn", kind())]) for kind in (KNNClassifier, KNeighborsClassifier)
    )
    ks = np.array([1, 2, 12])
    expected = validation_curve(
        theirs, rows, labels, param_name="knn__n_neighbors", param_range=ks, scoring=scoring
    )
    assert_allclose(np.array(accuracy_by_k(ours, rows, labels, 12, scoring=scoring))[:, ks - 1], expected)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "cv", [StratifiedKFold(5, shuffle=True, random_state=0), KFold(4), ShuffleSplit(3, random_state=0)]
)
@pytest.mark.parametrize(
    "settings",
    [{}, {"weights": "distance", "class_weight": "balanced"}, {"tie_break": "nearest", "metric": "cosine"}],
)
def test_shortcuts_equal_fitting_each_fold(kind, cv, settings):
    rng = np.random.default_rng(0)
    rows = awkward_rows(kind, 200, 3, rng)
    rows = rows[np.argsort(rows[:, 0])]  # unshuffled folds then hold out whole neighbourhoods, and classes
    labels = np.array(list("abcde"))[patchy_labels(rows, 5, rng)]
    labels[:6] = "A"
    for steps in ([], [StandardScaler()], [MinMaxScaler()]):
        pipeline = make_pipeline(*steps, KNNClassifier(**settings))
        scores = accuracy_by_k(pipeline, rows, labels, 15, cv)
        for fold, parts in enumerate(cv.split(rows, labels)):
            pipeline.fit(rows[parts[0]], labels[parts[0]])
            for part, part_scores in zip(parts, scores, strict=True):
                predicted = pipeline[-1].predict_each_k(
                    steps[0].transform(rows[part]) if steps else rows[part], 15
                )
                assert_array_equal(part_scores[:, fold], (predicted == labels[part]).mean(axis=1))


@pytest.mark.parametrize("container", [pd.DataFrame, sparse.coo_array, np.ndarray.tolist])
@pytest.mark.parametrize("steps", [[], [MaxAbsScaler()]])
def test_tables_lists_and_sparse_rows(container, steps):
    rows, labels = load_wine(return_X_y=True)
    pipeline = make_pipeline(*steps, KNNClassifier())
    series = pd.Series(labels, index=np.arange(len(labels))[::-1])
    assert_array_equal(
        accuracy_by_k(pipeline, container(rows), series, 5), accuracy_by_k(pipeline, rows, labels, 5)
    )


def test_sampled_test_rows_and_no_training_scores():
    rows, labels = load_wine(return_X_y=True)
    folds = [(train, test[::3]) for train, test in StratifiedKFold(5).split(rows, labels)]
    model = KNNClassifier()
    on_train, on_test = accuracy_by_k(model, rows, labels, 9, folds, train_scores=False)
    assert on_train is None
    assert_array_equal(on_test, accuracy_by_k(model, rows, labels, 9, folds)[1])
    assert not hasattr(model, "classes_")


def test_recall_is_nan_for_a_fold_without_the_label():
    rows, labels = np.array([[0], [1], [2], [10], [11]]), list("aaabb")
    folds = [([0, 1, 3], [2, 4]), ([0, 3, 4], [1, 2])]
    on_test = accuracy_by_k(KNNClassifier(), rows, labels, 3, folds, scoring=recall_of("b"))[1]
    assert_array_equal(on_test, [[1, np.nan], [0, np.nan], [0, np.nan]])


def test_score_each_k():
    truth, predicted = list("aaab"), [list("aaaa"), list("abbb")]
    assert score_each_k(predicted, truth).tolist() == [0.75, 0.5]
    assert score_each_k(predicted, truth, recall_of("b")).tolist() == [0, 1]
    balanced = [balanced_accuracy_score(truth, row) for row in predicted]
    assert_allclose(score_each_k(predicted, truth, "balanced_accuracy"), balanced)


def test_what_is_not_supported_is_refused_by_name():
    rows, labels = load_wine(return_X_y=True)
    with pytest.raises(ValueError, match=r"scoring.*'f1'"):
        accuracy_by_k(KNNClassifier(), rows, labels, 3, scoring="f1")
    with pytest.raises(TypeError, match="got KNeighborsClassifier"):
        accuracy_by_k(KNeighborsClassifier(), rows, labels, 3)
    with pytest.raises(ValueError, match="shapes"):
        score_each_k([0, 1], [0, 1])
    rows[0, 0] = np.nan
    with pytest.raises(ValueError, match="NaN"):
        accuracy_by_k(make_pipeline(StandardScaler(), KNNClassifier()), rows, labels, 3)
