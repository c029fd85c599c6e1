"""From any grid to one that tiles can paint."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler

from knn_core.fast.index import Index
from knn_core.fast.maps.angular import AngularGeometry
from knn_core.fast.maps.flat import flat_geometry
from knn_core.fast.maps.geometry import Geometry
from knn_core.fast.maps.layers import each_layer
from knn_core.fast.maps.painter import Painter
from knn_core.fast.maps.row_order import lift_later_rows
from knn_core.plane import Plane
from knn_core.voting import Sharing, VoteRule, Votes
from knn_core.weights import EQUAL_VOTES

SCALERS = (StandardScaler, MinMaxScaler, MaxAbsScaler, RobustScaler)


def scale_axes(
    steps: list[Any], transform: Callable[[np.ndarray], Any], xs: np.ndarray, ys: np.ndarray
) -> tuple[np.ndarray, np.ndarray] | None:
    """Scales the grid's axes, or returns None. A scaler treats each feature alone, so a grid stays a grid."""
    if not steps or not all(type(step) in SCALERS and step.n_features_in_ == 2 for step in steps):
        return None
    length = max(len(xs), len(ys))
    scaled = np.asarray(transform(np.column_stack([np.resize(xs, length), np.resize(ys, length)])))
    return scaled[: len(xs), 0], scaled[: len(ys), 1]


def paint(
    index: Index | None,
    codes: np.ndarray,
    rule: VoteRule,
    plane: Plane,
    xs: np.ndarray,
    ys: np.ndarray,
    ks: range,
    sharing: Sharing | None,
    n_jobs: int | None,
) -> Votes | None:
    """Returns the vote at every cell for each k: (len(ks), len(ys), len(xs))."""
    if index is None or index.is_sparse:
        return None
    if (error := index.metric.input_error) is not None:
        if not (lifted := lift_later_rows(index, plane, xs, ys, error, rule.weights not in EQUAL_VOTES)):
            return None
        index, plane = lifted
    kept, index = index.thinned(ks[-1])
    codes = codes if kept is None else codes[kept]
    # Tiles need rising coordinates. Along a zero direction, all cells are the same query.
    xs, columns = np.unique(xs * plane.x_direction.any(), return_inverse=True)
    ys, rows = np.unique(ys * plane.y_direction.any(), return_inverse=True)
    setting = index.rows, index.metric, plane, np.array([np.abs(xs).max(), np.abs(ys).max()])
    geometry = AngularGeometry(*setting) if index.metric.angular else flat_geometry(*setting)
    maps = Painter(geometry or Geometry(*setting), codes, rule, xs, ys, ks, sharing).paint(n_jobs)
    return each_layer(maps, lambda layer: _reorder(_reorder(layer, columns, axis=2), rows, axis=1))


def _reorder(layer: np.ndarray, order: np.ndarray, axis: int) -> np.ndarray:
    return layer if np.array_equal(order, np.arange(len(order))) else layer.take(order, axis=axis)
