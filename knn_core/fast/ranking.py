"""Pick the k smallest of each row of distances. Of equal distances, the earlier comes first."""

from typing import NamedTuple

import numpy as np

from knn_core.blocks import BLOCK_SIZE, blocks

# A table of more numbers than this is ranked in parts, with a checkpoint between them.
LARGE_TABLE = 24 * BLOCK_SIZE
# Rows up to this long sort quicker than they partition.
SHORT_ROW = 256


class Ranked(NamedTuple):
    """Distances and rows, both (k, n_queries), nearest first: numpy is quickest with the long axis last."""

    distances: np.ndarray
    indices: np.ndarray

    @staticmethod
    def empty(k: int, n_queries: int) -> "Ranked":
        return Ranked(np.empty((k, n_queries)), np.empty((k, n_queries), dtype=np.intp))

    def part(self, queries: slice) -> "Ranked":
        """Returns a view of some queries, to be written to."""
        return Ranked(self.distances[:, queries], self.indices[:, queries])

    def put(self, positions: slice | np.ndarray, others: "Ranked") -> None:
        """Copies the first k of `others` to the queries at these rising positions."""
        if isinstance(positions, np.ndarray) and positions[-1] - positions[0] < len(positions):
            positions = slice(positions[0], positions[-1] + 1)  # no gaps, and a slice copies quicker
        k = len(self.indices)
        self.distances[:, positions], self.indices[:, positions] = others.distances[:k], others.indices[:k]


def as_bits(distances: np.ndarray) -> np.ndarray:
    """Views floats of at least 0 as integers, which have the same order and compare quicker."""
    return distances.view(f"i{distances.itemsize}")


def true_indices(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns what `np.nonzero` does, which is slow in two dimensions."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])


def smallest(table: np.ndarray, k: int, earliest: bool = True) -> Ranked:
    """Returns the first k of a stable argsort of each row of `table`, (n_queries, width), but far quicker.

    Without `earliest`, any of the columns that tie for the last place may take it.
    """
    if table.size > LARGE_TABLE and len(table) > 1:
        found = Ranked.empty(k, len(table))
        for block in blocks(len(table), table.shape[1], LARGE_TABLE):
            found.put(block, smallest(table[block], k, earliest))
        return found
    columns = _candidate_columns(table, k, earliest)
    if columns is None:
        return _sort_packed(table, k)
    rows = np.arange(len(table))
    distances, positions = _sort_packed(table.take(columns + rows[:, None] * table.shape[1]), k)
    return Ranked(distances, columns[rows, positions])


def kth_smallest(table: np.ndarray, k: int) -> np.ndarray:
    """Returns the k-th smallest of each row of `table`."""
    if k == 1:  # along short rows, argmin is quicker than min
        return table[np.arange(len(table)), table.argmin(axis=1)]
    bits = as_bits(table)
    ranked = np.sort(bits) if table.shape[1] <= SHORT_ROW else np.partition(bits, k - 1)
    return ranked[:, k - 1].view(table.dtype)


def _candidate_columns(table: np.ndarray, k: int, earliest: bool) -> np.ndarray | None:
    """Returns a few rising columns per row that hold its k smallest, or None where that would save little.

    The smallest entries lie in the groups with the smallest minima, and minima are cheap to find.
    """
    n_rows, width = table.shape
    group_size = int(np.sqrt(width / k / 2))
    if k == 1 or group_size < 4:
        return None
    n_groups = width // group_size
    grouped = as_bits(table)[:, : group_size * n_groups]
    # Minima are cheapest when the groups interleave.
    minima = grouped.reshape(n_rows, group_size, n_groups).min(axis=1)
    lowest, groups = _sort_packed(minima.view(table.dtype), k + 1)
    members = np.sort(groups[:-1].T)[:, None] + n_groups * np.arange(group_size)[:, None]
    members = members.reshape(n_rows, -1)
    if earliest and len(tied := np.flatnonzero(lowest[k] == lowest[k - 1])):
        # Of equally low groups, the first holds the earliest column only if each is an unbroken run.
        # Those minima are slow, so only the rows with such a tie get them.
        minima = np.minimum.reduceat(grouped[tied], np.arange(0, grouped.shape[1], group_size), axis=1)
        runs = np.sort(_sort_packed(minima.view(table.dtype), k).indices.T)
        members[tied] = (group_size * runs[:, :, None] + np.arange(group_size)).reshape(len(tied), -1)
    ungrouped = np.arange(group_size * n_groups, width)
    return np.hstack([members, np.broadcast_to(ungrouped, (n_rows, len(ungrouped)))])


def _sort_packed(table: np.ndarray, k: int) -> Ranked:
    """Ranks by a plain sort, with each distance's column in its last bits: an argsort is far slower."""
    width = table.shape[1]
    table = np.ascontiguousarray(table, dtype=float)
    row_starts = np.arange(0, table.size, width)
    if k == 1:
        columns = table.argmin(axis=1)[None]
        return Ranked(table.take(columns + row_starts), columns)
    column_bits = (1 << (width - 1).bit_length()) - 1
    keys = as_bits(table) & ~column_bits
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
        candidates = keys[:, :depth] & column_bits
        values = table.take(candidates + row_starts[rows, None])
        order = np.argsort(values, axis=1, kind="stable")[:, :k] + np.arange(0, values.size, depth)[:, None]
        distances[:, rows], columns[:, rows] = values.take(order).T, candidates.take(order).T
    return Ranked(distances, columns)


def sort_ranked(distances: np.ndarray, indices: np.ndarray) -> None:
    """Puts nearly sorted (width, n_queries) arrays in order of distance, then of index, in place."""
    unsure = np.flatnonzero((distances[1:] <= distances[:-1]).any(axis=0))
    if len(unsure):
        # Complex numbers sort by their real part and then by their imaginary part.
        pairs = np.empty((len(unsure), len(distances)), dtype=complex)
        pairs.real, pairs.imag = distances[:, unsure].T, indices[:, unsure].T
        pairs.sort(axis=1, kind="stable")
        distances[:, unsure], indices[:, unsure] = pairs.real.T, pairs.imag.T
