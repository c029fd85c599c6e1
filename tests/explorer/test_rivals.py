"""scikit-learn's other models on huge and tiny numbers."""

import numpy as np
import pytest

from knn_explorer.tables import write_csv

ROWS = np.random.default_rng(0).normal(size=(48, 2)).round(2)
SUMS = ROWS.sum(axis=1) + 0.001
CLASSES = np.where(SUMS > 0, "p", "q")


@pytest.fixture
def predictions(open_link, stage_reply):
    def predict(rows, labels, rival, tune=False):
        visit = open_link()
        lines = [[*row, label] for row, label in zip(rows.tolist(), labels.tolist(), strict=True)]
        visit.upload("mine.csv", write_csv(["a", "b", "target"], lines))
        visit.change(scaling="none", tune=tune, beside=((("rival", rival),),))
        stage_reply(visit, width=20)
        (results,) = (each for each in visit.results_of(visit.workspace).values() if each.rival)
        return results.scored_model().predicted

    return predict


@pytest.mark.parametrize("size", [1e50, 1e-9, 1e-50])
@pytest.mark.parametrize("labels", [CLASSES, SUMS])
def test_a_tree_learns_at_any_size(predictions, labels, size):
    usual = predictions(ROWS, labels, "tree")
    assert np.mean(predictions(ROWS * size, labels, "tree") == usual) > 0.7


def test_a_tree_averages_tiny_targets(predictions):
    assert predictions(ROWS, SUMS * 1e-50, "tree").std() > 0.5e-50


@pytest.mark.parametrize("size", [1e50, 1e-160])
@pytest.mark.parametrize("rival", ["svm", "logistic"])
def test_the_others_learn_at_any_size(predictions, rival, size):
    assert np.mean(predictions(ROWS * size, CLASSES, rival) == predictions(ROWS, CLASSES, rival)) > 0.9


@pytest.mark.parametrize("row", [0, 6])
@pytest.mark.parametrize(
    ("rival", "labels"), [("tree", CLASSES), ("svm", CLASSES), ("logistic", CLASSES), ("line", SUMS)]
)
def test_one_huge_value_stops_no_rival(predictions, rival, labels, row):
    rows = ROWS.copy()
    rows[row, 0] = 1e50
    assert np.isfinite(predictions(rows, labels, rival, tune=True)).all()
