"""k-nearest neighbours in its plainest form: measure, sort, count. Then a tree that measures less."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike


class KNN:
    """Gives each new point the most common label among its k nearest training points."""

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, x: ArrayLike, y: ArrayLike) -> Self:
        """Remembers the points and their labels. There is nothing to learn."""
        self.points = np.asarray(x, dtype=float)
        self.labels = np.asarray(y)
        if self.points.ndim != 2 or len(self.points) != len(self.labels):
            raise ValueError(
                f"Expected a row of x per label, got {self.points.shape} and {len(self.labels)}."
            )
        if not 1 <= self.k <= len(self.points):
            raise ValueError(f"Expected k from 1 to {len(self.points)}, got {self.k}.")
        return self

    def predict(self, x: ArrayLike) -> np.ndarray:
        return np.array([self.classify(query) for query in np.asarray(x, dtype=float)])

    def classify(self, query: np.ndarray) -> Any:
        if query.shape != self.points[0].shape or not np.isfinite(query).all():
            raise ValueError(f"Expected {self.points[0].size} features, none NaN or infinite, got {query}.")
        # 1. Measure the straight-line distance to every training point.
        distances = np.sqrt(((self.points - query) ** 2).sum(axis=1))
        # 2. Sort, and keep the k nearest. Of two equally near points, the earlier comes first.
        nearest = np.argsort(distances, kind="stable")[: self.k]
        # 3. Count their labels. A tie goes to the label met first: the one with the nearest point.
        votes = Counter(self.labels[nearest])
        return max(votes, key=lambda label: votes[label])

    def score(self, y_true: ArrayLike, y_pred: ArrayLike) -> float:
        """Returns the share of predictions that are right."""
        return float(np.mean(np.asarray(y_true) == np.asarray(y_pred)))


@dataclass(frozen=True, eq=False)
class Node:
    row: int  # the point that the cut passes through
    axis: int  # the feature that it cuts
    left: "Node | None"
    right: "Node | None"
    box: tuple[np.ndarray, np.ndarray]  # the low and high corners of the space that it covers


class Step(NamedTuple):
    kind: Literal["down", "measure", "back", "skip"]
    node: Node
    radius: float  # the k-th best distance so far; infinite until k points are measured


class Search(NamedTuple):
    rows: np.ndarray  # nearest first
    distances: np.ndarray
    steps: list[Step]


class KDTree:
    """Halves the points along each feature in turn, so that a search can skip whole boxes of them."""

    def __init__(self, points: ArrayLike) -> None:
        self.points = np.asarray(points, dtype=float)
        if self.points.ndim != 2 or not self.points.size or not np.isfinite(self.points).all():
            raise ValueError(
                f"Expected rows of numbers, none NaN or infinite, got shape {self.points.shape}."
            )
        far = np.full(self.points.shape[1], np.inf)
        self.root = self.build(list(range(len(self.points))), 0, -far, far)

    def build(self, rows: list[int], axis: int, low: np.ndarray, high: np.ndarray) -> Node:
        # Cut the box at the median point. Those before it go left, and those after it right.
        rows = sorted(rows, key=lambda row: (self.points[row, axis], row))
        middle, next_axis = len(rows) // 2, (axis + 1) % len(low)
        before, row, after = rows[:middle], rows[middle], rows[middle + 1 :]
        left_high, right_low = high.copy(), low.copy()
        left_high[axis] = right_low[axis] = self.points[row, axis]
        left = self.build(before, next_axis, low, left_high) if before else None
        right = self.build(after, next_axis, right_low, high) if after else None
        return Node(row, axis, left, right, (low, high))

    def nearest(self, q: ArrayLike, k: int = 1, tolerance: float = 0) -> Search:
        """Finds the k nearest points. Distances within `tolerance` of each other count as equal."""
        query = np.asarray(q, dtype=float)
        if query.shape != self.points[0].shape or not np.isfinite(query).all():
            raise ValueError(f"Expected {self.points[0].size} features, none NaN or infinite, got {query}.")
        if not 1 <= k <= len(self.points):
            raise ValueError(f"Expected k from 1 to {len(self.points)}, got {k}.")
        best: list[tuple[float, int]] = []  # (distance, row): of equally near points, the earlier sorts first
        steps: list[Step] = []

        def distance(point: np.ndarray) -> float:
            measured = float(np.sqrt(((point - query) ** 2).sum()))
            return next((known for known, _ in best if abs(known - measured) <= tolerance), measured)

        def radius() -> float:
            return best[-1][0] if len(best) == k else np.inf

        def visit(node: Node, parent: Node | None) -> None:
            # 1. Skip a box that lies wholly outside the circle. One that touches it may hold an earlier row.
            if distance(query.clip(*node.box)) > radius():
                steps.append(Step("skip", node, radius()))
                return
            # 2. Go down the query's own side of the cut first.
            steps.append(Step("down", node, radius()))
            is_left = query[node.axis] < self.points[node.row, node.axis]
            own_side, other_side = (node.left, node.right) if is_left else (node.right, node.left)
            if own_side:
                visit(own_side, node)
            # 3. Measure this node's point, which may shrink the circle.
            best[:] = sorted([*best, (distance(self.points[node.row]), node.row)])[:k]
            steps.append(Step("measure", node, radius()))
            # 4. Try the other side, then back up.
            if other_side:
                visit(other_side, node)
            if parent:
                steps.append(Step("back", parent, radius()))

        visit(self.root, None)
        distances, rows = zip(*best, strict=True)
        return Search(np.array(rows), np.array(distances), steps)
