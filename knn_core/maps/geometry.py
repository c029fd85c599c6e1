"""Distances from the cells of a plane to the training rows: bounded for a tile, exact for a cell.

Methods work on a batch of tiles. `xs` and `ys` are (tiles, n) plane coordinates, and `members`,
(tiles, width), are each tile's candidate rows in rising order, padded with the number of rows.
"""

import numpy as np

from knn_core.blocks import blocks
from knn_core.distances import FEW_FEATURES, UNDERFLOW, Metric, minkowski, rounding
from knn_core.plane import Plane
from knn_core.ranking import Neighbours, smallest

Ends = tuple[np.ndarray, np.ndarray]  # the first and last coordinate of each part of a tile, along one axis


class Geometry:
    """For any plane and metric, by the triangle inequality."""

    def __init__(self, rows: np.ndarray, metric: Metric, plane: Plane, extent: np.ndarray) -> None:
        """`extent` is the largest |x| and |y| on the grid."""
        self.rows, self.metric, self.plane = rows, metric, plane
        self.relative_error = rounding(rows.shape[1], metric.power)
        # A cell's query is rounded, so it lies this far off the true plane at most.
        largest_query = np.abs(plane.origin) + extent @ np.abs(plane.directions)
        self.query_error = 4 * np.finfo(float).eps * largest_query.sum() + UNDERFLOW

    def bounds(self, xs: Ends, ys: Ends, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The least and greatest distance from each part to each member: (tiles, parts, width)."""
        centres = self._queries((xs[0] + xs[1]) / 2, (ys[0] + ys[1]) / 2)
        corners = np.stack([self._queries(x, y) for x in xs for y in ys])
        radii = self.metric.between(self.metric.prepare(corners), self.metric.prepare(centres)).max(axis=0)
        distances = self._table(centres, members)
        if self.metric.angular:
            # The chord between two directions is a true distance, and ranks as the cosine does.
            distances, radii = np.sqrt(2 * distances), np.sqrt(2 * radii)
            shortest = minkowski(corners, np.zeros(corners.shape[-1]), 2).min(axis=0)
            radii += 16 * self.query_error / np.maximum(shortest, UNDERFLOW)
            radii[radii > 1] = 2  # the corners of a part that may hold the origin say nothing
        else:
            radii += 4 * self.query_error
        radii = radii[..., None] * (1 + 4 * self.relative_error)
        return distances - radii, distances + radii

    def allow_for_rounding(self, bounds: np.ndarray) -> np.ndarray:
        """Upper bounds, raised so that no rounding can put a distance beyond them."""
        return bounds * (1 + 4 * self.relative_error)

    def nearest(self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray, k: int) -> Neighbours:
        """Each cell's neighbours, as places in its tile's members: (k, tiles * cells)."""
        return smallest(self._table(self._queries(xs, ys), members).reshape(-1, members.shape[1]), k)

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

    def _table(self, queries: np.ndarray, members: np.ndarray) -> np.ndarray:
        queries = self.metric.prepare(queries)[:, :, None]
        table = np.empty((*queries.shape[:2], members.shape[1]))
        for block in blocks(members.shape[1], queries.size, 8 * 2**17):
            rows = self.rows.take(members[:, block], axis=0, mode="clip")
            if rows.shape[-1] < FEW_FEATURES:  # measured column by column, so keep each column together
                rows = np.moveaxis(np.ascontiguousarray(np.moveaxis(rows, -1, 0)), 0, -1)
            table[..., block] = self.metric.between(queries, rows[:, None])
        table += np.where(members < len(self.rows), 0, np.inf)[:, None]
        return table
