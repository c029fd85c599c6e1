"""A metric's own formula on arrays that suit numpy, and how far rounding can move its result."""

from collections.abc import Callable

import numpy as np

from knn_core.blocks import BLOCK_SIZE, blocks
from knn_core.distances import Metric

# numpy adds fewer numbers than this from left to right, so their layout in memory changes no bit.
FEW_FEATURES = 8
# Distances below this may have been lost altogether, when their squares underflowed.
UNDERFLOW = 1e-150
# The powers that need no `pow`, which is slow and can overflow.
SIMPLE_POWERS = (2.0, 1.0, np.inf)


def rounding(n_features: int, p: float) -> float:
    """Returns a bound on the relative error of a distance, in whatever order it was summed."""
    # The error of a general p-th root grows with the logarithm of the distance.
    return (n_features + (8 if p in SIMPLE_POWERS else 1024)) * float(np.finfo(float).eps)


def by_feature(rows: np.ndarray) -> np.ndarray:
    """Returns the same values, with few features each in its own run of memory, where numpy is quicker."""
    if rows.shape[-1] >= FEW_FEATURES:
        return rows
    others = range(rows.ndim - 1)
    return np.ascontiguousarray(rows.transpose(-1, *others)).transpose(*(axis + 1 for axis in others), 0)


def measure(metric: Metric, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return metric.between(by_feature(a), by_feature(b))


def measure_pairs(
    metric: Metric, queries: np.ndarray, rows: np.ndarray, which: np.ndarray, indices: np.ndarray
) -> np.ndarray:
    """Measures from `queries[which[i]]` to `rows[indices[i]]`, for each i."""
    distances = np.empty(len(which))
    for block in blocks(len(which), rows.shape[1], BLOCK_SIZE // 4):
        distances[block] = measure(metric, queries.take(which[block], 0), rows.take(indices[block], 0))
    return distances


def all_pairs(
    formula: Callable[[np.ndarray, np.ndarray], np.ndarray],
    queries: np.ndarray,
    rows: np.ndarray,
    block_size: int,
) -> np.ndarray:
    """Returns `formula(queries, rows)`, (queries, rows), on `block_size` differences at a time."""
    if queries.size * len(rows) <= block_size:
        return formula(queries, rows)
    table = np.empty((len(queries), len(rows)))
    for some in blocks(len(rows), rows.shape[1], block_size):
        for block in blocks(len(queries), rows[some].size, block_size):
            table[block, some] = formula(queries[block], rows[some])
    return table


def product(factors: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Returns `factors @ columns.T`, with checkpoints."""
    table = np.empty((len(factors), len(columns)), columns.dtype)
    for some in blocks(len(columns), factors.size, 2**30):
        np.matmul(factors, columns[some].T, out=table[:, some])
    return table


def queries_per_product(n_rows: int, n_features: int) -> int:
    """Returns how many queries to multiply at once. Few are slow, so this may exceed the usual block."""
    # Merely allocating a very large table delays a checkpoint, so only many features earn one.
    most = min(max(48 * BLOCK_SIZE // n_rows, n_features), 128 * BLOCK_SIZE // n_rows)
    return max(1, min(max(8 * BLOCK_SIZE // n_rows, 256), most))


def power_sums(gaps: np.ndarray, p: float) -> np.ndarray:
    """Returns the sum of |gaps|^p over the last axis, without `pow`. It overwrites the gaps."""
    np.abs(gaps, out=gaps)
    if p % 1 == 0 and 2 < p <= 16:
        powers = gaps * gaps
        for _ in range(int(p) - 3):
            powers *= gaps
        return np.vecdot(powers, gaps)
    with np.errstate(divide="ignore"):
        np.log(gaps, out=gaps)
    gaps *= p
    return np.einsum("...i->...", np.exp(gaps, out=gaps))
