"""Split the grid again and again, keeping for each tile the rows that can be neighbours of its cells.

A tile whose candidates leave the vote in no doubt is filled. Any other is split,
and the cells of the smallest tiles vote among their few candidates.
"""

import numpy as np

from knn_core.blocks import Threads, blocks
from knn_core.maps.candidates import Candidates
from knn_core.maps.canvas import LEAF, Canvas, Regions, vote_on_cells
from knn_core.maps.geometry import Ends, Geometry
from knn_core.maps.tiles import BATCH_SIZE, Tiles
from knn_core.ranking import Neighbours
from knn_core.voting import VoteRule

# A tile splits into this many parts along each side, or into two if it has very many candidates.
SPLIT = 4
# So many batches are followed down to their cells before the next start, which bounds memory.
BATCHES_AT_ONCE = 16


class Painter:
    """Paints a map for each of `ks`, over rising `xs` and `ys`."""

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
        self.canvas = Canvas((len(ks), len(ys), len(xs)), codes.dtype, shares)

    def paint(self, n_threads: int) -> Regions:
        side = LEAF
        while side < max(len(self.xs), len(self.ys)):
            side *= SPLIT
        with Threads(n_threads) as threads:
            self._paint(Tiles.whole(side, self.n_rows), threads)
        return self.canvas.finish()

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
        """Cut tiles into parts of the given side. Fill those whose vote is certain; return the others."""
        columns, x_ends = _parts(self.xs, tiles.columns, tiles.side, side)
        rows, y_ends = _parts(self.ys, tiles.rows, tiles.side, side)
        members = tiles.members(self.n_rows)
        candidates = Candidates(
            self.geometry, self.geometry.bounds(x_ends, y_ends, members), members, self.ks
        )
        winners, certain = candidates.foregone(self.rule, self.codes, self.shares)
        n_down, n_across = rows.shape[-1], columns.shape[-1]
        rows, columns = rows.repeat(n_across), columns.repeat(n_down, axis=0).ravel()
        on_grid = (rows < len(self.ys)) & (columns < len(self.xs))
        filled = np.flatnonzero(on_grid & certain)
        self.canvas.fill(side, rows[filled], columns[filled], winners[filled])
        parts = Tiles(
            side, rows, columns, candidates.starts, candidates.counts, candidates.pool.astype(np.int32)
        )
        return parts.only(np.flatnonzero(on_grid & ~certain))

    def _vote(self, tiles: Tiles) -> None:
        """Let every cell of some smallest tiles vote."""
        xs = self.xs.take(tiles.columns[:, None] + np.arange(LEAF), mode="clip")
        ys = self.ys.take(tiles.rows[:, None] + np.arange(LEAF), mode="clip")
        members, k, rule = tiles.members(self.n_rows), self.ks[-1], self.rule
        found, doubtful = self.geometry.estimate_nearest(xs, ys, members, k, rule.distance_precision)
        if doubtful is None or rule.equal_votes:
            cells = self._count(rule, found, members)
        else:
            # With estimated weights, a vote that is nearly tied is in doubt too.
            cells = self._count(rule.cautious(), found, members)
            doubtful |= cells.tied.any(axis=0)
        if doubtful is not None:
            again = np.flatnonzero(doubtful)
            for block in blocks(len(again), members.shape[1]):
                tile, row, column = np.unravel_index(again[block], (len(members), LEAF, LEAF))
                found = self.geometry.nearest(xs[tile, column, None], ys[tile, row, None], members[tile], k)
                cells.put(again[block], self._count(rule, found, members[tile]))
        self.canvas.draw(tiles.rows, tiles.columns, cells)

    def _count(self, rule: VoteRule, found: Neighbours, members: np.ndarray) -> Regions:
        distances, places = found
        places += np.arange(0, members.size, members.shape[1]).repeat(places.shape[1] // len(members))
        return vote_on_cells(rule, self.codes.take(members).take(places), distances, self.ks, self.shares)


def _parts(coordinates: np.ndarray, firsts: np.ndarray, side: int, part_side: int) -> tuple[np.ndarray, Ends]:
    """Along one axis: the first cell of each part of each tile, and the coordinates of its two ends."""
    cells = firsts[:, None] + np.arange(0, min(side, len(coordinates)), part_side)
    return cells, (coordinates.take(cells, mode="clip"), coordinates.take(cells + part_side - 1, mode="clip"))
