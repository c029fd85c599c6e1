"""Quick ways to shortlist the nearest rows. None is exact, so each says how wrong it can be."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist, pdist
from sklearn.neighbors import BallTree

from knn_core.blocks import BLOCK_SIZE, blocks
from knn_core.fast.measuring import (
    SIMPLE_POWERS,
    UNDERFLOW,
    all_pairs,
    power_sums,
    product,
    queries_per_product,
    rounding,
)
from knn_core.fast.ranking import Ranked, smallest


class Shortlist(NamedTuple):
    """Likely neighbours, all (width, n_queries). Each listed row's distance lies from `low` to `high`.

    Both bounds rise along the list, and no row left off it is nearer than the last `low`.
    """

    indices: np.ndarray
    low: np.ndarray
    high: np.ndarray
    hopeless: np.ndarray | bool = False  # for each query: a longer list would settle nothing


# Given which of a block's queries to serve, and how many rows to list for each.
MakeShortlist = Callable[[np.ndarray, int], Shortlist]


class Shortlister(Protocol):
    block_queries: int  # how many queries to look at together
    spare: int  # how many rows beyond k usually settle the k nearest
    longest_list: int  # beyond this, a surer way is quicker

    def look(self, queries: np.ndarray) -> MakeShortlist: ...


class TreeShortlister:
    """scipy's KD-tree or scikit-learn's ball tree: the quickest way with few features."""

    block_queries = BLOCK_SIZE

    def __init__(self, rows: np.ndarray, power: float, ball: bool, leaf_size: int) -> None:
        self.n_rows, self.n_features = n_rows, n_features = rows.shape
        # The tree searches by the closest simple norm, which differs by at most n_features^|1/p - 1/tree_p|.
        p = min(SIMPLE_POWERS, key=lambda p: abs(1 / p - 1 / power))
        factor = n_features ** (1 / power - 1 / p)
        self.low_factor = min(factor, 1) * (1 - rounding(n_features, power))
        self.high_factor = max(factor, 1) * (1 + rounding(n_features, power))
        self.spare = 1 if factor == 1 else 4 * n_features
        self.longest_list = max(32, n_rows >> (n_features + 1)) if factor == 1 else n_rows // 4
        self.options = {} if ball else {"p": p}
        if ball:
            self.tree = BallTree(rows, leaf_size, metric="minkowski", p=p)
        else:
            self.tree = cKDTree(rows, leaf_size, balanced_tree=False, compact_nodes=False)

    def look(self, queries: np.ndarray) -> MakeShortlist:
        def shortlist(which: np.ndarray, width: int) -> Shortlist:
            distances, indices = Ranked.empty(width, len(which))
            rows_visited = min(self.n_rows, (width + 30) << self.n_features)
            for block in blocks(len(which), rows_visited * (self.n_features + 4), 2**24):
                found = self.tree.query(queries.take(which[block], axis=0), width, **self.options)
                distances[:, block], indices[:, block] = (part.reshape(-1, width).T for part in found)
            low, high = distances * self.low_factor - UNDERFLOW, distances * self.high_factor + UNDERFLOW
            return Shortlist(indices, low, high)

        return shortlist


def filled_dimensions(rows: np.ndarray) -> float:
    """Estimates how many dimensions a tree must search: in d, 4 times the rows lie within 4^(1/d) as far."""
    sample = _sample(rows, 256)
    second, eighth = np.sort(cdist(sample, sample))[:, [2, 8]].T
    growth = np.mean(np.log((eighth + UNDERFLOW) / (second + UNDERFLOW)))
    # A small sample shows fewer dimensions than there are.
    return float(1 + 1.3 * np.log(4) / max(growth, 0.01))


def few_columns_decide(rows: np.ndarray) -> bool:
    """Tells whether the three widest columns alone rule out nearly every row, as an unscaled income does."""
    sample = _sample(rows, 64)
    lower, upper = np.sort(sample, axis=0)[[len(sample) // 4, -len(sample) // 4]]
    widest = np.argsort(upper - lower)[-3:]
    others = np.diff(np.delete(sample, widest, axis=1), axis=0)
    usual_gap = np.sort(np.vecdot(others, others))[len(others) // 2]
    return bool(np.mean(pdist(sample[:, widest], "sqeuclidean") <= usual_gap) < 0.01)


class ManhattanShortlister:
    """scipy's compiled loop over all pairs, which adds the features in another order than we do."""

    spare = 8

    def __init__(self, rows: np.ndarray) -> None:
        self.rows = rows
        self.block_queries = max(1, 4 * BLOCK_SIZE // len(rows))
        self.longest_list = len(rows)

    def look(self, queries: np.ndarray) -> MakeShortlist:
        table = all_pairs(partial(cdist, metric="cityblock"), queries, self.rows, 2**25)
        error = rounding(self.rows.shape[1], 1)

        def shortlist(which: np.ndarray, width: int) -> Shortlist:
            distances, indices = _lowest(table, which, width)
            return Shortlist(indices, distances * (1 - error), distances * (1 + error))

        return shortlist


class PowerShortlister:
    """Any other Minkowski power, in float32, where numpy works on several numbers at once."""

    spare = 4
    largest_power = 16  # beyond this, most sums leave float32's range

    def __init__(self, rows: np.ndarray, power: float) -> None:
        self.power, self.centre = power, _middle(rows)
        self.rows = self._centred(rows)
        self.block_queries = max(1, BLOCK_SIZE // len(rows))
        self.longest_list = len(rows) // 2

    def look(self, queries: np.ndarray) -> MakeShortlist:
        p, single, centred = self.power, np.finfo(np.float32), self._centred(queries)
        with np.errstate(over="ignore", under="ignore"):
            table = all_pairs(lambda a, b: power_sums(a[:, None] - b, p), centred, self.rows, BLOCK_SIZE)
        error = (queries.shape[1] + 1024) * float(single.eps)
        # Rounding to float32 moved each point a little, and the smallest powers underflowed.
        slack = 4 * float(single.eps) * np.abs(queries - self.centre).sum(axis=1)
        slack += (4 * queries.shape[1] * float(single.tiny)) ** (1 / p)

        def shortlist(which: np.ndarray, width: int) -> Shortlist:
            sums, indices = _lowest(table, which, width)
            low = np.minimum(sums, float(single.max) / 2) ** (1 / p) * (1 - error) - slack[which]
            high = np.where(sums < 1e30, sums ** (1 / p) * (1 + error) + slack[which], np.inf)
            return Shortlist(indices, low, high, low[-1] < 0.9 * high[-1])

        return shortlist

    def _centred(self, rows: np.ndarray) -> np.ndarray:
        """Centres and clips the rows.

        Clipping only shortens distances, and leaves those it changes too long to get an upper bound.
        """
        centred = np.empty(rows.shape, np.float32)
        for block in blocks(*rows.shape):
            centred[block] = np.clip(rows[block] - self.centre, -1e37, 1e37)
        return centred


class ProductShortlister:
    """|q - x|^2 = |q|^2 - 2 q.x + |x|^2 for all pairs in one matrix product: quickest with many features.

    Its error is at most `self.error` * (|q|^2 + |x|^2). Centring keeps those lengths small,
    and taking that much off them makes every entry of the product a lower bound.
    """

    spare = 3

    def __init__(self, rows: np.ndarray, angular: bool, dtype: type[np.floating]) -> None:
        n_rows, n_features = rows.shape
        self.angular, self.dtype = angular, dtype
        self.error = (n_features + 8) * 2 * float(np.finfo(dtype).eps)
        self.underflow = (n_features + 8) * float(np.finfo(dtype).tiny)
        self.centre = _middle(rows)
        self.columns, lengths, fits = self._centred(rows)
        self.columns[:, -2], self.columns[:, -1] = lengths * (1 - self.error), 1
        self.usable = bool(fits.all()) and self.error < 0.1
        self.block_queries = queries_per_product(n_rows, n_features)
        self.longest_list = n_rows // 8 if dtype is np.float32 else n_rows

    def look(self, queries: np.ndarray) -> MakeShortlist:
        factors, lengths, fits = self._centred(queries)
        # Since |x|^2 <= 2 |q|^2 + 2 |q - x|^2, the error is bounded without looking up each row's length.
        slack = 8 * self.error * lengths + 2 * self.underflow
        factors *= -2
        factors[:, -2], factors[:, -1] = 1, lengths * (1 - self.error) + slack
        table = product(factors, self.columns)  # the slack keeps it above 0, as `smallest` needs
        usable = fits & self.usable

        def shortlist(which: np.ndarray, width: int) -> Shortlist:
            raised, indices = _lowest(table, which, width)
            low = np.maximum(raised - slack[which] - self.underflow, 0) * usable[which]
            high = (raised + self.underflow) / (1 - 4 * self.error)
            high[:, ~usable[which]] = np.inf
            too_rough = (low[-1] < 0.9 * high[-1]) & (self.dtype is np.float32)
            if self.angular:
                # In sparse data, nearly all rows tie at right angles.
                at_right_angles = (low[-1] <= 2) & (high[-1] >= 2)
                return Shortlist(indices, low / 2, high / 2, too_rough | at_right_angles)
            return Shortlist(indices, np.sqrt(low), np.sqrt(high), too_rough)

        return shortlist

    def _centred(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Returns the centred rows with two spare columns, their squared lengths, and which fit the type."""
        padded, lengths = np.zeros((len(rows), rows.shape[1] + 2), self.dtype), np.empty(len(rows))
        centred = padded[:, :-2]
        for block in blocks(*rows.shape):
            with np.errstate(over="ignore"):
                np.subtract(rows[block], self.centre, out=centred[block], casting="same_kind")
                lengths[block] = np.vecdot(centred[block], centred[block])
            if self.angular:  # this puts a zero vector at right angles to everything
                lengths[block] += np.vecdot(rows[block], rows[block]) == 0
        fits = lengths < np.finfo(self.dtype).max / 16
        centred[~fits] = lengths[~fits] = 0
        return padded, lengths, fits


def _sample(rows: np.ndarray, size: int) -> np.ndarray:
    return rows[:: max(1, len(rows) // size)]


def _middle(rows: np.ndarray) -> np.ndarray:
    """Returns a rough median, since one wild value would drag a mean far from every row."""
    sample = _sample(rows, 64)
    return np.sort(sample, axis=0)[len(sample) // 2]


def _lowest(table: np.ndarray, which: np.ndarray, width: int) -> Ranked:
    return smallest(table if len(which) == len(table) else table[which], width, earliest=False)
