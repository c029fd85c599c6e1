import pytest

from knn_explorer.experiment.search_counts import FEATURES, shares_measured


@pytest.mark.parametrize("tree", ["kd_tree", "ball_tree"])
def test_a_tree_measures_a_few_rows_in_the_plane_and_every_row_in_many_features(tree):
    shares = shares_measured()[tree]
    assert len(shares) == len(FEATURES) and shares == sorted(shares)
    # Exactly 1: anything but rows in the count would push it over.
    assert 0 < shares[0] < 0.03 and shares[-1] == 1
