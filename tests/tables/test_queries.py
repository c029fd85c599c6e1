import numpy as np
import pytest

from knn_explorer.tables import columns_needed, read_queries
from knn_explorer.wording import InputError

TRAINING = "id,length,mass,colour,class\n1,5.1,12,red,a\n2,4.9,9,green,b\n3,6.5,14,red,a\n"


def queries(text, names=("length", "mass"), table=None):
    return read_queries(text.encode(), "new", names, table)


@pytest.mark.parametrize(
    "text", ["length,mass\n5.5,10", "note;MASS;Length\nhello;10;5,5\n", "5.5,10", "5.5 10\n", "5.5\t10"]
)
def test_one_row_by_name_or_position(text):
    assert queries(text).features.tolist() == [[5.5, 10]]


@pytest.mark.parametrize("text", ["leaf size\n5.5\n", "leaf_size\n5,5\n", "5.5\n"])
def test_one_column(text):
    assert queries(text, ["leaf size"]).features.tolist() == [[5.5]]


def test_names_that_are_numbers():
    assert queries("550,450\n1.5,2.5\n", ["450", "550"]).features.tolist() == [[2.5, 1.5]]


def test_rows_with_gaps_stay_unpredicted(notes):
    read = queries("who,length,mass\nAnn,5.50,10\nBo,?,11\nCy,7,heavy\n,8,12\n")
    assert (read.usable.tolist(), read.features.tolist()) == (
        [True, False, False, True],
        [[5.5, 10], [8, 12]],
    )
    assert (read.header, read.rows(2)) == (
        ["who", "length", "mass"],
        [["Ann", "5.50", "10"], ["Bo", "?", "11"]],
    )
    assert "no prediction because of gaps in length, mass: 2 (row 2, 3)" in notes(read)


def test_one_hot_features_are_rebuilt(read, notes):
    table = read(TRAINING, features=("length", "colour"))
    found = queries("colour,length\nRED,1\ngreen,2\nblue,3\n", ["colour=red", "length"], table)
    assert found.features.tolist() == [[1, 1], [0, 2], [0.5, 3]]
    assert "count as gaps: blue" in notes(found)


def test_categories_are_not_taken_for_a_header(read):
    table = read(TRAINING, features=("colour",))
    assert queries("red\ngreen\n", table.dataset.feature_names, table).features.tolist() == [[1], [0]]


@pytest.mark.parametrize("row", ["10", "5.5,10", "9,5.5,10,red", "9,5.5,10,red,a"])
def test_positions_follow_the_training_table(read, row):
    assert queries(row, ["mass"], read(TRAINING)).features.tolist() == [[10]]


def test_a_header_is_no_obstacle_where_training_had_none(read):
    table = read("a,5.1,12\nb,4.9,9\na,6.5,14\nb,4,8\n")
    assert queries("length,mass\n5.5,10\n", table.features, table).features.tolist() == [[5.5, 10]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("length,width\n1,2\n", "lacks: mass"),
        ("1.5,2,3\n", "Add a header that names: length, mass"),
        ("length,mass\n1,inf\n", "infinite"),
        ("length,mass\n1,?\n", "No row is complete"),
    ],
)
def test_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        queries(text)


def test_it_asks_for_columns_not_features(read):
    table = read(TRAINING + "4,5,5,blue,b\n", features=("colour", "mass"))
    assert columns_needed(table.dataset.feature_names, table) == ["mass", "colour"]


def test_every_row_comes_back_whatever_it_looks_like():
    read = queries("New fruit\ncode,length,mass\nB1,,\nB2,3,4\n,,\nB4,NA,NA\nSum,4,5\nB7,,\n")
    assert [row[0] for row in read.rows()] == ["B1", "B2", "", "B4", "Sum", "B7"]
    assert np.flatnonzero(read.usable).tolist() == [1, 4]
    assert queries("length\n1\n\n3\n", ["length"]).usable.tolist() == [True, False, True]


@pytest.mark.parametrize(("trained", "value"), [("0,5", 1.234), ("1500.5", 1234)])
def test_the_training_tables_decimal_mark_settles_a_doubt(read, notes, trained, value):
    found = queries("mass\tx\n1,234\t1\n", ["mass"], read(f"mass\tclass\n{trained}\ta\n7\tb\n"))
    assert (found.features.tolist(), notes(found)) == ([[value]], "")


@pytest.mark.parametrize(
    ("trained", "new", "value"),
    [("0.3", "45%", 0.45), ("30%", "0.45", 0.45), ("0.6", "1%", 0.01), ("3 cm", "5", 5), ("3", "$5", 5)],
)
def test_a_unit_means_the_same_in_both_files(read, trained, new, value):
    table = read(f"size,class\n{trained},a\n{trained},b\n")
    assert queries(f"size\n{new}\n", ["size"], table).features.tolist() == [[value]]


@pytest.mark.parametrize(("trained", "new"), [("30", "45%"), ("30%", "45"), ("3 cm", "5 m")])
def test_another_unit_is_refused(read, trained, new):
    with pytest.raises(InputError, match=f"such as {new} here, but such as {trained} in the training"):
        queries(f"size\n{new}\n", ["size"], read(f"size,class\n{trained},a\n{trained},b\n"))
