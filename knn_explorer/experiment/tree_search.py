"""The textbook KD-tree on two features, and the pin's search through it, in the map's coordinates."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from knn_core.equal_distances import distance_errors
from knn_core.textbook import KDTree
from knn_explorer.experiment.pin import PinnedPoint

KINDS = ("down", "measure", "back", "skip")


@dataclass(frozen=True, eq=False)
class TreeSearch:
    cuts: np.ndarray  # (nodes, 4): each line's two ends
    depths: np.ndarray
    # The rest have one entry for each step.
    kinds: np.ndarray
    rows: np.ndarray  # indices into the data
    boxes: np.ndarray  # (steps, 4): the corners of the space that the step's node covers
    reaches: np.ndarray  # (steps, 2): the radius along each axis, or 0 until k points have been found
    measured: np.ndarray  # how many so far


def search_tree(pin: PinnedPoint, k: int) -> TreeSearch:
    experiment, projection, axes = pin.experiment, pin.projection, list(pin.experiment.axes)
    points = experiment.scaled[experiment.train][:, axes]
    tree, far = KDTree(points), 100 * (np.ptp(points, axis=0).max() or 1)

    def on_map(corners: Any) -> np.ndarray:
        offsets = np.clip(np.reshape(corners, (-1, 2)) - points[0], -far, far)
        return (projection.positions[experiment.train[0]] + projection.from_plane(offsets)).reshape(-1, 4)

    def cuts_below(node: Any, depth: int) -> Iterator[tuple[np.ndarray, int]]:
        if node is not None and (node.left or node.right):
            ends = np.array(node.box, float)
            ends[:, node.axis] = points[node.row, node.axis]
            yield ends, depth
            yield from cuts_below(node.left, depth + 1)
            yield from cuts_below(node.right, depth + 1)

    tolerance = 0.0
    if experiment.input_error is not None:
        last = pin.explain(k).distances[None, -1:]
        tolerance = 2 * distance_errors(pin.query[None], last, experiment.input_error).item()
    cuts, steps = list(cuts_below(tree.root, 0)), tree.nearest(pin.query[axes], k, tolerance).steps
    kinds = np.array([KINDS.index(step.kind) for step in steps], np.uint8)
    radii = np.nan_to_num([[step.radius] * 2 for step in steps], posinf=0)
    return TreeSearch(
        cuts=on_map([ends for ends, _ in cuts]),
        depths=np.array([depth for _, depth in cuts], np.uint8),
        kinds=kinds,
        rows=experiment.train[[step.node.row for step in steps]],
        boxes=on_map([step.node.box for step in steps]),
        reaches=projection.from_plane(radii),
        measured=np.cumsum(kinds == KINDS.index("measure"), dtype=np.uint32),
    )
