"""A flat cut through feature space, and the shape of a neighbourhood on it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull

from knn_core.classifier import KNNClassifier
from knn_core.validation import check_count, check_range


@dataclass(frozen=True, eq=False)
class Plane:
    """The point (x, y) of the plane is the query `origin + x * x_direction + y * y_direction`."""

    origin: np.ndarray
    x_direction: np.ndarray
    y_direction: np.ndarray

    def __post_init__(self) -> None:
        for name in ("origin", "x_direction", "y_direction"):
            vector = np.array(getattr(self, name), dtype=float)
            if vector.shape != (np.size(self.origin),):
                raise ValueError(f"Expected {name} of shape ({np.size(self.origin)},), got {vector.shape}.")
            check_range(name, vector)
            vector.flags.writeable = False
            object.__setattr__(self, name, vector)

    @property
    def directions(self) -> np.ndarray:
        """(2, n_features)."""
        return np.stack([self.x_direction, self.y_direction])

    def points(self, xy: ArrayLike) -> np.ndarray:
        """Plane coordinates, (n, 2), as queries, (n, n_features)."""
        xy = np.asarray(xy, dtype=float)
        if xy.shape[-1:] != (2,):
            raise ValueError(f"Expected plane coordinates of shape (n, 2), got {xy.shape}.")
        return self.at(xy[..., 0], xy[..., 1])

    def at(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """As `points`, for arrays of x and of y that broadcast together."""
        return self.origin + x[..., None] * self.x_direction + y[..., None] * self.y_direction

    def coordinates(self, points: np.ndarray) -> np.ndarray:
        """The inverse of `points`. Points off the plane drop onto it at right angles."""
        return (points - self.origin) @ np.linalg.pinv(self.directions)


def choose_plane(plane: Plane | None, n_features: int) -> Plane:
    """The given plane, checked; without one, the plane of a model's two features."""
    if plane is None:
        if n_features != 2:
            raise ValueError(f"Expected a plane, or a model of 2 features, got {n_features} features.")
        return Plane(np.zeros(2), *np.eye(2))
    if len(plane.origin) != n_features:
        raise ValueError(f"Expected a plane through {n_features} features, got {len(plane.origin)}.")
    return plane


def neighbourhood_outline(
    model: KNNClassifier,
    centre: ArrayLike,
    radii: ArrayLike,
    plane: Plane | None = None,
    n_points: int = 129,
    reach: float | None = None,
) -> np.ndarray | None:
    """The closed curves of plane points at each distance from `centre`: (len(radii), n_points, 2).

    The last point repeats the first. Where a neighbourhood has no end, it is drawn out to `reach`
    (by default, twice the extent of the training rows): the cosine wedge, and the band on a plane
    with a zero direction. Cosine has an outline on two features only; otherwise the result is None.
    """
    model.check_k(1)
    plane = choose_plane(plane, model.n_features_in_)
    centre, radii = np.asarray(centre, dtype=float), np.asarray(radii, dtype=float)
    if centre.shape != plane.origin.shape:
        raise ValueError(f"Expected a centre of shape {plane.origin.shape}, got {centre.shape}.")
    check_range("centre", centre)
    if radii.ndim != 1 or not (radii >= 0).all():
        raise ValueError(f"Expected a list of radii of at least 0, got {radii}.")
    if check_count("n_points", n_points) < 9:
        raise ValueError(f"Expected n_points of at least 9, got {n_points}.")
    if reach is None:
        reach = 2 * max(float(abs(model.search_.rows).max()), float(abs(centre).max()))
    if model.search_.metric.angular:
        return plane.coordinates(_wedges(centre, radii, n_points, reach)) if len(centre) == 2 else None
    moves = plane.directions.any(axis=1)
    if not moves.any():
        raise ValueError("Expected a plane with a direction, got two zero vectors.")
    # Along a zero direction the curve is a band: draw the square, stretched out to `reach`.
    p = model.search_.metric.power
    headings = _headings(
        plane.directions if moves.all() else np.eye(2), p if moves.all() else np.inf, n_points
    )
    if moves.all():
        steps = headings / np.linalg.norm(_unit_peak(headings @ plane.directions), p, axis=1)[:, None]
        steps /= np.abs(headings @ plane.directions).max(axis=1)[:, None]
        return plane.coordinates(centre) + radii[:, None, None] * steps
    length = model.search_.metric.between(plane.directions[moves], np.zeros(len(centre)))
    return plane.coordinates(centre) + _unit_peak(headings) * np.where(
        moves, radii[:, None, None] / length, reach
    )


def _unit_peak(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.abs(vectors).max(axis=1, keepdims=True)


def _headings(directions: np.ndarray, p: float, n_points: int) -> np.ndarray:
    """Directions once round the plane, (n_points, 2), among them those of the outline's corners."""
    corners = np.unique(np.round(_corner_angles(directions, p) % np.pi, 14))
    corners = np.concatenate([corners, corners + np.pi])
    if len(corners) >= n_points:
        corners = corners[:0]
    angles = np.sort(
        np.append(corners, np.linspace(0, 2 * np.pi, n_points - 1 - len(corners), endpoint=False))
    )
    angles = np.append(angles, angles[0])
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _corner_angles(directions: np.ndarray, p: float) -> np.ndarray:
    """Manhattan bends where one feature's gap changes sign, Chebyshev where two gaps are equal."""
    slopes = directions.T[directions.any(axis=0)]
    if p == 1:
        normals = slopes
    elif p == np.inf:
        hull = ConvexHull(np.concatenate([slopes, -slopes]))
        normals = np.diff(hull.points[hull.simplices], axis=1)[:, 0]
    else:
        return np.empty(0)
    return np.arctan2(normals[:, 0], -normals[:, 1])


def _wedges(centre: np.ndarray, radii: np.ndarray, n_points: int, reach: float) -> np.ndarray:
    """From the origin out along one edge, round the arc and back; the whole disc once it is all inside."""
    half_angles = 2 * np.arcsin(np.sqrt(np.minimum(radii, 2) / 2))
    if not centre.any():  # the zero vector is at distance 1 from everything
        half_angles = np.where(radii >= 1, np.pi, 0.0)
    angles = np.arctan2(centre[1], centre[0]) + half_angles[:, None] * np.linspace(-1, 1, n_points - 2)
    arcs = reach * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    ends = np.where((half_angles < np.pi)[:, None, None], 0.0, arcs[:, :1])
    return np.concatenate([ends, arcs, ends], axis=1)
