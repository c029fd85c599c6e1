import numpy as np
import pytest

ROWS = 60
RANDOM = np.random.default_rng(0)
CLASSES = np.repeat([0, 1, 2], ROWS // 3)
WORDS = np.array(["ash", "elm", "oak"])[CLASSES]
X, Y = (RANDOM.normal(CLASSES, 1).round(2) for _ in range(2))
COUNT = np.arange(1, ROWS + 1)


def csv(*columns, header=None):
    lines = [",".join(map(str, row)) for row in zip(*columns, strict=True)]
    return "\n".join([header, *lines] if header else lines)


def draw(*values):
    return RANDOM.choice(values, ROWS)


LABELS = {
    "last": (csv(draw(1, 2), X, CLASSES), "column 3"),
    "first": (csv(CLASSES, X, Y), "column 1"),
    "after an id": (csv(COUNT, WORDS, X, Y), "column 2"),
    "named": (csv(CLASSES, X, draw("S", "C", "Q"), header="Survived,fare,port"), "Survived"),
    "named in the middle": (csv(X, CLASSES, draw(0, 1), header="a,TARGET CLASS,year"), "TARGET CLASS"),
    "before remarks": (csv(X, CLASSES, ["ok"] * ROWS, header="a,b,remarks"), "b"),
    "y beside x is a coordinate": (csv(X, draw(1, 2, 3), WORDS, header="x,y,colour"), "colour"),
    "last is one of many votes": (csv(WORDS, *(draw("y", "n") for _ in range(5))), "column 1"),
    "two words against many values": (csv(draw("e", "p"), X, draw(*"abcdefg")), "column 1"),
    "names beside codes": (csv(CLASSES, WORDS, X, header="tree_label,tree_name,a"), "tree_name"),
}


@pytest.mark.parametrize("case", LABELS)
def test_guesses_the_label(read, case):
    text, label = LABELS[case]
    assert read(text).label == label


def test_a_doubtful_label_gets_a_note(read, notes):
    assert "“column 1” was taken as the label" in notes(read(csv(CLASSES, X, Y)))


SERIALS = np.sort(RANDOM.integers(1_000_000, 2_000_000, ROWS))
GIVEAWAYS = {
    "counting": (COUNT, None, "id"),
    "counting under any name": (COUNT, "case", "id"),
    "shuffled pandas index": (RANDOM.permutation(500)[:ROWS], "", "id"),
    "saved twice by pandas": (RANDOM.permutation(500)[:ROWS], "Unnamed: 0", "id"),
    "named id": (RANDOM.permutation(SERIALS), "PassengerId", "id"),
    "serial numbers": (SERIALS, None, "id"),
    "class codes": (CLASSES + 1, "n", "recoding"),
    "mostly gaps": (np.where(COUNT % 3, "", X.astype(str)), "a", "gaps"),
    "tickets": (np.where(COUNT % 4, COUNT * 7, [f"PC {n}" for n in COUNT]), "ticket", "mixed"),
}


@pytest.mark.parametrize("case", GIVEAWAYS)
def test_starts_off_but_can_be_turned_on(read, case):
    column, name, reason = GIVEAWAYS[case]
    text = csv(column, X, Y, WORDS, header=None if name is None else f"{name},p,q,species")
    name = name or "column 1"
    table = read(text)
    assert {name: why.key for name, why in table.left_out.items()} == {name: f"table.off.{reason}"}
    assert len(table.dataset.labels) == ROWS
    assert read(text, features=(name,)).features == (name,)


MEASUREMENTS = {
    "separates the classes perfectly": (np.sort(X), "size"),
    "follows from the class": (CLASSES == 1, "milk"),
    "one value for each class": (np.array([2, 4, 8])[CLASSES], "legs"),
    "large and never repeated": (RANDOM.permutation(SERIALS), None),
    "sorted and never repeated": (np.sort(RANDOM.permutation(500)[:ROWS]), "income"),
    "an index that measures": (RANDOM.permutation(500)[:ROWS], "glycemic index"),
    "constant": (np.zeros(ROWS), "a"),
}


@pytest.mark.parametrize("case", MEASUREMENTS)
def test_a_measurement_stays_a_feature(read, case):
    column, name = MEASUREMENTS[case]
    assert read(csv(column * 1, X, WORDS, header=name and f"{name},p,species")).left_out == {}


def test_text_starts_off_and_is_one_hot_encoded_on_request(read):
    text = "size,colour,class\n1.5,red,a\n2.5,Blue,b\n3.5,RED,b\n4.5,red,a\n"
    assert read(text).features == ("size",)
    table = read(text, features=("SIZE", "colour"))
    assert table.dataset.feature_names == ("size", "colour=Blue", "colour=red")
    assert table.dataset.features.tolist() == [[1.5, 0, 1], [2.5, 1, 0], [3.5, 0, 1], [4.5, 0, 1]]


@pytest.mark.parametrize("header", [None, "price,doors,verdict"])
def test_a_table_of_text_alone_uses_it(read, notes, header):
    table = read(csv(draw("low", "high"), draw("2", "4", "more"), WORDS, header=header))
    assert (table.cells.header, table.dataset.features.shape) == (header is not None, (ROWS, 5))
    assert "one-hot" in notes(table)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("10 2 1.0 1 -1 2", ("-1", "1", "2", "10")),
        ("b Z a b a Z", ("Z", "a", "b")),
        ("None mild None mild mild None", ("None", "mild")),
        ("+ - + - + -", ("+", "-")),
        ("1 2 10 1 2 other", ("1", "10", "2", "other")),
    ],
)
def test_class_names_and_order(read, labels, classes):
    data = read(csv(X[:6], labels.split(), header="a,class")).dataset
    assert (data.class_names, len(data.labels)) == (classes, 6)


@pytest.mark.parametrize("variant", ["CAFÉ", " café", "café ", "cafe\u0301"])
def test_spellings_of_one_class_are_merged_with_a_note(read, notes, variant):
    table = read(csv(X[:4], [variant, "café", "café", "tea"], header="a,class"))
    assert (table.dataset.class_names, table.dataset.labels.tolist()) == (("café", "tea"), [0, 0, 0, 1])
    assert "count as one class: café" in notes(table)


def test_na_as_a_label_is_a_gap_with_a_note(read, notes):
    table = read(csv(X[:4], ["EU", "NA", "AS", "EU"], header="a,class"))
    assert table.dataset.row_numbers.tolist() == [1, 3, 4]
    assert "read as missing, not as classes: NA" in notes(table)


def test_a_lone_feature_may_count_up_but_an_id_is_never_one(read, refusal):
    assert read(csv(COUNT, WORDS, header="hours,class")).features == ("hours",)
    assert "row numbers or ids" in refusal(csv(COUNT, WORDS, header="Id,class"))
