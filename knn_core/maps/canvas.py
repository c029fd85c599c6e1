"""The arrays of a map, written a tile at a time."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from knn_core.voting import VoteRule, winners_share

# The side of the smallest tiles, in cells.
LEAF = 4


class Regions(NamedTuple):
    """Each (len(ys), len(xs)), after a first axis of k where there are several."""

    winner: np.ndarray  # indices into classes_
    tied: np.ndarray  # whether the tie rule chose the winner
    share: np.ndarray | None  # the winner's share of the vote

    @staticmethod
    def blank(shape: tuple[int, ...], dtype: np.dtype, shares: bool) -> "Regions":
        """Every cell won outright by the first class."""
        return Regions(
            np.zeros(shape, dtype), np.zeros(shape, bool), np.ones(shape, np.float32) if shares else None
        )

    def put(self, cells: slice | np.ndarray, others: "Regions") -> None:
        for layer, values in zip(self, others, strict=True):
            if layer is not None:
                layer[:, cells] = values

    def each(self, change: Callable[[np.ndarray], np.ndarray]) -> "Regions":
        return Regions(
            change(self.winner), change(self.tied), None if self.share is None else change(self.share)
        )


def vote_on_cells(
    rule: VoteRule, codes: np.ndarray, distances: np.ndarray, ks: range, shares: bool
) -> Regions:
    """From each cell's neighbours, (k_max, cells), to its outcome for each k, (len(ks), cells)."""
    sharing = winners_share if shares else None
    if len(ks) == 1:
        return Regions(*rule.vote(codes, distances, sharing)).each(lambda layer: layer[None])
    return Regions(*rule.vote_each_k(codes, distances, sharing, ks[0]))


class Canvas:
    """Tiles are squares of cells, placed by their first row and column."""

    def __init__(self, shape: tuple[int, int, int], dtype: np.dtype, shares: bool) -> None:
        self.shape = shape
        n_maps, *sides = shape
        self.leaves_down, self.leaves_across = (-(-side // LEAF) for side in sides)
        padded = (n_maps, self.leaves_down * LEAF, self.leaves_across * LEAF)
        self.layers = Regions.blank(padded, dtype, shares)
        self.fills: list[tuple[int, np.ndarray, np.ndarray, np.ndarray]] = []

    def fill(self, side: int, rows: np.ndarray, columns: np.ndarray, winners: np.ndarray) -> None:
        """Give each tile wholly to one class, in every map."""
        self.fills.append((side, rows, columns, winners))

    def draw(self, rows: np.ndarray, columns: np.ndarray, cells: Regions) -> None:
        """Write smallest tiles cell by cell, from (n_maps, tiles * LEAF * LEAF) arrays."""
        # One row of a tile moves as a single item, which saves numpy a step per cell.
        runs = ((rows[:, None] + np.arange(LEAF)) * self.leaves_across + columns[:, None] // LEAF).ravel()
        runs = runs + np.arange(self.shape[0])[:, None] * (self.leaves_down * LEAF * self.leaves_across)
        for layer, values in zip(self.layers, cells, strict=True):
            if layer is not None and values is not None:
                run = np.dtype(f"{'u' if layer.itemsize <= 2 else 'V'}{LEAF * layer.itemsize}")
                layer.view(run).reshape(-1)[runs] = np.ascontiguousarray(values, layer.dtype).view(run)

    def finish(self) -> Regions:
        winner = self.layers.winner
        filled = np.zeros((self.leaves_down, self.leaves_across), winner.dtype)
        for side in {fill[0] for fill in self.fills}:
            scale = side // LEAF
            coarse = np.zeros([-(-n // scale) for n in filled.shape], winner.dtype)
            for _, rows, columns, winners in (fill for fill in self.fills if fill[0] == side):
                coarse[rows // side, columns // side] = winners
            filled += coarse.repeat(scale, axis=1).repeat(scale, axis=0)[: len(filled), : filled.shape[1]]
        # Drawn cells are 0 in `filled`, and filled cells are still 0 in `winner`.
        winner += filled.repeat(LEAF, axis=1).repeat(LEAF, axis=0)
        _, height, width = self.shape
        return self.layers.each(lambda layer: np.ascontiguousarray(layer[:, :height, :width]))
