"""Split the grid again and again, keeping for each tile the rows that can be neighbours of its cells.

A tile whose candidates leave the vote in no doubt is filled. Any other is split,
and the cells of the smallest tiles vote among their few candidates.
"""

from dataclasses import dataclass

import numpy as np

from knn_core.blocks import blocks
from knn_core.fast.maps.candidates import Candidates
from knn_core.fast.maps.geometry import Ends, Geometry
from knn_core.fast.maps.layers import LEAF, MapLayers
from knn_core.fast.maps.tiles import BATCH_SIZE, Tiles
from knn_core.fast.ranking import Ranked
from knn_core.fast.threads import Threads
from knn_core.fast.votes import cautious, weight_power
from knn_core.voting import Sharing, VoteRule, Votes

# A tile splits into this many parts along each side, or into two if it has very many candidates.
SPLIT = 4
# So many batches are followed down to their cells before the next start, which bounds memory.
BATCHES_AT_ONCE = 16


@dataclass(eq=False)
class Painter:
    """Paints a map for each of `ks`, over rising `xs` and `ys`."""

    geometry: Geometry
    codes: np.ndarray
    rule: VoteRule
    xs: np.ndarray
    ys: np.ndarray
    ks: range
    sharing: Sharing | None

    def __post_init__(self) -> None:
        self.n_rows = len(self.codes)
        self.codes = np.append(self.codes, self.codes[:1])  # the padding row is never a neighbour
        shape = len(self.ks), len(self.ys), len(self.xs)
        self.layers = MapLayers(shape, self.codes.dtype, self.sharing is not None)
        self.power = power = weight_power(self.rule)
        # The relative error in distances that moves no total by more than a fraction of the tolerance.
        self.precision = 0.0 if power is None else self.rule.tolerance / 8 / power if power else np.inf

    def paint(self, n_jobs: int | None) -> Votes:
        side = LEAF
        while side < max(len(self.xs), len(self.ys)):
            side *= SPLIT
        with Threads(n_jobs) as threads:
            self._paint(Tiles.whole(side, self.n_rows), threads)
        return self.layers.finish()

    def _paint(self, tiles: Tiles, threads: Threads) -> None:
        if tiles.side == LEAF:
            threads.run(self._vote, tiles.batches(LEAF**2))
            return
        crowded = tiles.counts.max(initial=0) * SPLIT**2 > BATCH_SIZE
        side = max(LEAF, tiles.side // (2 if crowded else SPLIT))
        batches = tiles.batches((tiles.side // side) ** 2)
        for block in blocks(len(batches), 1, BATCHES_AT_ONCE):
            parts = Tiles.join(threads.run(lambda batch: self._split(batch, side), batches[block]))
            self._paint(parts, threads)

    def _split(self, tiles: Tiles, side: int) -> Tiles:
        """Splits tiles into parts of the given side.

        Fills those whose vote is certain, and returns the rest.
        """
        columns, x_ends = _parts(self.xs, tiles.columns, tiles.side, side)
        rows, y_ends = _parts(self.ys, tiles.rows, tiles.side, side)
        members = tiles.members(self.n_rows)
        ranges = self.geometry.ranges(x_ends, y_ends, members)
        candidates = Candidates(self.geometry, ranges, members, self.ks)
        winners, certain = candidates.certain_winners(self.rule, self.codes, self.sharing is not None)
        n_down, n_across = rows.shape[-1], columns.shape[-1]
        rows, columns = rows.repeat(n_across), columns.repeat(n_down, axis=0).ravel()
        on_grid = (rows < len(self.ys)) & (columns < len(self.xs))
        filled = np.flatnonzero(on_grid & certain)
        self.layers.fill(side, rows[filled], columns[filled], winners[filled])
        pool = candidates.pool.astype(np.int32)
        parts = Tiles(side, rows, columns, candidates.starts, candidates.counts, pool)
        return parts.only(np.flatnonzero(on_grid & ~certain))

    def _vote(self, tiles: Tiles) -> None:
        """Holds the vote in every cell of some smallest tiles."""
        xs = self.xs.take(tiles.columns[:, None] + np.arange(LEAF), mode="clip")
        ys = self.ys.take(tiles.rows[:, None] + np.arange(LEAF), mode="clip")
        members, k, rule = tiles.members(self.n_rows), self.ks[-1], self.rule
        ordered = range(1, k + 1) if rule.tie_break == "nearest" else self.ks  # that rule reads every rank
        found, too_rough = self.geometry.estimate_nearest(xs, ys, members, ordered, self.precision)
        if too_rough is None or not self.power:
            cells = self._count(rule, found, members)
        else:
            # Estimated weights must not settle a vote that is nearly tied.
            cells = self._count(cautious(rule), found, members)
            again = np.flatnonzero(too_rough | cells.tied.any(axis=0))
            for block in blocks(len(again), members.shape[1]):
                tile, row, column = np.unravel_index(again[block], (len(members), LEAF, LEAF))
                found = self.geometry.nearest(xs[tile, column, None], ys[tile, row, None], members[tile], k)
                for layer, values in zip(cells, self._count(rule, found, members[tile]), strict=True):
                    if layer is not None:
                        layer[:, again[block]] = values
        self.layers.draw(tiles.rows, tiles.columns, cells)

    def _count(self, rule: VoteRule, found: Ranked, members: np.ndarray) -> Votes:
        distances, positions = found
        positions += np.arange(0, members.size, members.shape[1]).repeat(positions.shape[1] // len(members))
        return rule.vote_each_k(
            self.codes.take(members).take(positions).T, distances.T, self.ks, self.sharing
        )


def _parts(coordinates: np.ndarray, firsts: np.ndarray, side: int, part_side: int) -> tuple[np.ndarray, Ends]:
    """Returns, along one axis, the first cell of each part of each tile, and its two ends' coordinates."""
    cells = firsts[:, None] + np.arange(0, min(side, len(coordinates)), part_side)
    return cells, (coordinates.take(cells, mode="clip"), coordinates.take(cells + part_side - 1, mode="clip"))
