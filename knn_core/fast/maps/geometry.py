"""Distances from the cells of a plane to the training rows: bounded for a tile, exact for a cell.

Methods work on a batch of tiles. `xs` and `ys` are (tiles, n) plane coordinates, and `members`,
(tiles, width), are each tile's candidate rows in rising order, padded with the number of rows.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from knn_core.blocks import BLOCK_SIZE, blocks
from knn_core.distances import SMALLEST_SAFE_SUM, Metric
from knn_core.fast.measuring import (
    FEW_FEATURES,
    SIMPLE_POWERS,
    UNDERFLOW,
    measure,
    measure_pairs,
    power_sums,
    rounding,
)
from knn_core.fast.ranking import Ranked, smallest, true_indices
from knn_core.plane import Plane

Ends = tuple[np.ndarray, np.ndarray]  # the first and last coordinate of each part of a tile, along one axis


class DistanceRange(NamedTuple):
    """Bounds on the distance from a part's cells: `closest(low, margin)` to `farthest(high, margin)`."""

    low: np.ndarray  # (tiles * parts, width), in whatever units are quickest to work out
    high: np.ndarray
    margins: np.ndarray  # (tiles * parts,)


class Geometry:
    """Measures from cells to rows, for any plane and Minkowski power.

    Subclasses know more about the plane.
    """

    def __init__(self, rows: np.ndarray, metric: Metric, plane: Plane, extent: np.ndarray) -> None:
        """Prepares for a grid whose largest |x| and |y| are `extent`."""
        self.rows, self.metric, self.plane, self.p = rows, metric, plane, metric.power
        self.relative_error = rounding(rows.shape[1], self.p)
        # A cell's query is rounded, so it lies this far off the true plane at most.
        largest_query = np.abs(plane.origin) + extent @ np.abs(plane.directions)
        self.query_error = 4 * np.finfo(float).eps * largest_query.sum() + UNDERFLOW
        # Whether distance^p keeps clear of overflow, and of underflow for all but the tiniest distances.
        self.powers_fit = self.p in SIMPLE_POWERS or (
            self.p <= 16 and 1e-6 < max(rows.max(), -rows.min()) + largest_query.max() < 1e12
        )
        may_underflow = self.powers_fit and 1 < self.p < np.inf
        self.absolute_error = SMALLEST_SAFE_SUM ** (1 / self.p) if may_underflow else UNDERFLOW
        # Whether `_estimates` are quicker than measuring.
        self.has_estimates = self.powers_fit and self.p not in SIMPLE_POWERS and rows.shape[1] >= FEW_FEATURES

    def ranges(self, xs: Ends, ys: Ends, members: np.ndarray) -> DistanceRange:
        """Returns the distance from each part's centre, give or take that from there to its corners."""
        middles = (xs[0] + xs[1]) / 2, (ys[0] + ys[1]) / 2
        radii = []
        for block in blocks(len(members), 4 * xs[0].shape[1] * ys[0].shape[1] * self.rows.shape[1]):
            corners = np.stack([self._queries(x[block], y[block]) for x in xs for y in ys])
            centres = self._queries(middles[0][block], middles[1][block])
            radii.append(measure(self.metric, corners, centres[None]).max(axis=0).ravel())
        margins = np.concatenate(radii) * (1 + 4 * self.relative_error) + 4 * self.query_error
        if self.has_estimates:
            table = self._estimates(*middles, members)[0]
            return DistanceRange(table, table, margins + 4 * self.absolute_error)
        table = self._table(*middles, members, self._measure)
        return DistanceRange(table, table, margins)

    def closest(self, low: np.ndarray, margins: np.ndarray) -> np.ndarray:
        return np.maximum(self._as_distance(low) * (1 - 4 * self.relative_error) - margins, 0)

    def farthest(self, high: np.ndarray, margins: np.ndarray) -> np.ndarray:
        return self._as_distance(high) * (1 + 4 * self.relative_error) + margins

    def cutoff(self, reach: np.ndarray, margins: np.ndarray) -> np.ndarray:
        """Returns the largest `low` of a member that may come within `reach`."""
        return self._as_bound((reach + margins) * (1 + 8 * self.relative_error))

    def nearest(self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray, k: int) -> Ranked:
        """Returns each cell's neighbours, as indices into its tile's members: (k, tiles * cells)."""
        return smallest(self._table(xs, ys, members, self._measure), k)

    def estimate_nearest(
        self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray, ks: range, precision: float
    ) -> tuple[Ranked, np.ndarray | None]:
        """Returns `nearest` from estimates, where there are any, and which cells' distances are too rough.

        Every cell has the right first k for each of `ks`, and its distances should be good to `precision`.
        """
        k = ks[-1]
        # Cosine's formula is slow even on few features, but there its estimates are too rough for weights.
        gains = self.has_estimates or (self.metric.angular and precision == np.inf)
        if not gains or precision <= 2 * self.relative_error:
            return self.nearest(xs, ys, members, k), None
        table, error = self._estimates(xs, ys, members)
        found = smallest(table, min(k + 1, members.shape[1]))
        slack = 4 * (np.broadcast_to(error, len(table)) + self.relative_error * found.distances[k - 1])
        low, high = self._stretch_to_measure(found, members, ks, slack)
        unsure = np.flatnonzero(low <= high)
        for block in blocks(len(unsure), members.shape[1] + self.rows.shape[1]):
            cells = unsure[block]
            tile, row, column = np.unravel_index(cells, (len(members), ys.shape[1], xs.shape[1]))
            queries, part = self.metric.prepare(self.plane.at(xs[tile, column], ys[tile, row])), table[cells]
            which, positions = true_indices((part >= low[cells, None]) & (part <= high[cells, None]))
            rows = members[tile[which], positions]
            part[which, positions] = measure_pairs(self.metric, queries, self.rows, which, rows)
            found.put(cells, smallest(part, len(found.indices)))
        return Ranked(found.distances[:k], found.indices[:k]), found.distances[0] < 2 * error / precision

    def _stretch_to_measure(
        self, found: Ranked, members: np.ndarray, ks: range, slack: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Returns each cell's lowest and highest estimate that rounding may have put across some k."""
        (distances, positions), first = found, ks[0] - 1
        close = distances[1:] <= distances[:-1] + slack
        close &= close[first:].any(axis=0)  # before the smallest k, both of a pair vote either way
        ranks, cells = true_indices(close)
        tiles = cells // (len(slack) // len(members))
        differ = self._differ(
            members[tiles, positions[ranks, cells]], members[tiles, positions[ranks + 1, cells]]
        )
        # Copies of one row keep their order, but at the end of the list they may hide a third row.
        matters = differ | (ranks == ks[-1] - 1)
        ranks, cells = np.maximum(ranks[matters], first), cells[matters]
        low, high = np.full(len(slack), np.inf), np.full(len(slack), -np.inf)
        np.minimum.at(low, cells, distances[ranks, cells])
        np.maximum.at(high, cells, distances[ranks + 1, cells])
        return low - slack, high + slack

    def _differ(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Tells which pairs of rows differ. Few of the pairs are distinct."""
        pairs, pair_of = np.unique(first * (len(self.rows) + 1) + second, return_inverse=True)
        a, b = (self.rows.take(side, axis=0, mode="clip") for side in divmod(pairs, len(self.rows) + 1))
        return (a != b).any(axis=1)[pair_of]

    def _estimates(
        self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray | float]:
        """Estimates `_table` to within `relative_error` and a further error, which may vary by cell."""
        with np.errstate(under="ignore"):
            sums = self._table(xs, ys, members, lambda queries, rows: power_sums(queries - rows, self.p))
        return sums ** (1 / self.p), self.absolute_error

    def _as_distance(self, bounds: np.ndarray) -> np.ndarray:
        return bounds

    def _as_bound(self, distances: np.ndarray) -> np.ndarray:
        return distances

    def _queries(self, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """Returns the cells as queries, (tiles, cells, n_features), a tile's cells row by row."""
        return self.plane.at(xs[:, None, :], ys[:, :, None]).reshape(len(xs), -1, self.rows.shape[1])

    def _table(
        self, xs: np.ndarray, ys: np.ndarray, members: np.ndarray, formula: Callable[..., np.ndarray]
    ) -> np.ndarray:
        """Measures from each cell to each member of its tile: (tiles * cells, width)."""
        n_tiles, width = members.shape
        table = np.empty((n_tiles, xs.shape[1] * ys.shape[1], width))
        per_member = table.shape[1] * self.rows.shape[1]
        for tiles in blocks(n_tiles, per_member * width):
            queries = self.metric.prepare(self._queries(xs[tiles], ys[tiles]))
            for some in blocks(width, per_member, BLOCK_SIZE):
                rows = self.rows.take(members[tiles, some], axis=0, mode="clip")
                table[tiles, :, some] = formula(queries[:, :, None], rows[:, None])
        return self._without_padding(table, members)

    def _without_padding(self, table: np.ndarray, members: np.ndarray) -> np.ndarray:
        table += np.where(members < len(self.rows), 0, np.inf)[:, None]
        return table.reshape(-1, members.shape[1])

    def _measure(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return measure(self.metric, queries, rows)
