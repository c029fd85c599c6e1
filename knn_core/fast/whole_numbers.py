"""On small whole numbers, such as one-hot columns, a float32 matrix product makes no error at all.

Such data is full of equal distances, which a shortlist would have to measure one by one.
"""

import numpy as np

from knn_core.blocks import blocks
from knn_core.fast.measuring import product, queries_per_product
from knn_core.fast.ranking import Ranked, smallest

# float32 holds every whole number up to here.
EXACT_UP_TO = 2**24


def pad_whole_numbers(rows: np.ndarray) -> np.ndarray | None:
    """Returns each row, its squared length and 1, as float32; None unless all are small whole numbers."""
    padded = np.empty((len(rows), rows.shape[1] + 2), np.float32)
    for block in [slice(0, 1), *blocks(*rows.shape)]:
        lengths = np.vecdot(rows[block], rows[block])
        # No partial sum of the product exceeds (|q| + |x|)^2.
        if 4 * lengths.max() >= EXACT_UP_TO or (np.rint(rows[block]) != rows[block]).any():
            return None
        padded[block, :-2], padded[block, -2], padded[block, -1] = rows[block], lengths, 1
    return padded


def nearest_whole_numbers(rows: np.ndarray, queries: np.ndarray, k: int) -> Ranked:
    """Returns Euclidean neighbours, for rows and queries from `pad_whole_numbers`."""
    factors = np.column_stack([-2 * queries[:, :-2], queries[:, -1], queries[:, -2]])
    # Where there are bits to spare, a fraction that rises with the row breaks every tie.
    steps = 1 << len(rows).bit_length()
    if (4 * max(rows[:, -2].max(), queries[:, -2].max()) + 1) * steps <= EXACT_UP_TO:
        rows = rows.copy()
        rows[:, -2] += np.arange(len(rows)) / steps
    found = Ranked.empty(k, len(queries))
    for block in blocks(len(queries), 1, queries_per_product(*rows.shape)):
        squares, indices = smallest(product(factors[block], rows), k)
        found.put(block, Ranked(np.sqrt(np.floor(squares)), indices))
    return found
