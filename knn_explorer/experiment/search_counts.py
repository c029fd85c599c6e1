"""How many rows a tree must measure as the features grow. Counts, unlike times, ignore a busy machine."""

import numpy as np
from sklearn.neighbors import BallTree, KDTree

from knn_explorer.runtime import steps

FEATURES = (2, 4, 8, 16, 32, 64)
ROWS = 10_000
K = 5
QUERIES = 50
LEAF_SIZE = 30
TREES = {"kd_tree": KDTree, "ball_tree": BallTree}


def shares_measured() -> dict[str, list[float]]:
    """Returns, for each tree and each of FEATURES, the share of the rows that a query measures."""
    shares: dict[str, list[float]] = {name: [] for name in TREES}
    for features in steps(FEATURES):
        random = np.random.default_rng(0)
        rows, queries = random.random((ROWS, features)), random.random((QUERIES, features))
        for name in steps(list(TREES)):
            tree = TREES[name](rows, leaf_size=LEAF_SIZE)
            shares[name].append(_rows_measured(tree, queries) / (QUERIES * ROWS))
    return shares


def _rows_measured(tree: KDTree | BallTree, queries: np.ndarray) -> int:
    tree.reset_n_calls()
    tree.query(queries, K)
    _, _, splits = tree.get_tree_stats()
    # A ball tree's count includes the centres of balls: the root's, and two at each node that it opens.
    centres = len(queries) + 2 * splits if isinstance(tree, BallTree) else 0
    return int(tree.get_n_calls() - centres)
