"""The arrays of a map, written a tile at a time."""

from collections.abc import Callable

import numpy as np

from knn_core.blocks import blocks
from knn_core.voting import Votes

# The side of the smallest tiles, in cells.
LEAF = 4


def each_layer(votes: Votes, change: Callable[[np.ndarray], np.ndarray]) -> Votes:
    return Votes(
        change(votes.winner), change(votes.tied), None if votes.shares is None else change(votes.shares)
    )


class MapLayers:
    """The maps being painted. A tile is a square of cells, known by its first row and column."""

    def __init__(self, shape: tuple[int, int, int], dtype: np.dtype, shares: bool) -> None:
        self.shape = shape
        n_maps, *sides = shape
        self.leaves_down, self.leaves_across = (-(-side // LEAF) for side in sides)
        padded = (n_maps, self.leaves_down * LEAF, self.leaves_across * LEAF)
        self.layers = Votes(
            np.zeros(padded, dtype), np.zeros(padded, bool), np.ones(padded, np.float32) if shares else None
        )
        self.fills: list[tuple[int, np.ndarray, np.ndarray, np.ndarray]] = []

    def fill(self, side: int, rows: np.ndarray, columns: np.ndarray, winners: np.ndarray) -> None:
        """Gives each tile wholly to one class, in every map."""
        self.fills.append((side, rows, columns, winners))

    def draw(self, rows: np.ndarray, columns: np.ndarray, cells: Votes) -> None:
        """Writes smallest tiles cell by cell, from (n_maps, tiles * LEAF * LEAF) arrays."""
        # One row of a tile moves as a single item, which saves numpy a step per cell.
        runs = ((rows[:, None] + np.arange(LEAF)) * self.leaves_across + columns[:, None] // LEAF).ravel()
        runs = runs + np.arange(self.shape[0])[:, None] * (self.leaves_down * LEAF * self.leaves_across)
        for layer, values in zip(self.layers, cells, strict=True):
            if layer is not None and values is not None:
                run = np.dtype(f"{'u' if layer.itemsize <= 2 else 'V'}{LEAF * layer.itemsize}")
                layer.view(run).reshape(-1)[runs] = np.ascontiguousarray(values, layer.dtype).view(run)

    def finish(self) -> Votes:
        winner = self.layers.winner
        filled = np.zeros((self.leaves_down, self.leaves_across), winner.dtype)
        for side in {fill[0] for fill in self.fills}:
            scale = side // LEAF
            coarse = np.zeros([-(-n // scale) for n in filled.shape], winner.dtype)
            for _, rows, columns, winners in (fill for fill in self.fills if fill[0] == side):
                coarse[rows // side, columns // side] = winners
            filled += coarse.repeat(scale, axis=1).repeat(scale, axis=0)[: len(filled), : filled.shape[1]]
        # Drawn cells are 0 in `filled`, and filled cells are still 0 in `winner`.
        filled = filled.repeat(LEAF, axis=1).repeat(LEAF, axis=0)
        for some in blocks(len(winner), filled.size // 64):
            winner[some] += filled
        _, height, width = self.shape
        return each_layer(self.layers, lambda layer: np.ascontiguousarray(layer[:, :height, :width]))
