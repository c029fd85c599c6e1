"""Which tables open as regression, and what they become."""

import numpy as np
import pytest

from knn_explorer.data.dataset import Dataset
from knn_explorer.tables import TASKS, ReadOptions, read_queries, write_saved_drawing
from knn_explorer.tables.file import TableFile

ROWS = 60
KINDS = {
    "real": lambda random: random.normal(50, 9, ROWS).round(2),
    "whole": lambda random: random.integers(100, 900, ROWS),
    "few": lambda random: random.integers(1, 6, ROWS),
    "flag": lambda random: random.integers(0, 2, ROWS),
    "word": lambda random: random.choice(["north", "south", "east"], ROWS),
    "blank": lambda random: [""] * ROWS,
}


def table(layout, header=True, separator=","):
    """From words such as `price:real`."""
    names, kinds = zip(*(column.split(":") for column in layout.split()), strict=True)
    random = np.random.default_rng(0)
    rows = list(zip(*(KINDS[kind](random) for kind in kinds), strict=True))
    return "".join(separator.join(map(str, row)) + "\n" for row in [names] * header + rows)


HOUSING = "CRIM:real CHAS:flag RM:real RAD:few LSTAT:real MEDV:real"
INSURANCE = "age:whole sex:word bmi:real children:few smoker:word region:word charges:real"


@pytest.mark.parametrize(
    ("content", "label"),
    [
        (table(HOUSING), "MEDV"),
        (table(HOUSING, header=False, separator="  "), "column 6"),
        (table(INSURANCE), "charges"),
        (table("rooms:few area:real price:whole"), "price"),
        (table("房间:few 面积:real 房价:real"), "房价"),
        (table("mpg:real cylinders:few weight:whole"), "mpg"),
        (table("target:whole a:real b:few"), "target"),
        (table("y:real a:real b:real"), "y"),
        (table("x:real y:real"), "y"),
        (table("sex:word length:real rings:whole"), "rings"),
        (table("a:real b:real :blank price:real"), "price"),
        (table("a:real b:real :blank distance:real"), "b"),
        ("area,price\n50,100\n70,150\n90,210\n", "price"),
    ],
    ids=lambda value: value[:20],
)
def test_a_continuous_label_opens_as_regression(read, content, label):
    result = read(content)
    data = result.dataset
    assert result.label == label
    assert data.is_regression and data.class_names == () and data.labels.dtype == float


@pytest.mark.parametrize(
    ("layout", "label"),
    [
        ("a:real price:real bought:flag", "bought"),
        ("cultivar:few a:real price:real", "cultivar"),
        ("c:few a:real b:whole", "c"),
        ("a:real b:real :blank c:word", "c"),
        ("a:real b:real c:word :blank distance:real", "c"),
    ],
)
def test_classes_come_before_a_measurement(read, layout, label):
    result = read(table(layout))
    assert result.label == label and not result.dataset.is_regression


def test_a_doubtful_guess_offers_the_measurement_and_the_task_settles_it(read):
    content = table("c:word a:real b:real")
    assert read(content).likely_labels == ("c", "b")
    assert read(content, task="regression").label == read(content, label="b").label == "b"


def test_the_task_can_be_switched_where_both_fit():
    file = TableFile("wine.csv", table("acid:real sugar:real quality:few").encode())
    guessed, asked = file.table(ReadOptions()), file.table(ReadOptions(task="regression"))
    assert guessed.tasks == asked.tasks == TASKS and guessed.cells is asked.cells
    assert not guessed.dataset.is_regression and asked.dataset.is_regression
    assert asked.dataset.labels.tolist() == [
        float(guessed.dataset.class_names[i]) for i in guessed.dataset.labels
    ]
    assert guessed.dataset.fingerprint != asked.dataset.fingerprint


def test_lists_only_the_tasks_that_fit(read):
    assert read(table(HOUSING)).tasks == ("regression",)
    assert read(table("a:real class:word")).tasks == ("classification",)


@pytest.mark.parametrize(
    ("content", "task", "cause"),
    [
        (table(HOUSING), "classification", "“MEDV” is continuous"),
        (table("a:real price:whole"), "classification", "“price” looks continuous"),
        ("a,class\n1,pear\n2,fig\n", "regression", "text, such as “pear” in row 1"),
        ("@relation r\n@attribute a real\n@attribute c {1,2}\n@data\n1,1\n2,2\n", "regression", "declares"),
        ("a,target\n1,2\n3,2\n,4\n", "regression", "is 2 in every complete row"),
        ("a,price\n1,2.5\n3,inf\n4,7.5\n", None, "Row 2 of “price” is infinite"),
        (table(HOUSING), "ranking", "not a choice for task"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_names_why_a_task_does_not_fit(refusal, content, task, cause):
    assert cause in refusal(content, task=task)


def test_units_gaps_and_words_in_the_target(read, notes):
    lines = [f"{n / 7},${n * 1.5}" for n in range(30)]
    result = read("\n".join(["area,price", "1.5,", "2.5,ask", *lines]))
    assert result.dataset.labels.tolist() == [n * 1.5 for n in range(30)]
    assert result.dataset.row_numbers[0] == 3
    assert all(part in notes(result) for part in ("price ($)", "“ask”", "gaps in price: 2"))
    assert "class" not in notes(result)


def test_text_features_are_encoded_and_rows_can_be_predicted(read):
    content = table(INSURANCE)
    result = read(content)
    assert not result.left_out and "region=east" in result.dataset.feature_names
    queries = read_queries(content.encode(), "new", result.dataset.feature_names, result)
    assert np.array_equal(queries.features, result.dataset.features)


def test_a_feature_that_counts_up_is_not_the_target_in_another_form(read):
    result = read("position,level,salary\n" + "".join(f"p{n},{n},{n * n * 900}\n" for n in range(1, 11)))
    assert (result.label, result.features) == ("salary", ("level",))


@pytest.mark.parametrize("targets", [[0.1 + 0.2, -1.234, 1e-9], [1, 0, 1], [2, 2, 2]])
@pytest.mark.parametrize("names", [("x",), ("x", "z")])
def test_a_saved_regression_comes_back_bit_for_bit(read, refusal, targets, names):
    points = np.random.default_rng(0).normal(size=(3, len(names)))
    data = Dataset(points, np.array(targets, float), names, (), "y", np.arange(1, 4), is_regression=True)
    content = write_saved_drawing([*names, "y"], data, (), np.array([2, 0]), {"k": "2"})
    back = read(content).dataset
    assert back.is_regression and back.class_names == () and read(content).tasks == ("regression",)
    assert (back.features.tobytes(), back.labels.tobytes()) == (points.tobytes(), data.labels.tobytes())
    assert (back.saved.train.tolist(), back.saved.settings) == ([2, 0], {"k": "2"})
    assert "saved for regression" in refusal(content, task="classification")
