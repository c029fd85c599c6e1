"""Distances between sparse rows, at a cost that follows the entries they share."""

import numpy as np
from scipy import sparse

from knn_core.blocks import blocks
from knn_core.distances import Metric, choose_metric
from knn_core.fast.measuring import measure
from knn_core.fast.ranking import true_indices

# A result this small beside the terms it came from has lost digits, and is measured again directly.
CANCELLED = 1 / 64


def prepare_sparse(rows: sparse.csr_array, metric: Metric) -> sparse.csr_array:
    """Does what `Metric.prepare` does, on a copy whose entries are sorted and distinct."""
    rows = sparse.csr_array(rows, copy=True)
    rows.sum_duplicates()
    if metric.angular:
        for p in (np.inf, 2):
            norms = _norms(rows, p)
            rows.data /= np.repeat(np.where(norms > 0, norms, 1), np.diff(rows.indptr))
    return rows


class SparseDistances:
    def __init__(self, rows: sparse.csr_array, metric: Metric) -> None:
        self.rows, self.metric = rows, metric
        self.by_feature = rows.T.tocsr()
        self.sizes = self._sizes(rows)

    def table(self, queries: sparse.csr_array) -> np.ndarray:
        """Returns every distance, (n_queries, n_rows)."""
        p = self.metric.power
        if self.metric.angular:
            products = (queries @ self.by_feature).toarray()
            close = true_indices(products > 1 - CANCELLED)
            table = np.subtract(1, products, out=products)
            table[close] = self._measure(queries, *close) ** 2 / 2
            return table
        if p not in (1, 2):
            pairs = np.indices((queries.shape[0], self.rows.shape[0]))
            return self._measure(queries, *pairs.reshape(2, -1)).reshape(pairs.shape[1:])
        # Rows with no entry in common are as far apart as their sizes say; each shared entry takes some off.
        table = (queries @ self.by_feature).toarray() if p == 2 else self._overlaps(queries)
        table *= -2
        apart = self._sizes(queries)[:, None] + self.sizes
        table += apart
        close = true_indices(table <= np.multiply(apart, CANCELLED, out=apart))
        table[close] = 0
        table **= 1 / p
        table[close] = self._measure(queries, *close)
        return table

    def _sizes(self, rows: sparse.csr_array) -> np.ndarray:
        return (rows * rows if self.metric.power == 2 else abs(rows)).sum(axis=1)

    def _overlaps(self, queries: sparse.csr_array) -> np.ndarray:
        """Returns, for each pair of rows, the sum of min(|q|, |x|) over their shared entries of like sign."""
        overlaps = np.empty((queries.shape[0], self.rows.shape[0]))
        for row in blocks(queries.shape[0], 1, 1):
            start, stop = queries.indptr[row.start : row.stop + 1]
            shared = self.by_feature[queries.indices[start:stop]]
            values = np.repeat(queries.data[start:stop], np.diff(shared.indptr))
            amounts = np.clip(shared.data * np.sign(values), 0, np.abs(values))
            overlaps[row] = np.bincount(shared.indices, amounts, self.rows.shape[0])
        return overlaps

    def _measure(self, queries: sparse.csr_array, which: np.ndarray, indices: np.ndarray) -> np.ndarray:
        """Returns the norms of direct differences, for pairs of a query and a row."""
        distances = np.empty(len(which))
        if len(which):
            pair_size = np.diff(queries.indptr).max() + self.rows.nnz // self.rows.shape[0]
            for block in blocks(len(which), pair_size):
                differences = queries[which[block]] - self.rows[indices[block]]
                distances[block] = _norms(differences, self.metric.power)
        return distances


def _norms(rows: sparse.csr_array, p: float) -> np.ndarray:
    """Returns each row's norm.

    Zeros add nothing to a norm, so each row's entries are packed to the left of a dense array.
    """
    counts = np.diff(rows.indptr)
    norms, (_, norm) = np.zeros(len(counts)), choose_metric("minkowski", p)
    # A row is padded according to its own count alone, so its norm never depends on its company.
    widths = 2 ** np.frexp(counts)[1]
    for width in np.unique(widths):
        alike = np.flatnonzero(widths == width)
        used = np.arange(width) < counts[alike, None]
        packed = np.zeros(used.shape)
        packed[used] = rows.data[(rows.indptr[alike, None] + np.arange(width))[used]]
        norms[alike] = measure(norm, packed, np.zeros((1, width)))
    return norms
