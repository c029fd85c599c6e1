"""Of many copies of one row, only the first k can ever be among the k nearest."""

import numpy as np

from knn_core.blocks import blocks

SAMPLE_SIZE = 512


def without_surplus_copies(rows: np.ndarray, k: int) -> np.ndarray | None:
    """Returns the rising indices of the rows worth searching, or None where too few would go to matter."""
    if len(rows) < max(4 * k, SAMPLE_SIZE) or not _repeats_often(rows):
        return None
    order = np.argsort(_fingerprints(rows), kind="stable")
    is_first = np.ones(len(rows), dtype=bool)
    for block in blocks(len(rows) - 1, rows.shape[1]):
        ordered = rows.take(order[block.start : block.stop + 1], axis=0)
        is_first[1:][block] = (ordered[1:] != ordered[:-1]).any(axis=1)
    positions = np.arange(len(rows))
    copy_numbers = positions - np.maximum.accumulate(positions * is_first)
    kept = np.sort(order[copy_numbers < k])
    return kept if len(kept) < 0.9 * len(rows) else None


def _repeats_often(rows: np.ndarray) -> bool:
    sample = np.sort(_fingerprints(rows[:: len(rows) // SAMPLE_SIZE]))
    return bool(np.mean(sample[1:] == sample[:-1]) > 0.05)


def _fingerprints(rows: np.ndarray) -> np.ndarray:
    """Returns a number for each row that is equal for equal rows, and rarely for others."""
    return np.einsum("ij,j->i", rows, np.sin(np.arange(1, rows.shape[1] + 1)))
