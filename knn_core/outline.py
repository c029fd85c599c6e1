"""The shape of a neighbourhood on a plane."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull

from knn_core.blocks import blocks
from knn_core.distances import Metric, chebyshev
from knn_core.neighbours import NeighboursBase
from knn_core.plane import Plane, choose_plane
from knn_core.validation import check_count, check_range

FEWEST_POINTS = 9
HALVINGS = 52  # one for each bit of a float


def neighbourhood_outline(
    model: NeighboursBase,
    centre: ArrayLike,
    radii: ArrayLike,
    plane: Plane | None = None,
    n_points: int = 129,
    reach: float | None = None,
) -> np.ndarray | None:
    """Returns the closed curve on the plane at each distance from `centre`: (len(radii), n_points, 2).

    The last point repeats the first. A shape with no end, such as the cosine wedge or the band on a plane
    with a zero direction, is drawn out to `reach`, by default twice the largest coordinate in sight.
    The result is None for cosine beyond two features.
    """
    if not isinstance(model, NeighboursBase):
        raise TypeError(
            f"Expected a KNNClassifier or KNNRegressor (a Pipeline's last step), got {type(model).__name__}."
        )
    model.check_k(1)
    metric, plane = model.metric_, choose_plane(plane, model.n_features_in_)
    centre, radii = np.asarray(centre, dtype=float), np.asarray(radii, dtype=float)
    if centre.shape != plane.origin.shape:
        raise ValueError(f"Expected a centre of shape {plane.origin.shape}, got {centre.shape}.")
    check_range("centre", centre)
    if radii.ndim != 1 or not (radii >= 0).all():
        raise ValueError(f"Expected a list of radii of at least 0, got {radii}.")
    if check_count("n_points", n_points) < FEWEST_POINTS:
        raise ValueError(f"Expected n_points of at least {FEWEST_POINTS}, got {n_points}.")
    if reach is None:
        reach = 2 * float(max(model.rows_.max(), -model.rows_.min(), np.abs(centre).max()))

    if metric.angular:
        return plane.coordinates(_wedges(centre, radii, n_points, reach)) if len(centre) == 2 else None
    if not metric.power:
        return plane.coordinates(centre) + _by_halving(
            metric, centre, plane.directions, radii, n_points, reach
        )
    if not plane.directions.any(axis=1).all():
        return plane.coordinates(centre) + _bands(plane.directions, metric, radii, n_points, reach)
    headings = _headings(plane.directions, metric.power, n_points)
    unit_curve = headings / metric.between(headings @ plane.directions, 0)[:, None]
    return plane.coordinates(centre) + radii[:, None, None] * unit_curve


def _by_halving(
    metric: Metric, centre: np.ndarray, directions: np.ndarray, radii: np.ndarray, n: int, reach: float
) -> np.ndarray:
    """Finds the outline by bisection along each ray, for any metric that never falls along one."""
    headings, lengths = _headings(directions, 2, n), np.zeros((len(radii), n, 1))
    rays = headings @ directions
    for block in blocks(len(radii), rays.size * HALVINGS):
        for step in reach / 2.0 ** np.arange(1, HALVINGS + 1):
            inside = metric.between(centre + (lengths[block] + step) * rays, centre) <= radii[block, None]
            lengths[block] += step * inside[..., None]
    return lengths * headings


def _headings(directions: np.ndarray, p: float, n_points: int) -> np.ndarray:
    """Returns directions once round the plane, (n_points, 2), among them the corners' if there is room."""
    corners = np.unique(_corner_angles(directions, p) % np.pi)
    corners = np.append(corners, corners + np.pi) if 2 * len(corners) < n_points else corners[:0]
    evenly_spaced = np.linspace(0, 2 * np.pi, n_points - 1 - len(corners), endpoint=False)
    angles = np.resize(np.sort(np.append(corners, evenly_spaced)), n_points)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _corner_angles(directions: np.ndarray, p: float) -> np.ndarray:
    """Returns the angles of the outline's corners.

    Manhattan bends where a feature's gap changes sign, Chebyshev where another's becomes the largest.
    """
    slopes = directions.T[directions.any(axis=0)]
    if p == 1:
        normals = slopes
    elif p == np.inf and np.linalg.matrix_rank(slopes) == 2:
        hull = ConvexHull(np.concatenate([slopes, -slopes]))
        round_the_hull = hull.points[hull.vertices]
        normals = np.diff(round_the_hull, axis=0)[: len(round_the_hull) // 2]  # the other half mirrors these
    else:
        return np.empty(0)
    return np.arctan2(normals[:, 0], -normals[:, 1])


def _bands(directions: np.ndarray, metric: Metric, radii: np.ndarray, n: int, reach: float) -> np.ndarray:
    """Returns rectangles round (0, 0) that stretch to `reach` along a zero direction."""
    square = _headings(np.eye(2), np.inf, n)
    square /= chebyshev(square, np.zeros(2))[:, None]
    speeds = metric.between(directions, 0)
    half_sides = np.full((len(radii), 2), float(reach))
    np.divide(radii[:, None], speeds, out=half_sides, where=speeds > 0)
    return square * half_sides[:, None]


def _wedges(centre: np.ndarray, radii: np.ndarray, n_points: int, reach: float) -> np.ndarray:
    """Returns cosine's wedges: out along one edge, round the arc and back, or else the whole disc."""
    half_angles = 2 * np.arcsin(np.sqrt(np.minimum(radii, 2) / 2))
    if not centre.any():  # the zero vector is at distance 1 from everything
        half_angles = np.where(radii >= 1, np.pi, 0.0)
    angles = np.arctan2(centre[1], centre[0]) + half_angles[:, None] * np.linspace(-1, 1, n_points - 2)
    arcs = reach * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    ends = np.where((half_angles < np.pi)[:, None, None], 0.0, arcs[:, :1])
    return np.concatenate([ends, arcs, ends], axis=1)
