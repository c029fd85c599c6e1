"""Maps for a model with an `input_error`, whose equally near rows go by their order.

Each row is lifted off the plane, along a new feature, by a little more than the row before it.
That outweighs rounding and nothing else, so the usual painter can draw the map.
"""

import numpy as np
from scipy.spatial.distance import pdist

from knn_core.equal_distances import distance_errors
from knn_core.fast.index import Index
from knn_core.plane import Plane

MOST_ROWS = 200
# The most that the lift may add to a distance's power, as a share of that between the two closest rows.
LARGEST_LIFT = 1e-7


def lift_later_rows(
    index: Index, plane: Plane, xs: np.ndarray, ys: np.ndarray, input_error: float, is_weighted: bool
) -> tuple[Index, Plane] | None:
    """Returns the lifted rows and the plane under them, or None where a lift could change an answer."""
    rows, metric, power = index.rows, index.metric, index.metric.power
    if metric.angular or power not in (1, 2) or len(rows) > MOST_ROWS:
        return None
    # Where rows are equally near over a whole area, the lift would part their tied weights.
    if is_weighted and (power == 1 or not (pdist(plane.coordinates(rows)) > 1e-9 * np.ptp(rows)).all()):
        return None
    corners = plane.at(np.array([[xs.min()], [xs.max()]]), np.array([ys.min(), ys.max()])).reshape(4, -1)
    distances = metric.between(corners[:, None], rows)
    step = 4 * (distance_errors(corners, distances, input_error) * distances ** (power - 1)).max()
    gaps = pdist(rows, "minkowski", p=power) ** power
    if step * len(rows) > LARGEST_LIFT * gaps[gaps > 0].min(initial=np.inf):
        return None
    lifted = np.column_stack([rows, (step * np.arange(len(rows))) ** (1 / power)])
    vectors = (np.append(vector, 0) for vector in (plane.origin, *plane.directions))
    return Index(lifted, metric, "brute", index.leaf_size), Plane(*vectors)
