"""Published results, and small cases that other implementations get wrong."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_core import ALGORITHMS, KNNClassifier, accuracy_by_k, decision_regions, inverse_distance
from knn_core.textbook import KNN

pytestmark = pytest.mark.usefixtures("either_path")

IRIS = load_iris()


def iris(features=(0, 1, 2, 3), seed=5):
    return train_test_split(IRIS.data[:, features], IRIS.target, train_size=0.75, random_state=seed)


def on_a_line(points, labels, k, **settings):
    return KNNClassifier(k, **settings).fit(np.reshape(points, (-1, 1)), list(labels))


@pytest.mark.parametrize("kind", [KNN, KNNClassifier, KNeighborsClassifier])
def test_the_tutorial_run(kind):
    rows, queries, labels, truth = iris()
    predicted = kind(5).fit(rows, labels).predict(queries)
    assert (len(rows), len(queries)) == (112, 38)
    assert np.flatnonzero(predicted != truth).tolist() == [7, 23]
    assert (truth[[7, 23]].tolist(), predicted[[7, 23]].tolist()) == ([1, 1], [2, 2])
    assert recall_score(truth, predicted, average=None).round(2).tolist() == [1, 0.86, 1]
    assert precision_score(truth, predicted, average=None).round(2).tolist() == [1, 1, 0.86]
    assert KNN().score(truth, predicted) == 36 / 38


def test_the_tutorial_over_seeds_and_on_two_features():
    def score(rows, queries, labels, truth):
        return KNNClassifier().fit(rows, labels).score(queries, truth)

    scores = [score(*iris(seed=seed)) for seed in range(100)]
    assert (round(min(scores), 3), max(scores)) == (0.895, 1)
    assert score(*iris((0, 3))) == 35 / 38


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("zero_columns", [0, 1, 20, 1000])
def test_a_huge_offset_costs_no_precision(algorithm, zero_columns):
    padded = np.pad(1.7e9 + np.array([[0], [3], [2]]), ((0, 0), (0, zero_columns)))
    model = KNNClassifier(1, algorithm=algorithm).fit(padded[:2], ["a", "b"])
    queries = padded[2:].repeat(100, axis=0)
    assert set(model.predict(queries)) == {"b"}
    assert model.kneighbors(queries, 2)[0].tolist() == [[1, 2]] * 100


def test_all_algorithms_agree_on_iris_sepals():
    rows, queries, labels, truth = iris((0, 1))
    each_k = KNNClassifier().fit(rows, labels).predict_each_k(queries, 50)
    assert (each_k[4] == truth).sum() == 31
    for algorithm in ALGORITHMS:
        refitted = [
            KNNClassifier(k, algorithm=algorithm).fit(rows, labels).predict(queries) for k in range(1, 51)
        ]
        assert_array_equal(refitted, each_k)


@pytest.mark.parametrize(("tie_break", "winner"), [("first_class", "apple"), ("nearest", "pear")])
def test_a_tied_vote_is_reported(tie_break, winner):
    model = on_a_line([1, 4], ["pear", "apple"], 2, tie_break=tie_break)
    explanation = model.explain([2])
    assert model.predict([[2]])[0] == explanation.winner == winner
    assert explanation.tied_classes == ("apple", "pear")
    assert (explanation.first_left_out, explanation.first_left_out_distance) == (None, None)
    assert not explanation.equally_near_left_out


def test_an_equally_near_row_left_out_is_reported():
    explanation = on_a_line([3, 7], "ab", 1).explain([5])
    assert (explanation.winner, explanation.tied_classes) == ("a", ())
    assert (explanation.first_left_out, explanation.first_left_out_distance) == (1, 2)
    assert explanation.equally_near_left_out


@pytest.mark.parametrize("offset", [0, 5, 100_000])
def test_distances_that_differ_only_by_rounding_are_reported_as_equal(offset):
    explanation = on_a_line(offset + np.array([0.1, 0.3, 0.4, 0.40001]), "abab", 3).explain([offset + 0.2])
    assert explanation.as_near_as_next.tolist() == [True, False, False]


def test_a_huge_constant_column_makes_no_distances_equal():
    model = KNNClassifier(1).fit([[1e15, 0.01], [1e15, 0.02]], ["a", "b"])
    assert not model.explain([1e15, 0]).equally_near_left_out


def test_an_explanation_adds_up():
    explanation = on_a_line([4, 1, 2, 9], "baba", 3, weights="distance", class_weight={"b": 2}).explain([0])
    assert explanation.neighbours.tolist() == [1, 2, 0]
    assert explanation.labels.tolist() == ["a", "b", "b"]
    assert explanation.distances.tolist() == [1, 2, 4]
    assert explanation.weights.tolist() == [1, 0.5, 0.25]
    assert (explanation.tally.tolist(), explanation.winner) == ([1, 1.5], "b")


@pytest.mark.parametrize(
    ("points", "labels", "winner", "shares"),
    [([5, 5.1, 5.2], "abb", "a", [1, 0]), ([5, 5, 5, 6], "abba", "b", [1 / 3, 2 / 3])],
)
def test_neighbours_at_distance_zero_share_the_vote(points, labels, winner, shares):
    model = on_a_line(points, labels, len(points), weights="distance")
    assert model.predict([[5]])[0] == winner
    assert_allclose(model.predict_proba([[5]])[0], shares)


def test_balanced_classes_tie_exactly_when_every_row_votes():
    rows, queries, labels, _ = iris()
    model = KNNClassifier(112, class_weight="balanced").fit(rows, labels)
    assert model.explain(queries[0]).tied_classes == (0, 1, 2)
    assert np.unique(model.predict_proba(queries)).size == 1
    assert not model.predict(queries).any()
    assert model.vote_each_k(queries, 112).tied[-1].all()


@pytest.mark.filterwarnings("error")
def test_steep_weights_do_not_overflow():
    model = on_a_line([1e-80, 3e-80, 4e-80], "abb", 3, weights=inverse_distance(4))
    assert model.predict([[0]])[0] == "a"
    assert np.isfinite(model.predict_proba([[0]])).all()


@pytest.mark.parametrize("kind", [KNN, KNNClassifier])
def test_small_integers_do_not_wrap_round(kind):
    assert kind(1).fit(np.uint8([[101], [116]]), ["a", "b"]).predict(np.uint8([[100]]))[0] == "a"


@pytest.mark.parametrize("kind", [KNN, KNNClassifier])
def test_labels_go_by_position_not_by_index(kind):
    assert kind(1).fit([[0], [9]], pd.Series(["a", "b"], index=[1, 0])).predict([[0]])[0] == "a"


@pytest.mark.parametrize("kind", [KNN, KNNClassifier])
@pytest.mark.parametrize(
    ("query", "cause"), [([np.nan, 0], "NaN"), ([np.inf, 0], "infinit"), ([0], "2 features")]
)
def test_a_bad_query_is_refused_with_its_cause(kind, query, cause):
    with pytest.raises(ValueError, match=cause):
        kind(1).fit(np.eye(2), [0, 1]).predict(np.array([query]))


def test_k_beyond_the_smallest_fold_is_refused():
    with pytest.raises(ValueError, match="at most 8, the smallest training fold, got 9"):
        accuracy_by_k(KNNClassifier(), np.arange(10.0)[:, None], [0, 1] * 5, 9, cv=5)


@pytest.mark.parametrize("scaler", [StandardScaler, MinMaxScaler])
@pytest.mark.parametrize("constant", [7, 0.1])
def test_a_constant_column_is_harmless(scaler, constant):
    rows = [[constant, 1], [constant, 9], [constant, 0]]
    pipeline = make_pipeline(scaler(), KNNClassifier(1)).fit(rows, list("aba"))
    assert pipeline.predict([[constant, 8]])[0] == "b"
    assert decision_regions(pipeline, [constant], [2, 8]).winner.tolist() == [[0], [1]]


def test_the_scaler_never_sees_the_test_rows():
    rows, labels = np.array([[0, 0], [10, 1], [2, 1], [0, 100]]), list("abbb")
    pipeline = make_pipeline(MinMaxScaler(), KNNClassifier())
    assert accuracy_by_k(pipeline, rows, labels, 1, cv=[([0, 1], [2, 3])])[1].tolist() == [[1]]
