"""Pick the k smallest of each row of distances. Of equal distances, the earlier comes first."""

from typing import NamedTuple

import numpy as np


class Neighbours(NamedTuple):
    """Both (k, n_queries), nearest first: numpy is quickest with the long axis last."""

    distances: np.ndarray
    indices: np.ndarray

    @staticmethod
    def empty(k: int, n_queries: int) -> "Neighbours":
        return Neighbours(np.empty((k, n_queries)), np.empty((k, n_queries), dtype=np.intp))

    def without(self, own_rows: np.ndarray) -> "Neighbours":
        """One neighbour fewer: each query's own row, or the last where earlier copies pushed it out."""
        moved_up = np.logical_or.accumulate(self.indices == own_rows, axis=0)[:-1]
        return Neighbours(*(np.where(moved_up, part[1:], part[:-1]) for part in self))

    def put(self, places: slice | np.ndarray, others: "Neighbours") -> None:
        """Copy the first k of `others` to the queries at these rising places."""
        if isinstance(places, np.ndarray) and places[-1] - places[0] < len(places):
            places = slice(places[0], places[-1] + 1)  # no gaps, and a slice copies quicker
        k = len(self.indices)
        self.distances[:, places], self.indices[:, places] = others.distances[:k], others.indices[:k]


def smallest(table: np.ndarray, k: int) -> Neighbours:
    """The first k of a stable argsort of each row of `table`, (n_queries, width), several times quicker.

    Floats of at least 0 order as their bits do, and numpy sorts integers far quicker than it argsorts.
    So each distance gives up its last few bits to carry its own column through a plain sort.
    """
    width = table.shape[1]
    table = np.ascontiguousarray(table, dtype=float)
    row_starts = np.arange(0, table.size, width)
    if k == 1:
        columns = table.argmin(axis=1)[None]
        return Neighbours(table.take(columns + row_starts), columns)
    column_bits = (1 << (width - 1).bit_length()) - 1
    keys = table.view(np.int64) & ~column_bits
    keys |= np.arange(width)
    keys.sort(axis=1)
    columns = np.bitwise_and(keys[:, :k].T, column_bits, order="C")
    distances = table.take(columns + row_starts)

    # The bits given up may have been the ones that decide, among the k or between the last and the next.
    last_key = keys[:, k - 1] | column_bits
    doubtful = (distances[1:] < distances[:-1]).any(axis=0)
    if k < width:
        doubtful |= keys[:, k] <= last_key
    if doubtful.any():
        rows = np.flatnonzero(doubtful)
        keys = keys[rows]
        depth = np.count_nonzero((keys <= last_key[rows, None]).any(axis=0))
        contenders = keys[:, :depth] & column_bits
        values = table.take(contenders + row_starts[rows, None])
        order = np.argsort(values, axis=1, kind="stable")[:, :k] + np.arange(0, values.size, depth)[:, None]
        distances[:, rows], columns[:, rows] = values.take(order).T, contenders.take(order).T
    return Neighbours(distances, columns)


def sort_neighbours(distances: np.ndarray, indices: np.ndarray) -> None:
    """Put nearly sorted (width, n_queries) arrays in order of distance, then of index, in place."""
    unsure = np.flatnonzero((distances[1:] <= distances[:-1]).any(axis=0))
    if len(unsure):
        # Complex numbers sort by their real part and then by their imaginary part.
        pairs = np.empty((len(unsure), len(distances)), dtype=complex)
        pairs.real, pairs.imag = distances[:, unsure].T, indices[:, unsure].T
        pairs.sort(axis=1, kind="stable")
        distances[:, unsure], indices[:, unsure] = pairs.real.T, pairs.imag.T
