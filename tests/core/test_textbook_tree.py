"""The students' KD-tree against brute force and a textbook's worked example."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from knn_core.textbook import KDTree

# Li Hang, Statistical Learning Methods, chapter 3.
POINTS = [(2, 3), (5, 4), (9, 6), (4, 7), (8, 1), (7, 2)]


def rows_under(node):
    return [node.row, *rows_under(node.left), *rows_under(node.right)] if node else []


def test_the_worked_example():
    tree = KDTree(POINTS)
    root = tree.root
    assert [POINTS[node.row] for node in (root, root.left, root.right)] == [(7, 2), (5, 4), (9, 6)]
    assert_array_equal(root.left.right.box, [[-np.inf, 4], [7, np.inf]])
    rows, distances, steps = tree.nearest([3, 4.5])
    assert rows.tolist() == [0] and distances == pytest.approx([1.803], abs=1e-3)
    assert [(step.kind, POINTS[step.node.row]) for step in steps] == [
        *[("down", (7, 2)), ("down", (5, 4)), ("down", (4, 7)), ("measure", (4, 7))],
        *[("back", (5, 4)), ("measure", (5, 4)), ("down", (2, 3)), ("measure", (2, 3))],
        *[("back", (5, 4)), ("back", (7, 2)), ("measure", (7, 2)), ("skip", (9, 6))],
    ]


@pytest.mark.parametrize("features", [1, 2, 5])
@pytest.mark.parametrize("decimals", [0, 1, 9])
@pytest.mark.parametrize("k", [1, 4, 60])
def test_agrees_with_brute_force_ties_included(features, decimals, k):
    points, queries = np.random.default_rng(k).normal(size=(2, 60, features)).round(decimals)
    tree = KDTree(points)
    for query in queries[:20]:
        rows, distances, steps = tree.nearest(query, k)
        every = np.sqrt(((points - query) ** 2).sum(axis=1))
        assert_array_equal(rows, np.argsort(every, kind="stable")[:k])
        assert_array_equal(distances, every[rows])
        measured = [step for step in steps if step.kind == "measure"]
        skipped = [row for step in steps if step.kind == "skip" for row in rows_under(step.node)]
        assert sorted(skipped + [step.node.row for step in measured]) == list(range(60))
        assert [step.radius == np.inf for step in measured[:k]] == [True] * (k - 1) + [False]
        assert steps[-1].radius == distances[-1]


@pytest.mark.parametrize(
    ("points", "q", "k"),
    [([], [0], 1), ([[np.nan]], [0], 1), (POINTS, [0], 1), (POINTS, [0, np.nan], 1), (POINTS, [0, 0], 7)],
)
def test_refuses_what_it_cannot_search(points, q, k):
    with pytest.raises(ValueError, match="Expected"):
        KDTree(points).nearest(q, k)
