"""A plane through feature space."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_core.validation import check_range


@dataclass(frozen=True, eq=False)
class Plane:
    """A plane whose point (x, y) is the query `origin + x * x_direction + y * y_direction`."""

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
        """Returns both directions, (2, n_features)."""
        return np.stack([self.x_direction, self.y_direction])

    def points(self, xy: ArrayLike) -> np.ndarray:
        """Turns plane coordinates, (n, 2), into queries, (n, n_features)."""
        xy = np.asarray(xy, dtype=float)
        if xy.shape[-1:] != (2,):
            raise ValueError(f"Expected plane coordinates of shape (n, 2), got {xy.shape}.")
        return self.at(xy[..., 0], xy[..., 1])

    def at(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Does what `points` does, for arrays of x and of y that broadcast together."""
        return self.origin + x[..., None] * self.x_direction + y[..., None] * self.y_direction

    def coordinates(self, points: np.ndarray) -> np.ndarray:
        """Undoes `points`. Points off the plane drop onto it at right angles."""
        return (points - self.origin) @ np.linalg.pinv(self.directions)


def choose_plane(plane: Plane | None, n_features: int) -> Plane:
    """Returns the given plane, checked; without one, the plane of a model's two features."""
    if plane is None:
        if n_features != 2:
            raise ValueError(f"Expected a plane, or a model of 2 features, got {n_features} features.")
        return Plane(np.zeros(2), *np.eye(2))
    if len(plane.origin) != n_features:
        raise ValueError(f"Expected a plane through {n_features} features, got {len(plane.origin)}.")
    return plane
