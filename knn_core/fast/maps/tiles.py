"""Squares of cells, each with its own list of candidate rows."""

from typing import NamedTuple

import numpy as np

from knn_core.blocks import BLOCK_SIZE

BATCH_SIZE = 2 * BLOCK_SIZE
# Starting another batch takes about as long as working through this many padded numbers.
BATCH_OVERHEAD = BLOCK_SIZE // 2


class Tiles(NamedTuple):
    """Squares of cells.

    Tile i starts at cell (rows[i], columns[i]) and has the candidates `pool[starts[i]:][:counts[i]]`.
    """

    side: int
    rows: np.ndarray
    columns: np.ndarray
    starts: np.ndarray
    counts: np.ndarray
    pool: np.ndarray

    @staticmethod
    def whole(side: int, n_rows: int) -> "Tiles":
        """Returns one tile, with every row a candidate."""
        zero = np.zeros(1, dtype=np.intp)
        return Tiles(side, zero, zero, zero, zero + n_rows, np.arange(n_rows, dtype=np.int32))

    @staticmethod
    def join(parts: "list[Tiles]") -> "Tiles":
        offsets = np.cumsum([0, *(len(part.pool) for part in parts[:-1])])
        moved = [
            part._replace(starts=part.starts + offset) for part, offset in zip(parts, offsets, strict=True)
        ]
        _, *fields = zip(*moved, strict=True)
        return Tiles(parts[0].side, *map(np.concatenate, fields))

    def only(self, which: np.ndarray) -> "Tiles":
        rows, columns = self.rows[which], self.columns[which]
        return Tiles(self.side, rows, columns, self.starts[which], self.counts[which], self.pool)

    def batches(self, cost: int) -> "list[Tiles]":
        """Groups tiles with like numbers of candidates, each of which takes `cost` numbers to work on."""
        order = np.argsort(self.counts)[::-1]
        costs = self.counts[order] * cost
        batches, start = [], 0
        while start < len(order):
            fitting = costs[start : start + max(1, BATCH_SIZE // costs[start])]
            # Stopping early spares the later tiles the padding up to this batch's first.
            spared = (fitting[0] - fitting) * np.arange(len(fitting), 0, -1)
            stop = start + (int(spared.argmax()) if spared.max() > BATCH_OVERHEAD else len(fitting))
            batches.append(self.only(np.sort(order[start:stop])))
            start = stop
        return batches

    def members(self, padding: int) -> np.ndarray:
        """Returns the candidates as one (tiles, width) array."""
        positions = np.arange(self.counts.max())
        members = self.pool.take(self.starts[:, None] + positions, mode="clip")
        return np.where(positions < self.counts[:, None], members, np.intp(padding))
