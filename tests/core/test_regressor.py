"""The regressor against scikit-learn, against refitting, and against answers worked by hand."""

import os
import subprocess
import sys
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import validation_curve
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from knn_core import (
    ALGORITHMS,
    KNNClassifier,
    KNNRegressor,
    Neighbourhood,
    accuracy_by_k,
    checkpoints,
    error_by_k,
    inverse_distance,
    neighbourhood_outline,
    score_each_k,
)

RANDOM = np.random.default_rng(0)
ROWS, QUERIES = RANDOM.normal(size=(2, 400, 3)) * [1, 5, 20]
TARGETS = ROWS.sum(axis=1) + RANDOM.normal(size=len(ROWS))
LINE = [[0], [1], [2], [3]]


def by_the_farthest(distances):
    return 1.1 - distances / distances.max(axis=1, keepdims=True)


def test_passes_every_estimator_check_with_none_skipped():
    script = """
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator
from knn_core import KNNRegressor
for model in KNNRegressor(), KNNRegressor(weights="distance", algorithm="kd_tree", p=1):
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert len(results) > 45
    problems = [(r["check_name"], r["status"], r["exception"]) for r in results if r["status"] != "passed"]
    assert not problems, problems
    check_dataframe_column_names_consistency("KNNRegressor", model)
"""
    # The array API check runs only where this is set before scipy is imported.
    subprocess.run([sys.executable, "-c", script], env=os.environ | {"SCIPY_ARRAY_API": "1"}, check=True)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("weights", ["uniform", "distance", by_the_farthest])
@pytest.mark.parametrize("p", [1, 2, 3])
def test_agrees_with_scikit_learn(algorithm, weights, p):
    ours, theirs = (
        kind(7, weights=weights, algorithm=algorithm, p=p).fit(ROWS, TARGETS)
        for kind in (KNNRegressor, KNeighborsRegressor)
    )
    assert ours.get_params() == theirs.get_params()
    assert_allclose(ours.predict(QUERIES), theirs.predict(QUERIES))
    assert_allclose(ours.predict(None), theirs.predict(None))


@pytest.mark.parametrize(
    ("weights", "q", "expected"), [("uniform", 1.4, 0.5), ("distance", 1.4, 0.4), ("distance", 2, 1)]
)
def test_the_worked_example(weights, q, expected):
    model = KNNRegressor(2, weights=weights).fit(LINE, [0, 0, 1, 1])
    assert model.predict([[q]])[0] == model.explain([q]).prediction == pytest.approx(expected)


def test_awkward_numbers():
    tiny = KNNRegressor(2, weights=inverse_distance(4)).fit([[1e-80], [2e-80]], [0, 17])
    assert tiny.predict([[0]]) == pytest.approx(1)
    assert KNNRegressor(2).fit(LINE[:2], np.uint8([200, 250])).predict([[0]]) == 225
    assert KNNRegressor(1).fit(LINE[:2], pd.Series([3, 4], index=[1, 0])).predict([[0]]) == 3
    assert KNNRegressor(3, weights="distance").fit([[5], [5], [6]], [1, 2, 9]).predict([[5]]) == 1.5


@pytest.mark.parametrize("weights", ["uniform", "distance", inverse_distance(3), by_the_farthest])
def test_each_k_is_refitting_bit_for_bit_even_with_ties(weights):
    rows, queries = ROWS.round(), QUERIES.round() + 0.5
    model = KNNRegressor(weights=weights).fit(rows, TARGETS)
    each_k = model.predict_each_k(queries, 20)
    assert_array_equal(each_k, model.average_each_k(*model.kneighbors(queries, 20)))
    for k in range(1, 21):
        assert_array_equal(each_k[k - 1], model.set_params(n_neighbors=k).predict(queries))
        assert model.explain(queries[0]).prediction == each_k[k - 1, 0]


def test_has_the_classifiers_neighbourhood():
    rows = [[3, 0], [7, 0], [9, 0]]
    models = KNNRegressor(1).fit(rows, [1.5, 2.5, 4]), KNNClassifier(1).fit(rows, list("abb"))
    mean, vote = (model.explain([5, 0]) for model in models)
    assert mean.equally_near_left_out and mean.targets.tolist() == [1.5]
    for field in fields(Neighbourhood):
        assert_array_equal(getattr(mean, field.name), getattr(vote, field.name))
    assert_array_equal(*(neighbourhood_outline(model, [5, 0], [2]) for model in models))


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize(
    ("scoring", "theirs", "sign"),
    [("rmse", "neg_root_mean_squared_error", -1), ("mae", "neg_mean_absolute_error", -1), ("r2", "r2", 1)],
)
def test_the_curve_is_validation_curve(scaled, weights, scoring, theirs, sign):
    def wrap(kind):
        return Pipeline([("scale", StandardScaler() if scaled else None), ("knn", kind(weights=weights))])

    targets = TARGETS.round()  # whole numbers must not be taken for classes to stratify by
    expected = validation_curve(
        wrap(KNeighborsRegressor),
        ROWS,
        targets,
        param_name="knn__n_neighbors",
        param_range=range(1, 5),
        scoring=theirs,
    )
    train, test = error_by_k(wrap(KNNRegressor), ROWS, targets, 4, scoring=scoring)
    assert_allclose([train, test], sign * np.array(expected), atol=1e-9)
    nothing, alone = error_by_k(wrap(KNNRegressor), ROWS, targets, 4, scoring=scoring, train_scores=False)
    assert nothing is None
    assert_allclose(alone, test)


def test_scores_with_little_to_go_on():
    assert score_each_k([[0.1, 0.1, 0.3 / 3], [1, 2, 3]], [0.1] * 3, "r2").tolist() == [1, 0]
    assert np.isnan(score_each_k([[1]], [2], "r2")) and np.isnan(score_each_k([[]], [], "rmse"))
    assert score_each_k(np.uint8([[1]]), np.uint8([3]), "mae") == 2


@pytest.mark.parametrize(
    ("targets", "cause"),
    [
        (list("abcd"), "numbers to average"),
        ([0, 1, 2, np.nan], "NaN"),
        (np.array([0, 1, 2, 1e200]), "within"),
        (np.ones((4, 1, 1)), "shape"),
        ([1, 2], "4 targets"),
    ],
)
def test_names_what_is_wrong_with_the_targets(targets, cause):
    with pytest.raises(ValueError, match=cause):
        KNNRegressor(1).fit(LINE, targets)


@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_targets_keep_their_columns_as_in_scikit_learn(columns, weights):
    targets = pd.DataFrame(np.random.default_rng(1).normal(size=(len(ROWS), columns)))
    ours, theirs = (
        kind(3, weights=weights).fit(ROWS, targets) for kind in (KNNRegressor, KNeighborsRegressor)
    )
    predicted = ours.predict(QUERIES)
    assert predicted.shape == (len(QUERIES), columns)
    assert_allclose(predicted, theirs.predict(QUERIES))
    assert_array_equal(ours.predict_each_k(QUERIES, 4)[2], predicted)
    assert_allclose(ours.score(ROWS, targets), theirs.score(ROWS, targets))
    explanation = ours.explain(QUERIES[0])
    assert_allclose(explanation.prediction, predicted[0])
    assert f"{predicted[0, -1]:.6g}" in explanation._repr_html_()
    for scoring, name in [("rmse", "neg_root_mean_squared_error"), ("r2", "r2")]:
        expected = validation_curve(
            theirs, ROWS, targets, param_name="n_neighbors", param_range=[1, 2, 3], scoring=name
        )
        assert_allclose(
            np.abs(error_by_k(ours, ROWS, targets, 3, scoring=scoring)), np.abs(expected), atol=1e-6
        )


@pytest.mark.parametrize("features", [3, 40])
@pytest.mark.parametrize("p", [1, 2, 3])
def test_find_gives_exact_distances_unless_told_otherwise(features, p):
    rows, queries = np.random.default_rng(2).normal(size=(2, 1000, features))
    found = KNNRegressor(p=p).fit(rows, rows[:, 0]).find(queries)
    assert_allclose(found, KNeighborsRegressor(p=p).fit(rows, rows[:, 0]).kneighbors(queries), rtol=1e-12)


def test_each_curve_refuses_what_belongs_to_the_other():
    with pytest.raises(TypeError, match="Expected a KNNRegressor"):
        error_by_k(KNNClassifier(), ROWS, TARGETS, 3)
    with pytest.raises(ValueError, match="rmse, mae, r2"):
        error_by_k(KNNRegressor(), ROWS, TARGETS, 3, scoring="accuracy")
    with pytest.raises(ValueError, match="error_by_k"):
        accuracy_by_k(KNNClassifier(), ROWS, TARGETS > 0, 3, scoring="rmse")


def test_averaging_and_scoring_reach_checkpoints():
    model, reached = KNNRegressor().fit(ROWS, TARGETS), []
    found = model.kneighbors(np.tile(QUERIES, (5, 1)), 200)
    with checkpoints(lambda: reached.append(True)):
        predicted = model.average_each_k(*found)
        while_averaging = len(reached)
        score_each_k(predicted, np.tile(TARGETS, 5), "rmse")
    assert while_averaging > 2 and len(reached) > while_averaging + 2
