"""On most planes a row reduces to three numbers: its position (u, v) and its height h over the plane.

    distance^p = |x - u|^p + |y - v|^p + h^p

That holds for slices along features under any Minkowski metric, and for planes with orthonormal
directions under the Euclidean one. The cost then no longer grows with the number of features,
and each term is worked out once for a whole row or column of a tile.
"""

import numpy as np

from knn_core.blocks import blocks
from knn_core.distances import Metric
from knn_core.fast.maps.geometry import DistanceRange, Ends, Geometry
from knn_core.fast.measuring import FEW_FEATURES, SIMPLE_POWERS, measure
from knn_core.fast.ranking import Ranked, smallest
from knn_core.plane import Plane

ORTHONORMAL_WITHIN = 1e-13

Projected = tuple[np.ndarray, np.ndarray, np.ndarray | None]  # u, v, and h unless no feature is left over


def flat_geometry(rows: np.ndarray, metric: Metric, plane: Plane, extent: np.ndarray) -> Geometry | None:
    follows = plane.directions != 0
    if follows.sum(axis=1).max() <= 1 and not follows.all(axis=0).any():
        return SliceGeometry(rows, metric, plane, extent)
    if metric.power == 2 and _skew(plane) < ORTHONORMAL_WITHIN:
        return OrthonormalGeometry(rows, metric, plane, extent)
    return None


class FlatGeometry(Geometry):
    """A plane on which a row is three numbers.

    Ranges are in units of distance^p, or of distance where such powers would leave a float's range.
    """

    def __init__(
        self, rows: np.ndarray, metric: Metric, plane: Plane, extent: np.ndarray, projected: Projected
    ) -> None:
        super().__init__(rows, metric, plane, extent)
        u, v, heights = projected
        self.exponent = self.p if self.powers_fit and self.p < np.inf else 1
        # The padding row is infinitely far away.
        self.u, self.v = np.append(u, np.inf), np.append(v, 0)
        self.height_terms = None if heights is None else self._as_bound(np.append(heights, 0))
        # With one or two features these are the metric's very operations, and a maximum never rounds.
        self.is_exact = self.p == np.inf or (heights is None and self.p in SIMPLE_POWERS)
        self.has_estimates = not self.is_exact and rows.shape[1] >= FEW_FEATURES

    def ranges(self, xs: Ends, ys: Ends, members: np.ndarray) -> DistanceRange:
        (x, x_radii), (y, y_radii) = self._middles(0, xs), self._middles(1, ys)
        across, down = self._gaps(x, y, members)
        margins = np.full(x.size * y.shape[1], 4 * self.absolute_error)
        if self.height_terms is None:
            table = self._sum(across, down, members)
            radii = self._as_distance(self._sum(x_radii, y_radii, members)).ravel()
            return DistanceRange(table, table, margins + radii * (1 + 4 * self.relative_error))
        # A row high over the plane hardly changes its distance across a part, so bound each gap instead.
        across, down = np.abs(across, out=across), np.abs(down, out=down)
        low = self._sum(np.maximum(across - x_radii, 0), np.maximum(down - y_radii, 0), members)
        return DistanceRange(low, self._sum(across + x_radii, down + y_radii, members), margins)

    def nearest(self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray, k: int) -> Ranked:
        if self.is_exact:
            return smallest(self._estimates(xs, ys, members)[0], k)
        return super().nearest(xs, ys, members, k)

    def _estimates(self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray) -> tuple[np.ndarray, float]:
        gaps = self._gaps(self._along(0, xs), self._along(1, ys), members)
        return self._as_distance(self._sum(*gaps, members)), self.absolute_error

    def _along(self, axis: int, coordinates: np.ndarray) -> np.ndarray:
        """Returns plane coordinates in the units of u (axis 0) or v (axis 1)."""
        return coordinates

    def _middles(self, axis: int, ends: Ends) -> tuple[np.ndarray, np.ndarray]:
        """Returns, along one axis, the middle of each part, (tiles, n), and its half width, (tiles, n, 1)."""
        first, last = (self._along(axis, end) for end in ends)
        middles = (first + last) / 2
        radii = np.maximum(np.abs(first - middles), np.abs(last - middles))
        return middles, radii[..., None] * (1 + self.relative_error)

    def _gaps(self, x: np.ndarray, y: np.ndarray, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Returns the gaps to each member from each x and from each y: both (tiles, n, width)."""
        return x[..., None] - self.u.take(members)[:, None], y[..., None] - self.v.take(members)[:, None]

    def _sum(self, across: np.ndarray, down: np.ndarray, members: np.ndarray) -> np.ndarray:
        """Adds every pairing of the gaps, in place, in the units of ranges: (tiles * cells, width)."""
        across, down = self._as_bound(across), self._as_bound(down)
        if self.height_terms is not None:
            down = self._combine(down, self.height_terms.take(members)[:, None])
        return self._combine(across[:, None], down[:, :, None]).reshape(-1, across.shape[-1])

    def _combine(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        if self.powers_fit:
            return np.maximum(a, b) if self.p == np.inf else a + b
        larger = np.maximum(a, b)
        with np.errstate(invalid="ignore", under="ignore"):  # `fmin` turns 0 / 0 into 1
            return larger * (1 + np.fmin(np.minimum(a, b) / larger, 1) ** self.p) ** (1 / self.p)

    def _as_bound(self, distances: np.ndarray) -> np.ndarray:
        """Converts a sum to the units of ranges, in place."""
        if self.exponent == 2:
            return np.square(distances, out=distances)
        np.abs(distances, out=distances)
        return distances if self.exponent == 1 else np.power(distances, self.exponent, out=distances)

    def _as_distance(self, bounds: np.ndarray) -> np.ndarray:
        return bounds if self.exponent == 1 else bounds ** (1 / self.exponent)


class SliceGeometry(FlatGeometry):
    """A plane whose directions each follow one feature, or are zero."""

    def __init__(self, rows: np.ndarray, metric: Metric, plane: Plane, extent: np.ndarray) -> None:
        follows = plane.directions != 0
        self.starts, self.steps = follows @ plane.origin, plane.directions.sum(axis=1)
        u, v = (rows[:, mask.argmax()] * mask.any() for mask in follows)
        others, heights = np.flatnonzero(~follows.any(axis=0)), None
        if len(others):
            parts = (rows[block].take(others, axis=1) for block in blocks(*rows.shape))
            heights = np.concatenate([measure(metric, part, plane.origin[None, others]) for part in parts])
        super().__init__(rows, metric, plane, extent, (u, v, heights))

    def _along(self, axis: int, coordinates: np.ndarray) -> np.ndarray:
        return self.starts[axis] + coordinates * self.steps[axis]


class OrthonormalGeometry(FlatGeometry):
    """A plane with orthonormal directions under the Euclidean metric, so that Pythagoras holds."""

    def __init__(self, rows: np.ndarray, metric: Metric, plane: Plane, extent: np.ndarray) -> None:
        u, v, heights = np.empty((3, len(rows)))
        for block in blocks(*rows.shape):
            offsets = rows[block] - plane.origin
            u[block], v[block] = (np.einsum("ij,j->i", offsets, direction) for direction in plane.directions)
            offsets -= u[block, None] * plane.x_direction + v[block, None] * plane.y_direction
            heights[block] = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
        super().__init__(rows, metric, plane, extent, (u, v, heights))
        self.relative_error += 4 * _skew(plane)
        self.absolute_error += self.query_error + self.relative_error * extent.sum()


def _skew(plane: Plane) -> float:
    """Returns how far the directions are from orthonormal."""
    return float(np.abs(plane.directions @ plane.directions.T - np.eye(2)).max())
