import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_explorer.tables import read_table, write_csv

NAMES = [
    "=1+1",
    "+x",
    "-x",
    "@x",
    "\tx",
    "'=1",
    "'a'",
    "<img src=x>",
    "**a**",
    "$x$",
    'a,"b"',
    "a;b",
    "甲",
    "-1",
]
COORDINATES = st.floats(-1e150, 1e150) | st.sampled_from([0.0, 1.0, 2.0, 1.234])


def test_formulas_are_guarded_and_numbers_are_not():
    content = write_csv(["=1+1", "-x"], [["@x", "-1"], [np.float64(-0.1), 3], ["\tx", None]])
    assert content.decode() == "\ufeff'=1+1,'-x\r\n'@x,-1\r\n-0.1,3\r\n'\tx,\r\n"


@pytest.mark.parametrize("name", NAMES)
def test_names_come_back_as_typed(name):
    content = write_csv([name, "height", "class"], [[0.5, 1.5, name], [2.5, 3.5, "z"], [4.5, 0.5, name]])
    data = read_table(content, "points.csv").dataset
    assert data.feature_names == (name, "height")
    assert [data.class_names[label] for label in data.labels] == [name, "z", name]


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.tuples(COORDINATES, COORDINATES), min_size=2, max_size=12),
    st.sampled_from(["AB", "012", "甲乙丙丁戊己庚辛"]),
    st.sampled_from([("x", "y", "class"), ("长", "宽", "好瓜"), ("column 1", "column 2", "column 3")]),
)
def test_a_drawing_comes_back_bit_for_bit(points, classes, header):
    labels = [classes[row % len(classes)] for row in range(len(points))]
    content = write_csv(header, [[*point, label] for point, label in zip(points, labels, strict=True)])
    data = read_table(content, "points.csv").dataset
    assert (*data.feature_names, data.label_name) == header
    assert data.features.tobytes() == np.array(points).tobytes()
    assert [data.class_names[label] for label in data.labels] == labels
