"""What comes through the door of `fast/` is what the plain code gives."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from knn_core import (
    METRICS,
    TIE_BREAKS,
    KNNClassifier,
    Plane,
    decision_regions_each_k,
    fast,
    inverse_distance,
)
from knn_core.fast import ranking
from knn_core.neighbours import nearest
from knn_core.voting import VoteRule, every_share, winners_share
from knn_core.weights import weigh
from tests.core import oracle
from tests.core.oracle import KINDS, METRIC_SETTINGS, awkward_rows, patchy_labels


def untidy_rows(kind, n_rows, rng):
    tidy = rng.normal(size=(n_rows, 20))
    one_hot = np.eye(4)[rng.integers(0, 4, (n_rows, 8))].reshape(n_rows, -1)
    return {
        "one wild value": np.column_stack([np.append(1e12, tidy[1:, 0]), tidy[:, 1:]]),
        "missing as -9999": np.column_stack([np.where(tidy[:, 0] > 1.3, -9999, tidy[:, 0]), tidy[:, 1:]]),
        "income": np.column_stack([rng.lognormal(11, 0.6, n_rows).round(), tidy]),
        "one-hot": one_hot,
        "large whole numbers": np.round(70 * tidy),
        "mostly zeros": (rng.random((n_rows, 60)) < 0.03) * 1.0,
        "nearly all zeros": (rng.random((n_rows, 60)) < 0.01) * rng.normal(size=(n_rows, 60)),
    }[kind]


@pytest.mark.parametrize("metric", METRIC_SETTINGS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_plain_search_is_the_oracles(metric, kind):
    rows = awkward_rows(kind, 90, 9, np.random.default_rng(0))
    model = KNNClassifier(**METRIC_SETTINGS[metric]).fit(rows[:70], np.arange(70) % 2)
    expected = oracle.neighbours(model, rows[:70], rows[60:], 8)
    assert_array_equal(nearest(rows[:70], rows[60:], model.metric_, 8), expected)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "p=3", "cosine"])
@pytest.mark.parametrize(
    "kind",
    [
        "one wild value",
        "missing as -9999",
        "income",
        "one-hot",
        "large whole numbers",
        "mostly zeros",
        "nearly all zeros",
    ],
)
def test_the_index_finds_the_plain_neighbours_in_untidy_data(metric, kind):
    data = untidy_rows(kind, 3060, np.random.default_rng(0))
    rows, queries = data[:3000], np.vstack([data[:5], data[3000:]])
    model = KNNClassifier(**METRIC_SETTINGS[metric]).fit(rows, np.arange(3000) % 2)
    distances, neighbours = nearest(rows, queries, model.metric_, 40)
    for k in (1, 5, 40):
        assert_array_equal(model.index_.nearest(queries, k, True, 1), (distances[:, :k], neighbours[:, :k]))
        assert_array_equal(model.index_.nearest(queries, k, False, 1)[1], neighbours[:, :k])


def test_a_large_table_is_ranked_in_parts(monkeypatch):
    monkeypatch.setattr(ranking, "LARGE_TABLE", 1000)
    for shape in [(50, 90), (3, 2000)]:
        table = np.random.default_rng(0).integers(0, 30, shape).astype(float)
        assert_array_equal(ranking.smallest(table, 6).indices.T, np.argsort(table, kind="stable")[:, :6])


@pytest.mark.parametrize("n_classes", [2, 17, 300, 5000])
@pytest.mark.parametrize("weights", ["uniform", inverse_distance(2), lambda d: d[:, -1:] - d + 1])
@pytest.mark.parametrize("tie_break", TIE_BREAKS)
@pytest.mark.parametrize("weighted_classes", [False, True])
def test_the_quick_vote_is_the_plain_vote(n_classes, weights, tie_break, weighted_classes):
    rng = np.random.default_rng(n_classes)
    # Each query draws on a few classes, so that totals differ and tie however many there are.
    choices = rng.integers(0, n_classes, (40, 4)).astype(np.min_scalar_type(n_classes))
    codes = np.take_along_axis(choices, rng.integers(0, 4, (40, 8)), axis=1)
    distances = np.sort(rng.integers(0, 9, codes.shape)) * 1.0
    factors = rng.integers(1, 3, n_classes) * 1.0 if weighted_classes else None
    plain = VoteRule(n_classes, weights, factors, tie_break)
    for sharing in (every_share, winners_share):
        for vote in (
            lambda rule, sharing: rule.vote(codes, weigh(distances, weights), sharing),
            lambda rule, sharing: rule.vote_each_k(codes, distances, range(3, 9), sharing),
        ):
            expected, quick = vote(plain, sharing), vote(fast.quick_rule(plain), sharing)
            assert_array_equal(quick[:2], expected[:2])
            assert_allclose(quick.shares, expected.shares, rtol=1e-6)


@pytest.mark.parametrize("metric", [*METRIC_SETTINGS, "p=40"])
@pytest.mark.parametrize("kind", ["smooth", "bootstrap", "whole numbers", "vast", "tiny"])
@pytest.mark.parametrize(
    "votes", [{"class_weight": "balanced"}, {"tie_break": "nearest"}, {"weights": "distance"}]
)
def test_a_painted_slice_is_the_plain_vote_at_every_cell(metric, kind, votes):
    rng = np.random.default_rng(0)
    scale = {"vast": 1e80, "tiny": 1e-80}.get(kind, 1)
    rows = rng.normal(size=(120, 14)) * scale
    if kind == "bootstrap":
        rows = rows[rng.integers(0, 60, 120)]
    if kind == "whole numbers":
        rows = np.column_stack([rows[:, :2].round(), rows[:, 2:] > 0])
    model = KNNClassifier(**votes, **METRIC_SETTINGS.get(metric, {"p": 40}))
    model.fit(rows, patchy_labels(rows, 3, rng))
    grid, plane = np.linspace(-2, 2, 21) * scale, Plane(np.append([0, 0], rows[0, 2:]), *np.eye(2, 14))
    painted = [decision_regions_each_k(model, grid, grid, 12, k_min=k, plane=plane) for k in (1, 6, 12)]
    model.index_ = None
    plain = decision_regions_each_k(model, grid, grid, 12, plane=plane)
    for maps in painted:
        assert_array_equal(maps.winner, plain.winner[-len(maps.winner) :])
        assert_array_equal(maps.tied, plain.tied[-len(maps.tied) :])


@pytest.mark.parametrize(
    ("name", "p"),
    [
        ("euclidean", 2),
        ("manhattan", 1),
        ("chebyshev", 2),
        ("minkowski", 3),
        ("minkowski", 40),
        ("cosine", 2),
    ],
)
@pytest.mark.parametrize("votes", [{}, {"tie_break": "nearest"}, {"weights": "distance"}])
def test_a_slice_reads_its_fixed_features_once_and_not_for_each_cell(name, p, votes, monkeypatch):
    row, numbers_read = METRICS[name], []

    def counting(a, b, **options):
        numbers_read.append(np.broadcast(a, b).size)
        return row.between(a, b, **options)

    monkeypatch.setitem(METRICS, name, replace(row, between=counting))
    rng = np.random.default_rng(0)
    rows, grid = rng.normal(size=(1000, 202)), np.linspace(-2, 2, 64)
    model = KNNClassifier(metric=name, p=p, **votes).fit(rows, rng.integers(0, 2, 1000))
    maps = decision_regions_each_k(
        model, grid, grid, 200, k_min=195, plane=Plane(rows.mean(0), *np.eye(2, 202))
    )
    assert maps.winner.shape == (6, 64, 64)
    assert sum(numbers_read) <= 2 * rows.size
