"""Distances that are equal on paper, such as 0.5 - 0.3 and 0.3 - 0.1, although rounding parts them.

`metric_params={"input_error": 0}` switches this on. The number is how far a value may be off beyond
its last bit: 0 for values as typed, and a little more for values that went through a scaler.
"""

import numpy as np

from knn_core.distances import Metric

EPSILON = float(np.finfo(float).eps)
# A large coordinate may well be exact, so it is blamed for no more than this share of a distance.
LARGEST_RELATIVE_ERROR = 1e-5


def zero_the_noise(rows: np.ndarray, input_error: float) -> np.ndarray:
    """Returns the rows with 0 wherever they may be 0, since cosine would take noise for a direction."""
    return np.where(abs(rows) <= input_error, 0.0, rows)


def distance_errors(queries: np.ndarray, distances: np.ndarray, input_error: float) -> np.ndarray:
    """Returns how far rounding can have moved each Minkowski distance, (queries, k)."""
    from_inputs = (EPSILON * abs(queries) + input_error).sum(axis=1, keepdims=True)
    from_arithmetic = EPSILON * (queries.shape[1] + 4) + input_error
    return np.minimum(from_inputs + from_arithmetic * distances, LARGEST_RELATIVE_ERROR * distances)


def _angle_errors(rows: np.ndarray, input_error: float) -> np.ndarray:
    """Returns how far rounding can have turned each row, in radians."""
    lengths = np.linalg.norm(rows, axis=1)
    turns = np.divide(input_error * (1 + lengths), lengths, out=np.zeros(len(rows)), where=lengths > 0)
    return rows.shape[1] * (turns + 2 * EPSILON)


def level(
    rows: np.ndarray,
    queries: np.ndarray,
    metric: Metric,
    input_error: float,
    distances: np.ndarray,
    neighbours: np.ndarray,
) -> None:
    """Gives equally near rows one distance and puts the earlier first, in place. All rows must be ranked."""
    if metric.angular:
        turns = _angle_errors(queries, input_error)[:, None] + _angle_errors(rows, input_error)[neighbours]
        errors = turns * (np.sqrt(2 * distances) + turns)
        distances[distances <= errors] = 0
    else:
        errors = distance_errors(queries, distances, input_error)
    is_equal = np.diff(distances, axis=1) <= errors[:, 1:] + errors[:, :-1]
    tied = np.flatnonzero(is_equal.any(axis=1))
    # Each run of equal distances goes by the rank at which it starts.
    starts = np.zeros((len(tied), len(rows)), np.intp)
    starts[:, 1:] = np.maximum.accumulate(~is_equal[tied] * np.arange(1, len(rows)), axis=1)
    distances[tied] = np.take_along_axis(distances[tied], starts, axis=1)
    starts *= len(rows)
    neighbours[tied] = np.sort(starts + neighbours[tied], axis=1) - starts
