"""Quick ways to shortlist the nearest rows. None is exact, so each says how wrong it can be."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist
from sklearn.neighbors import BallTree

from knn_core.blocks import BLOCK_SIZE
from knn_core.distances import UNDERFLOW, Metric, rounding
from knn_core.ranking import smallest


class Shortlist(NamedTuple):
    """All (width, n_queries). Each listed row's distance lies from `low` to `high`.

    Both bounds rise along the list, and no row left off it is nearer than the last `low`.
    """

    indices: np.ndarray
    low: np.ndarray
    high: np.ndarray


# Given which of a block's queries to serve, and how many rows to list for each.
Lister = Callable[[np.ndarray, int], Shortlist]


class Screen(Protocol):
    block_queries: int  # how many queries to look at together
    spare: int  # how many rows beyond k usually settle the k nearest
    longest_list: int  # beyond this, a finer screen or the plain way is quicker

    def look(self, queries: np.ndarray) -> Lister: ...


class TreeScreen:
    """scipy's KD-tree or scikit-learn's ball tree: the quickest way with few features."""

    block_queries = BLOCK_SIZE

    def __init__(self, rows: np.ndarray, metric: Metric, ball: bool, leaf_size: int) -> None:
        # The tree searches by the closest norm that needs no powers, which are slow and overflow.
        # That norm and the real one differ by a factor of at most n_features^|1/p - 1/tree_p|.
        self.p = min((2.0, 1.0, np.inf), key=lambda p: abs(1 / p - 1 / metric.power))
        factor = rows.shape[1] ** (1 / metric.power - 1 / self.p)
        self.low_factor = min(factor, 1) * (1 - rounding(rows.shape[1], metric.power))
        self.high_factor = max(factor, 1) * (1 + rounding(rows.shape[1], metric.power))
        self.spare = 1 if factor == 1 else 4 * rows.shape[1]
        self.longest_list = len(rows) >> (rows.shape[1] + 1) if factor == 1 else len(rows) // 4
        if ball:
            self.tree = BallTree(rows, leaf_size, metric="minkowski", p=self.p)
        else:
            self.tree = cKDTree(rows, leaf_size, balanced_tree=False, compact_nodes=False)

    def look(self, queries: np.ndarray) -> Lister:
        def shortlist(which: np.ndarray, width: int) -> Shortlist:
            options = {"p": self.p} if isinstance(self.tree, cKDTree) else {}
            found = self.tree.query(queries.take(which, axis=0), width, **options)
            distances, indices = (np.ascontiguousarray(part.reshape(-1, width).T) for part in found)
            low, high = distances * self.low_factor - UNDERFLOW, distances * self.high_factor + UNDERFLOW
            return Shortlist(indices, low, high)

        return shortlist


def filled_dimensions(rows: np.ndarray) -> float:
    """Roughly how many dimensions a tree must search: in d, four times the rows lie within 4^(1/d) as far."""
    sample = rows[:: len(rows) // 256]
    second, eighth = np.sort(cdist(sample, sample))[:, [2, 8]].T
    growth = np.mean(np.log((eighth + UNDERFLOW) / (second + UNDERFLOW)))
    # A small sample shows fewer dimensions than there are.
    return float(1 + 1.3 * np.log(4) / max(growth, 0.01))


class ManhattanScreen:
    """scipy's compiled loop over all pairs, which adds the features in another order than we do."""

    spare = 8

    def __init__(self, rows: np.ndarray) -> None:
        self.rows = rows
        self.block_queries = max(1, 4 * BLOCK_SIZE // len(rows))
        self.longest_list = len(rows)

    def look(self, queries: np.ndarray) -> Lister:
        table = cdist(queries, self.rows, "cityblock")
        error = rounding(self.rows.shape[1], 1)

        def shortlist(which: np.ndarray, width: int) -> Shortlist:
            distances, indices = smallest(_chosen(table, which), width)
            return Shortlist(indices, distances * (1 - error), distances * (1 + error))

        return shortlist


class ProductScreen:
    """|q - x|^2 = |q|^2 - 2 q.x + |x|^2 for all pairs in one matrix product: quickest with many features.

    Its error is at most `self.error` * (|q|^2 + |x|^2). Centring keeps those lengths small,
    and taking that much off them makes every entry of the product a lower bound.
    """

    spare = 3

    def __init__(self, rows: np.ndarray, metric: Metric, dtype: type[np.floating]) -> None:
        n_rows, n_features = rows.shape
        self.angular, self.dtype = metric.angular, dtype
        self.error = (n_features + 8) * 2 * float(np.finfo(dtype).eps)
        self.underflow = (n_features + 8) * float(np.finfo(dtype).tiny)
        self.centre = rows[:: max(1, n_rows // 256)].mean(axis=0)
        self.columns, lengths, fits = self._centred(rows)
        self.columns[:, -2], self.columns[:, -1] = lengths * (1 - self.error), 1
        self.usable = bool(fits.all()) and self.error < 0.1
        # The product slows with few queries, so its table may grow beyond the usual block.
        self.block_queries = max(1, min(max(8 * BLOCK_SIZE // n_rows, 256), 128 * BLOCK_SIZE // n_rows))
        self.longest_list = min(n_rows // 8, 512) if dtype is np.float32 else n_rows

    def look(self, queries: np.ndarray) -> Lister:
        factors, lengths, fits = self._centred(queries)
        # Since |x|^2 <= 2 |q|^2 + 2 |q - x|^2, the error is bounded without looking up each row's length.
        slack = 8 * self.error * lengths + 2 * self.underflow
        factors *= -2
        factors[:, -2], factors[:, -1] = 1, lengths * (1 - self.error) + slack
        table = factors @ self.columns.T  # the slack keeps it above 0, as `smallest` needs
        usable = fits & self.usable

        def shortlist(which: np.ndarray, width: int) -> Shortlist:
            raised, indices = smallest(_chosen(table, which), width)
            low = np.maximum(raised - slack[which] - self.underflow, 0) * usable[which]
            high = (raised + self.underflow) / (1 - 4 * self.error)
            high[:, ~usable[which]] = np.inf
            if self.angular:
                return Shortlist(indices, low / 2, high / 2)
            return Shortlist(indices, np.sqrt(low), np.sqrt(high))

        return shortlist

    def _centred(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The centred rows with two columns to spare, their squared lengths, and which fit the type."""
        padded = np.zeros((len(rows), rows.shape[1] + 2), self.dtype)
        centred = padded[:, :-2]
        with np.errstate(over="ignore"):
            np.subtract(rows, self.centre, out=centred, casting="same_kind")
            lengths = np.vecdot(centred, centred).astype(float)
        if self.angular:
            lengths += ~rows.any(axis=1)  # this puts a zero vector at right angles to everything
        fits = lengths < np.finfo(self.dtype).max / 16
        centred[~fits] = lengths[~fits] = 0
        return padded, lengths, fits


def _chosen(table: np.ndarray, which: np.ndarray) -> np.ndarray:
    return table if len(which) == len(table) else table[which]
