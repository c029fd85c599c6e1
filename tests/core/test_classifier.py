"""KNNClassifier beside scikit-learn where there are no ties, and beside the oracle where there are many."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import load_wine
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_core import ALGORITHMS, TIE_BREAKS, KNNClassifier, decision_regions, inverse_distance
from knn_core.textbook import KNN
from tests.core import oracle
from tests.core.oracle import KINDS, METRIC_SETTINGS, awkward_rows, patchy_labels

SEARCHES = [
    (metric, algorithm)
    for metric in METRIC_SETTINGS
    for algorithm in ALGORITHMS
    if metric != "cosine" or not algorithm.endswith("tree")
]


def tapering(distances):
    """Weights that depend on the whole row."""
    return 1.25 * distances[:, -1:] - distances + 1e-3


def split(kind, n_features=3, n_classes=4, seed=0):
    rng = np.random.default_rng(seed)
    data = awkward_rows(kind, 330, n_features, rng)
    return data[:300], patchy_labels(data[:300], n_classes, rng), data[290:]


@pytest.mark.parametrize(("metric", "algorithm"), [pair for pair in SEARCHES if pair[0] != "p=400"])
@pytest.mark.parametrize("weights", ["uniform", "distance", tapering, inverse_distance(2.5)])
@pytest.mark.usefixtures("either_path")
def test_agrees_with_scikit_learn_without_ties(metric, algorithm, weights):
    rows, labels, queries = split("smooth")
    queries = queries[10:]
    settings = {"weights": weights, "algorithm": algorithm, **METRIC_SETTINGS[metric]}
    ours, theirs = (kind(6, **settings).fit(rows, labels) for kind in (KNNClassifier, KNeighborsClassifier))
    assert_array_equal(ours.predict(queries), theirs.predict(queries))
    assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries), atol=1e-9)
    assert_allclose(ours.kneighbors(queries), theirs.kneighbors(queries), atol=1e-12)


@pytest.mark.parametrize(("metric", "algorithm"), SEARCHES)
@pytest.mark.parametrize("power", [0, 1, 4])
@pytest.mark.parametrize("tie_break", TIE_BREAKS)
@pytest.mark.usefixtures("either_path")
def test_agrees_with_the_oracle_on_ties_and_duplicates(metric, algorithm, power, tie_break):
    rows, labels, queries = split("ties", seed=power)
    for class_weight, factors in [
        (None, [1] * 4),
        ("balanced", 1 / np.bincount(labels)),
        ({1: 2}, [1, 2, 1, 1]),
    ]:
        model = KNNClassifier(
            8,
            weights=inverse_distance(power),
            algorithm=algorithm,
            tie_break=tie_break,
            class_weight=class_weight,
            **METRIC_SETTINGS[metric],
        ).fit(rows, labels)
        expected = [
            oracle.vote(labels[indices].tolist(), distances.tolist(), power, list(factors), tie_break)
            for distances, indices in zip(*oracle.neighbours(model, rows, queries, 8), strict=True)
        ]
        assert model.predict(queries).tolist() == [outcome.winner for outcome in expected]
        assert model.vote(queries).tied.tolist() == [outcome.tied for outcome in expected]
        assert_allclose(model.predict_proba(queries), [outcome.shares for outcome in expected], atol=1e-9)


def test_tied_votes_go_where_scikit_learn_sends_them():
    rng = np.random.default_rng(4)
    rows, labels, queries = rng.normal(size=(800, 11)), rng.integers(1, 5, 800), rng.normal(size=(200, 11))
    model = KNNClassifier().fit(rows, labels)
    assert model.vote_each_k(queries, 9).tied[1].sum() > 130
    for k, predicted in enumerate(model.predict_each_k(queries, 9), start=1):
        assert_array_equal(predicted, KNeighborsClassifier(k).fit(rows, labels).predict(queries))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n_features", [2, 12])
@pytest.mark.usefixtures("either_path")
def test_the_nearest_rule_is_the_textbook(kind, n_features):
    rows, labels, queries = split(kind, n_features)
    for k in (1, 4, 30):
        model = KNNClassifier(k, tie_break="nearest").fit(rows, labels)
        assert_array_equal(model.predict(queries), KNN(k).fit(rows, labels).predict(queries))


@pytest.mark.parametrize("weights", ["uniform", "distance", inverse_distance(3), tapering])
@pytest.mark.parametrize("settings", [{}, {"tie_break": "nearest"}, {"class_weight": "balanced"}])
@pytest.mark.parametrize("kind", ["ties", "tenths"])
@pytest.mark.usefixtures("either_path")
def test_each_k_and_explain_equal_refitting(weights, settings, kind):
    rows, labels, queries = split(kind)
    model = KNNClassifier(weights=weights, **settings).fit(rows, labels)
    votes = model.vote_each_k(queries, 300, shares=True)
    for k in (1, 2, 3, 4, 10, 255, 256, 300):
        refitted = KNNClassifier(k, weights=weights, **settings).fit(rows, labels)
        assert_array_equal(votes.winner[k - 1], refitted.predict(queries))
        assert_array_equal(votes.shares[k - 1], refitted.predict_proba(queries))
        for place in (0, 15, 30):
            explanation = model.explain(queries[place], k)
            assert explanation.winner == votes.winner[k - 1, place]
            assert bool(explanation.tied_classes) == votes.tied[k - 1, place]
            assert_allclose(explanation.tally / explanation.tally.sum(), votes.shares[k - 1, place])


def test_many_queries_come_back_in_order():
    rows, labels, queries = split("tenths")
    model = KNNClassifier(weights="distance", n_jobs=2).fit(rows, labels)
    few, many = (model.vote_each_k(np.tile(queries, (n, 1)), 60, shares=True) for n in (1, 150))
    assert_array_equal(many.winner, np.tile(few.winner, 150))
    assert_array_equal(many.shares, np.tile(few.shares, (1, 150, 1)))


def test_passes_every_estimator_check_with_none_skipped():
    # The array API check runs only where this is set before scipy is imported.
    script = """
import os
os.environ["SCIPY_ARRAY_API"] = "1"
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator
from knn_core import KNNClassifier
for model in KNNClassifier(), KNNClassifier(weights="distance", algorithm="kd_tree", p=1):
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert len(results) > 50
    problems = [(r["check_name"], r["status"], r["exception"]) for r in results if r["status"] != "passed"]
    assert not problems, problems
    check_dataframe_column_names_consistency("KNNClassifier", model)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


def test_grid_search_over_a_pipeline_finds_what_scikit_learn_finds():
    def scores(model):
        pipeline = make_pipeline(StandardScaler(), model)
        name = pipeline.steps[-1][0]
        grid = {f"{name}__n_neighbors": [1, 4, 15], f"{name}__weights": ["uniform", "distance"]}
        return (
            GridSearchCV(pipeline, grid, cv=3).fit(*load_wine(return_X_y=True)).cv_results_["mean_test_score"]
        )

    assert_allclose(scores(KNNClassifier()), scores(KNeighborsClassifier()))


@pytest.mark.parametrize("mode", ["connectivity", "distance"])
def test_the_neighbour_graph_is_scikit_learns(mode):
    rows, labels, _ = split("smooth")
    ours, theirs = (
        kind().fit(rows, labels).kneighbors_graph(mode=mode) for kind in (KNNClassifier, KNeighborsClassifier)
    )
    assert_allclose(ours.toarray(), theirs.toarray())


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.usefixtures("either_path")
def test_a_used_model_pickles(algorithm):
    rows, labels, _ = split("smooth")
    model = KNNClassifier(weights=inverse_distance(2), algorithm=algorithm).fit(rows, labels)
    expected = model.predict_proba(rows + 0.1)
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict_proba(rows + 0.1), expected)


def test_threads_may_share_a_model():
    rows, labels, _ = split("tenths", n_features=2)
    grid = np.linspace(2, 8, 64)

    def read(model):
        return np.append(model.predict_each_k(rows, 9), decision_regions(model, grid, grid).winner)

    expected = read(KNNClassifier().fit(rows, labels))
    with ThreadPoolExecutor(6) as pool:
        for answer in pool.map(read, [KNNClassifier().fit(rows, labels)] * 12):
            assert_array_equal(answer, expected)


def test_named_columns_are_checked_and_explained():
    table = pd.DataFrame({"age": [1.0, 9.0], "height": [0.0, 0.0]})
    model = KNNClassifier(1).fit(table, ["young", "old"])
    assert [model.explain(q).winner for q in (table.iloc[1], table.iloc[[1]], [9, 0])] == ["old"] * 3
    with pytest.raises(ValueError, match="feature names"):
        model.predict(table[["height", "age"]])


def test_sparse_rows_are_explained():
    rows = sparse.eye_array(3, 500, format="csr")
    model = KNNClassifier(1).fit(rows, list("abc"))
    assert [model.explain(q).winner for q in (rows[[2]], rows[2], rows.toarray()[2])] == ["c"] * 3


def test_a_users_infinite_weight_takes_the_whole_vote():
    model = KNNClassifier(3, weights=lambda d: np.where(d == 0, np.inf, 1)).fit([[0], [1], [1]], list("abb"))
    assert model.predict_proba([[0]]).tolist() == [[1, 0]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_neighbors": 0}, "n_neighbors.*got 0"),
        ({"n_neighbors": 2.5}, "n_neighbors.*got 2.5"),
        ({"n_neighbors": 7}, "n_neighbors.*6.*got 7"),
        ({"weights": "gaussian"}, "weights.*'gaussian'"),
        ({"weights": lambda d: d[:, 0]}, "weights.*shape"),
        ({"weights": lambda d: -d}, "weights.*at least 0"),
        ({"weights": np.zeros_like}, "weights.*all zeros"),
        ({"algorithm": "annoy"}, "algorithm.*'annoy'"),
        ({"leaf_size": 0}, "leaf_size.*0"),
        ({"p": 0.5}, "p .*0.5"),
        ({"p": np.nan}, "p .*nan"),
        ({"metric": "precomputed"}, "metric.*'precomputed'"),
        ({"metric": max}, "metric.*max"),
        ({"metric_params": {"w": [1, 2]}}, "metric_params.*'w'"),
        ({"metric": "cosine", "algorithm": "kd_tree"}, "cosine.*kd_tree"),
        ({"metric": "cosine", "algorithm": "ball_tree"}, "cosine.*ball_tree"),
        ({"n_jobs": 0}, "n_jobs.*0"),
        ({"class_weight": "even"}, "class_weight.*'even'"),
        ({"class_weight": {"x": 2}}, "class_weight.*'x'"),
        ({"class_weight": {0: -1}}, "class_weight.*-1"),
        ({"tie_break": "random"}, "tie_break.*'random'"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(settings, message):
    with pytest.raises(ValueError, match=message):
        KNNClassifier(**settings).fit(np.eye(6, 2), [0, 1] * 3).predict([[3, 3]])


@pytest.mark.parametrize(
    ("rows", "labels", "message"),
    [
        (np.eye(2), np.eye(2), "multi-output"),
        (np.eye(2), [0, 1, 1], "2 labels.*got 3"),
        (np.eye(2), [0.5, 1.5], "continuous"),
        (np.eye(2) * 1e200, [0, 1], "1e.200"),
    ],
)
def test_bad_data_is_refused_by_name(rows, labels, message):
    with pytest.raises(ValueError, match=message):
        KNNClassifier(1).fit(rows, labels)


def test_an_unfitted_model_says_so():
    with pytest.raises(NotFittedError):
        KNNClassifier().explain([0])


def test_a_refused_fit_leaves_no_half_fitted_model():
    model = KNNClassifier(1).fit([[0], [1]], ["a", "b"])
    with pytest.raises(ValueError, match="class_weight"):
        model.set_params(class_weight={"c": 2}).fit([[1], [0]], ["b", "a"])
    with pytest.raises(ValueError, match="call fit first"):
        model.predict([[0]])


@pytest.mark.parametrize("options", [{}, {"p": 1}, {"p": 3}, {"metric": "cosine"}])
def test_the_effective_metric_is_named_as_by_scikit_learn(options):
    ours, theirs = (
        kind(1, **options).fit([[1], [2]], [0, 1]) for kind in (KNNClassifier, KNeighborsClassifier)
    )
    assert ours.effective_metric_ == theirs.effective_metric_
