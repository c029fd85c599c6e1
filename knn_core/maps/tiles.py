"""Split the grid again and again, keeping for each tile the rows that can be neighbours of its cells.

If k rows are within some distance of every cell of a tile, a row beyond that distance from all its
cells is never a neighbour there. When the rows that remain leave the vote in no doubt, the tile is
filled. Otherwise it is split, and the cells of the smallest tiles vote among their few candidates.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from knn_core.blocks import BLOCK_SIZE, blocks, run_all
from knn_core.maps.canvas import Canvas, Regions, vote_on_cells
from knn_core.maps.geometry import Ends, Geometry
from knn_core.ranking import Neighbours
from knn_core.voting import VoteRule
from knn_core.weights import InverseDistance

# A tile splits into this many parts along each side.
SPLIT = 4
LEAF = 4
BS = 2


class Tiles(NamedTuple):
    """Squares of `side` cells. Tile i has the candidates `pool[starts[i] : starts[i] + counts[i]]`."""

    side: int
    rows: np.ndarray
    columns: np.ndarray
    starts: np.ndarray
    counts: np.ndarray
    pool: np.ndarray

    def only(self, which: np.ndarray) -> "Tiles":
        return Tiles(
            self.side,
            self.rows[which],
            self.columns[which],
            self.starts[which],
            self.counts[which],
            self.pool,
        )

    def batches(self, cost: int) -> "list[Tiles]":
        """Tiles with like numbers of candidates, each of which costs `cost`, a block's worth at a time."""
        order = np.argsort(self.counts)[::-1]
        batches, start = [], 0
        while start < len(order):
            stop = start + max(1, BS * BLOCK_SIZE // (cost * self.counts[order[start]]))
            batches.append(self.only(order[start:stop]))
            start = stop
        return batches

    def members(self, padding: int) -> np.ndarray:
        """The candidates as one (tiles, width) array."""
        places = np.arange(self.counts.max())
        return np.where(
            places < self.counts[:, None], self.pool.take(self.starts[:, None] + places, mode="clip"), padding
        )


class Painter:
    """Paints the maps for k = k_min to k_max over rising `xs` and `ys`."""

    def __init__(
        self,
        geometry: Geometry,
        codes: np.ndarray,
        rule: VoteRule,
        xs: np.ndarray,
        ys: np.ndarray,
        ks: range,
        shares: bool,
    ) -> None:
        self.geometry, self.rule, self.xs, self.ys, self.ks, self.shares = geometry, rule, xs, ys, ks, shares
        self.n_rows = len(codes)
        self.codes = np.append(codes, codes[:1])  # the padding row is never a neighbour
        self.leaf = LEAF
        self.canvas = Canvas((len(ks), len(ys), len(xs)), self.leaf, codes.dtype, shares)

    def paint(self, n_threads: int) -> Regions:
        side = self.leaf
        while side < max(len(self.xs), len(self.ys)):
            side *= SPLIT
        zero = np.zeros(1, dtype=np.intp)
        self._paint(Tiles(side, zero, zero, zero, zero + self.n_rows, np.arange(self.n_rows)), n_threads)
        return self.canvas.finish()

    def _paint(self, tiles: Tiles, n_threads: int) -> None:
        if tiles.side == self.leaf:
            run_all(self._vote, tiles.batches(self.leaf**2), n_threads)
            return
        batches = tiles.batches(SPLIT**2)
        # Each batch is followed to the end before the next starts, so few candidates are held at once.
        threads_each = n_threads if len(batches) == 1 else 1
        run_all(lambda batch: self._paint(self._split(batch), threads_each), batches, n_threads)

    def _split(self, tiles: Tiles) -> Tiles:
        """Fill the parts whose vote is certain; return the others."""
        side, k = tiles.side // SPLIT, self.ks[-1]
        columns, x_ends = _parts(self.xs, tiles.columns, side)
        rows, y_ends = _parts(self.ys, tiles.rows, side)
        members = tiles.members(self.n_rows)
        low, high = self.geometry.bounds(x_ends, y_ends, members)
        if k == 1:
            reach = high.min(axis=-1)
        else:
            high.partition(k - 1, axis=-1)
            reach = high[..., k - 1]
        kept = np.flatnonzero(low <= self.geometry.allow_for_rounding(reach)[..., None])

        n_tiles, n_parts, width = len(low), low.shape[1], members.shape[1]
        parts = np.arange(n_tiles * n_parts)
        edges = np.searchsorted(kept, np.arange(0, low.size + 1, width))
        counts = np.diff(edges)
        pool = members.take(kept - np.repeat((parts - parts // n_parts) * width, counts))
        bins = self.codes.take(pool) * np.intp(len(parts)) + np.repeat(parts, counts)
        class_counts = np.bincount(bins, minlength=self.rule.n_classes * len(parts)).reshape(-1, len(parts))
        winners, certain = self._foregone(class_counts, counts)

        rows, columns = (part.ravel() for part in np.broadcast_arrays(rows[:, :, None], columns[:, None]))
        on_grid = (rows < len(self.ys)) & (columns < len(self.xs))
        filled = certain & on_grid
        self.canvas.fill(side, rows[filled], columns[filled], winners[filled])
        return Tiles(side, rows, columns, edges[:-1], counts, pool).only(np.flatnonzero(on_grid & ~certain))

    def _foregone(self, class_counts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each part's favourite class, and whether it wins whichever candidates turn out nearest."""
        favourite = self.rule.balance(class_counts).argmax(axis=0)
        own = favourite, np.arange(len(counts))
        # A user's weights are always asked, so that the map refuses what `predict` refuses.
        certain = (class_counts[own] == counts) & isinstance(self.rule.weights, InverseDistance)
        if self.rule.equal_votes and not self.shares:
            # At worst, every candidate that is left out belongs to the favourite.
            class_counts[own] -= counts - self.ks[0]
            leading = self.rule.leaders(self.rule.balance(np.maximum(class_counts, 0)))
            certain |= leading[own] & (leading.sum(axis=0) == 1)
        return favourite, certain

    def _vote(self, tiles: Tiles) -> None:
        """Let every cell of some smallest tiles vote."""
        steps = np.arange(self.leaf)
        xs = self.xs.take(tiles.columns[:, None] + steps, mode="clip")
        ys = self.ys.take(tiles.rows[:, None] + steps, mode="clip")
        members, k = tiles.members(self.n_rows), self.ks[-1]
        found, doubtful = self.geometry.estimate_nearest(xs, ys, members, k, self.rule.distance_precision)
        if doubtful is None:
            cells = self._count(self.rule, found, members)
        else:
            # With estimated distances, a vote that is nearly tied is in doubt too.
            cells = self._count(
                replace(self.rule, tolerance=self.rule.tolerance * (1 if self.rule.equal_votes else 2)),
                found,
                members,
            )
            again = np.flatnonzero(doubtful if self.rule.equal_votes else doubtful | cells.tied.any(axis=0))
            for block in blocks(len(again), members.shape[1]):
                tile, row, column = np.unravel_index(again[block], (len(members), self.leaf, self.leaf))
                found = self.geometry.nearest(xs[tile, column, None], ys[tile, row, None], members[tile], k)
                cells.put(again[block], self._count(self.rule, found, members[tile]))
        self.canvas.draw(tiles.rows, tiles.columns, cells)

    def _count(self, rule: VoteRule, found: Neighbours, members: np.ndarray) -> Regions:
        distances, places = found
        places += np.arange(0, members.size, members.shape[1]).repeat(places.shape[1] // len(members))
        return vote_on_cells(rule, self.codes.take(members).take(places), distances, self.ks, self.shares)


def _parts(coordinates: np.ndarray, firsts: np.ndarray, side: int) -> tuple[np.ndarray, Ends]:
    """Along one axis: the first cell of each part of each tile, and the coordinates of its two ends."""
    cells = firsts[:, None] + np.arange(0, min(SPLIT * side, len(coordinates)), side)
    return cells, (coordinates.take(cells, mode="clip"), coordinates.take(cells + side - 1, mode="clip"))
