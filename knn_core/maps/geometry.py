"""Distances from the cells of a plane to the training rows: bounded for a tile, exact for a cell.

Methods work on a batch of tiles. `xs` and `ys` are (tiles, n) plane coordinates, and `members`,
(tiles, width), are each tile's candidate rows in rising order, padded with the number of rows.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from knn_core.blocks import blocks
from knn_core.distances import FEW_FEATURES, UNDERFLOW, Metric, minkowski, rounding
from knn_core.plane import Plane
from knn_core.ranking import Neighbours, smallest

Ends = tuple[np.ndarray, np.ndarray]  # the first and last coordinate of each part of a tile, along one axis
Measure = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Bounds(NamedTuple):
    """From any cell of a part, a member lies between `closest(low, margin)` and `farthest(high, margin)`."""

    low: np.ndarray  # (tiles * parts, width), in whatever units are quickest to work out
    high: np.ndarray
    margins: np.ndarray  # (tiles * parts,)


class Geometry:
    """For any plane and metric, by the triangle inequality."""

    def __init__(self, rows: np.ndarray, metric: Metric, plane: Plane, extent: np.ndarray) -> None:
        """`extent` is the largest |x| and |y| on the grid."""
        self.rows, self.metric, self.plane = rows, metric, plane
        self.relative_error = rounding(rows.shape[1], metric.power)
        # A cell's query is rounded, so it lies this far off the true plane at most.
        largest_query = np.abs(plane.origin) + extent @ np.abs(plane.directions)
        self.query_error = 4 * np.finfo(float).eps * largest_query.sum() + UNDERFLOW

    def bounds(self, xs: Ends, ys: Ends, members: np.ndarray) -> Bounds:
        """The distance from each part's centre, give or take the distance from there to its corners."""
        middles = (xs[0] + xs[1]) / 2, (ys[0] + ys[1]) / 2
        radii = []
        for block in blocks(len(members), 4 * xs[0].shape[1] * ys[0].shape[1] * self.rows.shape[1]):
            corners = np.stack([self._queries(x[block], y[block]) for x in xs for y in ys])
            radii.append(self._radii(self._queries(middles[0][block], middles[1][block]), corners))
        if not self.metric.angular:
            table = self._table(*middles, members, self._measure)
            return Bounds(table, table, np.concatenate(radii))
        # A bound need not be exact, so cosine can use a matrix product and allow for its error.
        table = self._table(*middles, members, lambda queries, rows: np.abs(1 - queries @ rows.mT))
        return Bounds(table, table, np.concatenate(radii) + 4 * np.sqrt(self.relative_error))

    def _radii(self, centres: np.ndarray, corners: np.ndarray) -> np.ndarray:
        to_corners = self.metric.between(self.metric.prepare(corners), self.metric.prepare(centres))
        radii = self._as_distance(to_corners.max(axis=0)) * (1 + 4 * self.relative_error)
        if not self.metric.angular:
            return radii.ravel() + 4 * self.query_error
        shortest = minkowski(corners, np.zeros(corners.shape[-1]), 2).min(axis=0)
        radii += 16 * self.query_error / np.maximum(shortest, UNDERFLOW)
        return np.where(radii < 1, radii, 2).ravel()  # the corners of a part round the origin say nothing

    def closest(self, low: np.ndarray, margins: np.ndarray) -> np.ndarray:
        return np.maximum(self._as_distance(low) * (1 - 4 * self.relative_error) - margins, 0)

    def farthest(self, high: np.ndarray, margins: np.ndarray) -> np.ndarray:
        return self._as_distance(high) * (1 + 4 * self.relative_error) + margins

    def cutoff(self, reach: np.ndarray, margins: np.ndarray) -> np.ndarray:
        """The largest `low` of a member that may come within `reach`."""
        return self._as_bound((reach + margins) * (1 + 8 * self.relative_error))

    def _as_distance(self, bounds: np.ndarray) -> np.ndarray:
        # The chord between two directions is a true distance, and ranks as the cosine does.
        return np.sqrt(2 * bounds) if self.metric.angular else bounds

    def _as_bound(self, distances: np.ndarray) -> np.ndarray:
        return distances**2 / 2 if self.metric.angular else distances

    def nearest(self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray, k: int) -> Neighbours:
        """Each cell's neighbours, as places in its tile's members: (k, tiles * cells)."""
        return smallest(self._table(xs, ys, members, self._measure), k)

    def estimate_nearest(
        self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray, k: int, precision: float
    ) -> tuple[Neighbours, np.ndarray | None]:
        """As `nearest`, by a shortcut where there is one; and then which cells it leaves in doubt.

        In the others the order is exact, and the distances are good to the relative `precision`.
        """
        return self.nearest(xs, ys, members, k), None

    def _queries(self, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """(tiles, cells, n_features), a tile's cells row by row."""
        return self.plane.at(xs[:, None, :], ys[:, :, None]).reshape(len(xs), -1, self.rows.shape[1])

    def _table(self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray, measure: Measure) -> np.ndarray:
        """From each cell to each member of its tile: (tiles * cells, width)."""
        n_tiles, width = members.shape
        table = np.empty((n_tiles, xs.shape[1] * ys.shape[1], width))
        n_features = self.rows.shape[1]
        per_member = table.shape[1] * (1 if n_features < FEW_FEATURES else n_features)
        for tiles in blocks(n_tiles, per_member * width):
            queries = self.metric.prepare(self._queries(xs[tiles], ys[tiles]))
            for some in blocks(width, per_member):
                rows = self.rows.take(members[tiles, some], axis=0, mode="clip")
                table[tiles, :, some] = measure(queries, rows)
        table += np.where(members < len(self.rows), 0, np.inf)[:, None]
        return table.reshape(-1, width)

    def _measure(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        if rows.shape[-1] < FEW_FEATURES:  # measured column by column, so keep each column together
            rows = np.ascontiguousarray(rows.mT).mT
        return self.metric.between(queries[:, :, None], rows[:, None])
