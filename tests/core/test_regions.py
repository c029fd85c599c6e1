"""A map says at every cell what the classifier says there."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler

from knn_core import KNNClassifier, Plane, decision_regions, decision_regions_each_k, inverse_distance
from tests.core.oracle import KINDS, METRIC_SETTINGS, awkward_rows, patchy_labels

VOTES = [
    {},
    {"tie_break": "nearest"},
    {"class_weight": "balanced"},
    {"weights": "distance"},
    {"weights": inverse_distance(0.1), "class_weight": "balanced", "tie_break": "nearest"},
    {"weights": inverse_distance(4), "n_jobs": 2},
]


def cells(xs, ys):
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def axis(values, n_cells):
    """Across the values and a little beyond, passing exactly through some of them."""
    margin = np.ptp(values) / 4
    return np.sort(
        np.append(np.linspace(values.min() - margin, values.max() + margin, n_cells - 3), values[:3])
    )


def assert_maps_match_votes(model, xs, ys, k_max, plane=None):
    queries = cells(xs, ys) if plane is None else plane.points(cells(xs, ys))
    votes = model.vote_each_k(queries, k_max, shares=True)
    shape = (k_max, len(ys), len(xs))
    winner, tied = votes.winner.reshape(shape), votes.tied.reshape(shape)
    share = votes.shares.max(axis=-1).reshape(shape)
    for k_min, k_last, shares in [
        (1, k_max, True),
        (k_max - 1, k_max, False),
        (k_max, k_max, False),
        (k_max, k_max, True),
        (1, 1, False),
    ]:
        maps = decision_regions_each_k(model, xs, ys, k_last, k_min=k_min, plane=plane, shares=shares)
        assert_array_equal(maps.winner, winner[k_min - 1 : k_last])
        assert_array_equal(maps.tied, tied[k_min - 1 : k_last])
        if shares:
            assert_allclose(maps.share, share[k_min - 1 : k_last], rtol=1e-5)


@pytest.mark.parametrize("metric", METRIC_SETTINGS)
@pytest.mark.parametrize("kind", KINDS)
def test_two_features(metric, kind):
    seed = KINDS.index(kind) + list(METRIC_SETTINGS).index(metric)
    rng = np.random.default_rng(seed)
    for votes, n_rows, k_max in [(VOTES[seed % 3], 150, 12), (VOTES[3 + seed % 3], 600, 4)]:
        rows = awkward_rows(kind, n_rows, 2, rng)
        model = KNNClassifier(**votes, **METRIC_SETTINGS[metric]).fit(
            rows, patchy_labels(rows, 2 + seed % 4, rng)
        )
        assert_maps_match_votes(model, axis(rows[:, 0], 41), axis(rows[:, 1], 22), k_max)


def planes(rows, rng):
    unit = np.eye(rows.shape[1])
    components = np.linalg.qr(rng.normal(size=(rows.shape[1], 2)))[0].T
    return {
        "slice": Plane(rows[0] * (1 - unit[0] - unit[2]), unit[2], unit[0]),
        "stretched slice": Plane(rows[0], -0.3 * unit[0], 7 * unit[1]),
        "line": Plane(rows[0], unit[0], 0 * unit[0]),
        "orthonormal": Plane(rows[0], *components),
        "skew": Plane(rows.mean(axis=0), components[0], components.sum(axis=0)),
    }


@pytest.mark.parametrize("plane_name", ["slice", "stretched slice", "line", "orthonormal", "skew"])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n_features", [4, 11])
def test_planes(plane_name, kind, n_features):
    seed = KINDS.index(kind) + len(plane_name) + n_features
    rng = np.random.default_rng(seed)
    rows = awkward_rows(kind, 90, n_features, rng)
    plane = planes(rows, rng)[plane_name]
    xs, ys = (axis(values, n) for values, n in zip(plane.coordinates(rows).T, (26, 19), strict=True))
    other_metric = list(METRIC_SETTINGS)[1 + seed % 6]
    for metric, votes in [
        ("euclidean", seed % 3),
        ("euclidean", 3 + seed % 3),
        (other_metric, seed // 2 % 6),
    ]:
        model = KNNClassifier(**VOTES[votes], **METRIC_SETTINGS[metric]).fit(
            rows, patchy_labels(rows, 3, rng)
        )
        assert_maps_match_votes(model, xs, ys, 9, plane)


@pytest.mark.parametrize("votes", VOTES)
@pytest.mark.parametrize(
    ("n_rows", "n_classes", "k_max"), [(40, 3, 40), (300, 20, 270), (20_000, 2, 10), (600, 300, 3)]
)
def test_sizes(votes, n_rows, n_classes, k_max):
    rng = np.random.default_rng(n_rows)
    rows = awkward_rows("tenths", n_rows, 2, rng)
    model = KNNClassifier(**votes).fit(rows, patchy_labels(rows, n_classes, rng))
    n_cells = 130 if n_classes < 20 else 18
    assert_maps_match_votes(model, axis(rows[:, 0], n_cells), axis(rows[:, 1], n_cells // 2), k_max)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine"])
@pytest.mark.parametrize("power", [0, 0.3, 2, 300])
@pytest.mark.parametrize("n_features", [2, 9])
def test_tiles_filled_without_a_vote_on_a_fine_grid(metric, power, n_features):
    rng = np.random.default_rng(n_features)
    rows = rng.normal(size=(80, n_features)) * np.where(np.arange(n_features) < 2, 1, 0.1)
    model = KNNClassifier(12, weights=inverse_distance(power), metric=metric, class_weight="balanced")
    model.fit(rows, rng.integers(0, 3, 80))
    grid = np.linspace(-2, 2, 100)
    assert_maps_match_votes(model, grid, grid, 12, Plane(np.zeros(n_features), *np.eye(2, n_features)))


def test_copies_of_a_row_hide_no_row_that_rounding_makes_nearer():
    rng = np.random.default_rng(0)
    for _ in range(10):
        copied = rng.normal(size=12)
        shuffled = np.append(
            copied[:2], rng.permutation(copied[2:])
        )  # as high over the plane, but for rounding
        model = KNNClassifier().fit([copied] * 3 + [shuffled], [0, 0, 0, 1])
        grid = np.linspace(-3, 3, 12)
        assert_maps_match_votes(model, grid, grid, 2, Plane(np.zeros(12), *np.eye(2, 12)))


def test_a_cell_on_a_row_of_a_tilted_plane_gives_it_the_whole_vote():
    rng = np.random.default_rng(0)
    plane = Plane(rng.normal(size=12), *np.linalg.qr(rng.normal(size=(12, 2)))[0].T)
    xs, ys = rng.normal(size=(2, 20))
    labels = np.arange(20) % 3
    model = KNNClassifier(weights=inverse_distance(0.01)).fit(plane.points(np.column_stack([xs, ys])), labels)
    regions = decision_regions(model, xs, ys, plane=plane, shares=True)
    assert_array_equal(regions.winner.diagonal(), labels)
    assert_array_equal(regions.share.diagonal(), 1)


@pytest.fixture
def blobs():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(120, 2)) * [10, 30_000] + [40, 80_000]
    return rows, patchy_labels(rows, 3, rng), axis(rows[:, 0], 30), axis(rows[:, 1], 21)


def test_axes_may_be_unsorted_repeated_or_single(blobs):
    rows, labels, xs, ys = blobs
    model = KNNClassifier().fit(rows, labels)
    assert_maps_match_votes(model, np.random.default_rng(0).choice(xs, 50), ys[::-1], 6)
    assert_maps_match_votes(model, xs[:1], ys[:1], 6)


def test_one_feature(blobs):
    rows, labels, xs, ys = blobs
    assert_maps_match_votes(KNNClassifier().fit(rows[:, :1], labels), xs, ys, 6, Plane([0], [1], [0]))


def test_weights_that_depend_on_the_whole_row(blobs):
    rows, labels, xs, ys = blobs
    model = KNNClassifier(weights=lambda d: 1.1 * d[:, -1:] - d + 1).fit(rows, labels)
    assert_maps_match_votes(model, xs, ys, 7)


def test_sparse_rows():
    rows = sparse.random_array((60, 200), density=0.1, rng=0)
    plane = Plane(np.zeros(200), *np.eye(2, 200))
    model = KNNClassifier().fit(rows, np.arange(60) % 3)
    assert_maps_match_votes(model, np.linspace(-9, 9, 7), np.linspace(-9, 9, 5), 4, plane)


@pytest.mark.parametrize(
    "steps",
    [
        [StandardScaler()],
        [MinMaxScaler(clip=True), "passthrough"],
        [StandardScaler(), PolynomialFeatures()],
        [PCA(1)],
    ],
)
def test_a_pipeline_is_mapped_in_its_input_units(blobs, steps):
    rows, labels, xs, ys = blobs
    pipeline = make_pipeline(*steps, KNNClassifier(4)).fit(rows, labels)
    regions = decision_regions(pipeline, xs, ys, shares=True)
    assert_array_equal(regions.winner.ravel(), pipeline.predict(cells(xs, ys)))
    assert_allclose(regions.share.ravel(), pipeline.predict_proba(cells(xs, ys)).max(axis=1))


def test_shapes_and_types(blobs):
    rows, labels, xs, ys = blobs
    model = KNNClassifier().fit(rows, labels)
    one, several = (
        decision_regions(model, xs, ys),
        decision_regions_each_k(model, xs, ys, 7, k_min=3, shares=True),
    )
    assert (one.winner.shape, one.winner.itemsize, one.tied.dtype, one.share) == ((21, 30), 1, bool, None)
    assert (several.share.shape, several.share.dtype) == ((5, 21, 30), np.float32)
    assert_array_equal(one.winner, several.winner[2])


def test_a_class_that_wins_nowhere_keeps_its_index():
    model = KNNClassifier(3).fit([[0, 0], [0, 1], [5, 0], [9, 0], [9, 1]], list("aabcc"))
    assert decision_regions(model, [0, 9], [0]).winner.tolist() == [[0, 2]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"xs": [0, np.nan]}, "xs.*nan"),
        ({"ys": []}, "ys.*shape"),
        ({"k_max": 121}, "k_max.*120.*121"),
        ({"k_min": 6}, "k_min.*5.*6"),
        ({"plane": Plane(*np.eye(3))}, "2 features, got 3"),
    ],
)
def test_bad_arguments_are_named(blobs, arguments, message):
    model = KNNClassifier().fit(*blobs[:2])
    with pytest.raises(ValueError, match=message):
        decision_regions_each_k(model, **{"xs": [0], "ys": [0], "k_max": 5, **arguments})


def test_more_features_need_a_plane():
    with pytest.raises(ValueError, match="Expected a plane"):
        decision_regions(KNNClassifier(1).fit(np.eye(3), [0, 1, 2]), [0], [0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("step", [StandardScaler(), make_column_transformer((StandardScaler(), ["b", "a"]))])
def test_a_pipeline_fitted_on_named_columns_is_mapped(blobs, step):
    rows, labels, xs, ys = blobs
    pipeline = make_pipeline(step, KNNClassifier(4)).fit(pd.DataFrame(rows, columns=["a", "b"]), labels)
    expected = pipeline.predict(pd.DataFrame(cells(xs, ys), columns=["a", "b"]))
    assert_array_equal(decision_regions(pipeline, xs, ys).winner.ravel(), expected)
