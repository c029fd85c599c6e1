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


def predicted(read, trained, new, separator="\t"):
    """Both files have one feature, whose cells are given with spaces between them."""
    rows = [f"{cell}{separator}{'ab'[n % 2]}\n" for n, cell in enumerate(trained.split())]
    table = read("".join([f"size{separator}class\n", *rows]))
    return queries("size\tnote\n" + "".join(f"{cell}\tx\n" for cell in new.split()), ["size"], table)


@pytest.mark.parametrize(
    ("trained", "separator", "new", "values"),
    [
        ("1200 950 1500", ";", "1,234", [1234]),
        ("0 950 1500", ";", "1,234", [1234]),
        ("1200,5 950 1500", ";", "1,234", [1234]),
        ("1.2 0.9 2", ",", "1,234", [1.234]),
        ("1 40 1500", ";", "1,234", [1.234]),
        ("0.01 0.02 0.03", ",", "0.02 900.125", [0.02, 900.125]),
    ],
)
def test_a_number_that_reads_two_ways_takes_the_size_of_the_training_values(
    read, notes, trained, separator, new, values
):
    found = predicted(read, trained, new, separator)
    assert found.features.ravel().tolist() == values
    assert ("is ambiguous" in notes(found)) == ("," in new)


def test_a_far_value_is_not_read_farther_still(read):
    assert predicted(read, "0.01 0.02", "900.125").features.tolist() == [[900.125]]


@pytest.mark.parametrize(
    ("trained", "new"),
    [
        ("30% 90%", "0.4 45"),
        ("30% 90%", "45% 50 60"),
        ("30 90", "45% 50 60"),
        ("3 6 9", "95%"),
        ("0 0 0 80", "45%"),
        ("0.5% 0.9%", "0.7"),
    ],
)
def test_shares_beside_numbers_out_of_a_hundred_are_refused(read, trained, new):
    with pytest.raises(InputError, match="same unit"):
        predicted(read, trained, new)


@pytest.mark.parametrize(
    ("trained", "new", "values"),
    [
        ("30% 90%", "45% 50", [0.45, 0.5]),
        ("30% 90%", "500%", [5]),
        ("120% 160%", "1.5", [1.5]),
        ("0.3 0.4 0.6 2", "45%", [0.45]),
        ("3cm 9cm", "5cm 6 7", [5, 6, 7]),
        ("$3 $9", "$5 -$2 6 7 8", [5, -2, 6, 7, 8]),
        ("1 0", "TRUE FALSE", [1, 0]),
        ("TRUE FALSE", "1 0", [1, 0]),
    ],
)
def test_new_rows_may_spell_the_same_values_another_way(read, trained, new, values):
    assert predicted(read, trained, new).features.ravel().tolist() == values
