"""A new metric is one row of `METRICS`, and everything works with it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from knn_core import (
    METRICS,
    KNNClassifier,
    Metric,
    Plane,
    accuracy_by_k,
    decision_regions,
    neighbourhood_outline,
)
from tests.core.oracle import patchy_labels

ROWS, QUERIES = np.random.default_rng(0).uniform(1, 9, (2, 400, 3))
LABELS = patchy_labels(ROWS, 3, np.random.default_rng(0))
PLANE = Plane([0, 0, 4], *np.eye(2, 3))


def canberra(a, b):
    return (abs(a - b) / (abs(a) + abs(b))).sum(axis=-1)


@pytest.fixture(autouse=True)
def one_more_row(monkeypatch):
    monkeypatch.setitem(METRICS, "canberra", Metric(canberra))


def both(**settings):
    kinds = KNNClassifier, KNeighborsClassifier
    return (kind(7, metric="canberra", **settings).fit(ROWS, LABELS) for kind in kinds)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_predictions_are_scikit_learns(weights):
    ours, theirs = both(weights=weights)
    assert_allclose(ours.kneighbors(QUERIES), theirs.kneighbors(QUERIES))
    assert_array_equal(ours.predict(QUERIES), theirs.predict(QUERIES))
    assert ours.explain(QUERIES[0]).winner == theirs.predict(QUERIES[:1])[0]
    assert_allclose(accuracy_by_k(ours, ROWS, LABELS, 7)[1][-1], cross_val_score(theirs, ROWS, LABELS))


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_regions_are_scikit_learns(weights):
    ours, theirs = both(weights=weights)
    xs, ys = np.linspace(1, 9, 30), np.linspace(1, 9, 20)
    cells = PLANE.points(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
    regions = decision_regions(ours, xs, ys, plane=PLANE, shares=True)
    assert_array_equal(regions.winner.ravel(), theirs.predict(cells))
    assert_allclose(regions.share.ravel(), theirs.predict_proba(cells).max(axis=1), rtol=1e-6)


def test_the_outline_is_at_scikit_learns_distance():
    ours, _ = both()
    centre, radii = [3, 5, 4], [0, 0.1, 0.4]
    curves = neighbourhood_outline(ours, centre, radii, PLANE)
    assert_array_equal(curves[:, 0], curves[:, -1])
    for radius, curve in zip(radii, curves, strict=True):
        assert_allclose(pairwise_distances(PLANE.points(curve), [centre], "canberra"), radius, atol=1e-12)


def test_an_outline_with_no_end_stops_at_the_reach():
    ours, _ = both()
    (curve,) = neighbourhood_outline(ours, [3, 5, 4], [2.5], PLANE, reach=20)
    assert_allclose(np.hypot(*(curve - [3, 5]).T), 20)


def test_a_tree_is_refused_for_a_metric_that_declares_no_power():
    with pytest.raises(ValueError, match="'brute' for canberra"):
        KNNClassifier(metric="canberra", algorithm="kd_tree").fit(ROWS, LABELS)


@pytest.mark.parametrize("name", ["euclidean", "manhattan", "chebyshev", "cosine"])
def test_a_row_works_alike_under_another_name(name, monkeypatch):
    monkeypatch.setitem(METRICS, "renamed", METRICS[name])
    usual, renamed = (KNNClassifier(metric=metric).fit(ROWS[:, :2], LABELS) for metric in (name, "renamed"))
    assert_array_equal(renamed.kneighbors(QUERIES[:, :2]), usual.kneighbors(QUERIES[:, :2]))
    assert_array_equal(*(neighbourhood_outline(model, [3, 5], [0.1]) for model in (usual, renamed)))
