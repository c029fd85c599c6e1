"""Every point of an outline is at the stated distance from its centre."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from knn_core import KNNClassifier, Plane, neighbourhood_outline
from tests.core import oracle
from tests.core.oracle import METRIC_SETTINGS


def fitted(n_features, **settings):
    return KNNClassifier(1, **settings).fit(np.eye(2, n_features), [0, 1])


def distances_from(model, centre, points):
    return oracle.neighbours(model, np.array([centre], dtype=float), points, 1)[0]


def area(curve):
    x, y = curve.T
    return abs(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


@pytest.mark.parametrize("metric", [name for name in METRIC_SETTINGS if name != "cosine"])
@pytest.mark.parametrize("n_features", [2, 5, 200])
def test_points_lie_at_the_radius(metric, n_features):
    model = fitted(n_features, **METRIC_SETTINGS[metric])
    plane = Plane(*np.random.default_rng(0).normal(size=(3, n_features)))
    centre = plane.points([[2, -1]])[0]
    curves = neighbourhood_outline(model, centre, [0, 0.5, 3], plane, n_points=40)
    assert curves.shape == (3, 40, 2)
    assert_array_equal(curves[:, 0], curves[:, -1])
    for radius, curve in zip([0, 0.5, 3], curves, strict=True):
        assert_allclose(distances_from(model, centre, plane.points(curve)), radius, atol=1e-10)


@pytest.mark.parametrize(("metric", "expected"), [("manhattan", 2), ("chebyshev", 4)])
@pytest.mark.parametrize("n_points", [9, 14, 129])
def test_corners_are_exact(metric, expected, n_points):
    (curve,) = neighbourhood_outline(fitted(2, metric=metric), [3, 4], [1], n_points=n_points)
    assert area(curve) == pytest.approx(expected)


@pytest.mark.parametrize("metric", ["manhattan", "chebyshev"])
def test_corners_are_exact_on_a_tilted_plane(metric):
    model, plane = fitted(5, metric=metric), Plane(*np.random.default_rng(1).normal(size=(3, 5)))
    coarse, fine = (neighbourhood_outline(model, plane.origin, [1], plane, n)[0] for n in (15, 2000))
    assert area(coarse) == pytest.approx(area(fine))


def test_one_feature_gives_a_band():
    (curve,) = neighbourhood_outline(fitted(1), [5], [2], Plane([0], [1], [0]), reach=30)
    assert_allclose([curve.min(axis=0), curve.max(axis=0)], [[3, -30], [7, 30]])
    assert area(curve) == pytest.approx(4 * 60)


def test_cosine_gives_a_wedge_from_the_origin():
    model = fitted(2, metric="cosine")
    wedge, everything = neighbourhood_outline(model, [1, 2], [0.1, 2], reach=10)
    assert_array_equal(wedge[[0, -1]], 0)
    assert_allclose(np.hypot(*wedge[1:-1].T), 10)
    assert_allclose(distances_from(model, [1, 2], wedge[[1, -2]]), 0.1)
    assert_allclose(np.hypot(*everything.T), 10)


def test_cosine_has_no_outline_on_more_features():
    assert neighbourhood_outline(fitted(3, metric="cosine"), [1, 0, 0], [0.1], Plane(*np.eye(3))) is None


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="centre"):
        neighbourhood_outline(fitted(2), [0], [1])
    with pytest.raises(ValueError, match="radii"):
        neighbourhood_outline(fitted(2), [0, 0], [-1])
    with pytest.raises(ValueError, match="y_direction"):
        Plane([0, 0], [1, 0], [1])
