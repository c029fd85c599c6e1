"""One typed number, read by the rules for a column."""

import json

import pyarrow as pa
import pytest

from knn_explorer.tables.numerals import number_rules, read_numbers, read_numerals, readings_of
from knn_explorer.wording import InputError

READINGS = {
    "1,347": [1347, 1.347],
    "1.347": [1.347, 1347],
    "0,125": [0.125],
    "1 347,5": [1347.5],
    "１２．５": [12.5],
    "3。5": [3.5],
    "−.5": [-0.5],
    "$142,000.50": [142_000.5],
    "2e3": [2000],
    "abc": [],
    "1..2": [],
    "": [],
}


@pytest.mark.parametrize(("text", "readings"), READINGS.items())
def test_a_number_alone_is_read_as_in_a_column(text, readings):
    column = read_numerals(pa.array([text]))
    assert readings_of(f" {text} ") == readings
    assert {*column.values("point")[column.found], *column.values("comma")[column.found]} == set(readings)


def test_the_rules_are_json():
    assert json.loads(json.dumps(number_rules())) == number_rules()


@pytest.mark.parametrize(
    "text",
    ["1.5, 142,000, 3", "1,5; 142000; 3", "[1.5,142000,3]", "１．５，１４２０００，３", "1.5 142,000  3"],
)
def test_a_list_of_numbers_is_read_as_people_write_it(text):
    assert read_numbers(text, 3) == [1.5, 142_000, 3]


@pytest.mark.parametrize(("text", "cause"), [("1, abc, 3", "“abc” is not a number"), ("1, 2", "needs 3")])
def test_a_list_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read_numbers(text, 3)
