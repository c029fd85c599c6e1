"""`explore` takes arrays and DataFrames with the types that they have."""

import numpy as np
import pandas as pd
import pytest

from knn_explorer import explore
from knn_explorer.publish import notebook

ROWS = 60
X = np.random.default_rng(0).normal(size=(ROWS, 3))
KINDS = np.arange(ROWS) % 3


@pytest.fixture
def opened(monkeypatch):
    """Calls `explore` and returns the workspace that it would record."""
    screens = []
    monkeypatch.setattr(notebook, "one_file", lambda chosen: screens.extend(chosen) or "")

    def workspace_of(*data, **settings):
        explore(*data, **settings)
        return screens[-1].workspace

    return workspace_of


@pytest.mark.parametrize(
    ("y", "classes"),
    [
        (np.array(["EU", "NA", "na"])[KINDS], ("EU", "NA", "na")),
        (np.array(["1", "1.0", "01"])[KINDS], ("01", "1", "1.0")),
        (pd.Categorical(np.array([10, 2, 0.5])[KINDS]), ("0.5", "2.0", "10.0")),
        (KINDS > 0, ("False", "True")),
        (pd.DataFrame({"y": KINDS}, index=range(ROWS, 0, -1)), ("0", "1", "2")),
    ],
)
def test_classes_stay_as_they_are(opened, y, classes):
    base = opened(X, y).base
    assert base.class_names == classes and base.features.tobytes() == X.tobytes()


def test_a_categorical_is_classes_however_seldom_they_repeat(opened):
    y = pd.Categorical(np.arange(20) % 15 * 1.5)
    assert len(opened(X[:20], y).base.class_names) == 15
    assert opened(X[:20], y, task="regression").base.labels.tolist() == list(y)


def test_each_kind_of_column_becomes_its_own_kind_of_feature(opened):
    frame = pd.DataFrame(
        {
            "day": pd.date_range("2020-01-01", periods=ROWS),
            "flag": KINDS > 0,
            "code": pd.Categorical(KINDS),
            "count": pd.array(KINDS, "Int64"),
            "name": [f"n{row}" for row in range(ROWS)],
        }
    )
    with pytest.warns(UserWarning, match="days since 2020-01-01|many different values.: name") as told:
        base = opened(frame, X[:, 0]).base
    assert base.feature_names == ("day", "flag", "count", "code=0", "code=1", "code=2") and len(told) == 2
    assert base.features[4].tolist() == [4, 1, 1, 0, 1, 0]


def test_rows_that_are_left_out_are_told(opened):
    with pytest.warns(UserWarning, match=r"gaps in y, x1: 2 \(row 1, 60\)"):
        base = opened(np.vstack([X[1:], [np.nan, 0, 0]]), [None, *KINDS[1:]]).base
    assert len(base.labels) == ROWS - 2 and base.class_names == ("0", "1", "2")


def test_columns_of_one_name_stay_apart(opened):
    base = opened(pd.DataFrame(X, columns=list("aay")), KINDS).base
    assert base.feature_names == ("a", "a (2)", "y") and base.features.tobytes() == X.tobytes()


def test_y_names_the_labels_or_else_an_axis(opened):
    settings = opened(X, KINDS, x=1, y=2, pin=(0, 0.5, 1)).settings
    assert (settings.data.x, settings.data.y, settings.view.pin) == (1, 2, (0, 0.5, 1))
    assert opened(X=X, y=KINDS).base.labels.tolist() == KINDS.tolist()
