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


@pytest.mark.parametrize(
    ("text", "likely"),
    [
        (csv(CLASSES, X, Y), ("column 1", "column 3")),
        (csv(X, WORDS, draw(1, 2, 3, 4), header="bill,tree,size"), ("size", "tree")),
        (csv(WORDS, X, draw("u", "v")), ("column 1", "column 3")),
        (csv(X, Y, WORDS), ()),
        (csv(draw("u", "v"), X, WORDS, header="a,b,species"), ()),
    ],
)
def test_a_doubtful_label_comes_with_the_likely_columns(read, text, likely):
    assert read(text).likely_labels == likely
    assert read(text, label=read(text).label).likely_labels == ()


@pytest.mark.parametrize(
    "edge", [{7: 43}, {7: 253, 30: 253}, {1: 9, 2: 80, 3: 255, 4: 31, 5: 7, 6: 200, 8: 99}]
)
def test_a_pixel_at_the_edge_is_never_the_label(read, edge):
    pixel = [edge.get(row, 0) for row in range(ROWS)]
    assert read(csv(CLASSES, RANDOM.integers(0, 255, ROWS), pixel, [0] * ROWS)).label == "column 1"


def test_a_rare_class_is_still_a_class(read):
    assert read(csv(X, Y, (COUNT % 20 == 0) * 1, header="a,b,stroke")).label == "stroke"


def test_an_empty_column_ends_the_table(read, notes):
    text = csv(X, WORDS, [""] * ROWS, Y, draw("ash", "elm"), header="a,verdict,,distance,class")
    table = read(text)
    assert (table.label, table.features) == ("verdict", ("a",))
    assert "taken for working): distance, class" in notes(table)
    assert read(text, features=("a", "distance")).features == ("a", "distance")


def test_an_empty_column_before_the_only_label_is_a_spacer(read):
    table = read(csv(X, Y, [""] * ROWS, WORDS, header="a,b,,tree"))
    assert (table.label, table.features) == ("tree", ("a", "b"))


def test_a_class_of_one_row_gets_a_note(read, notes):
    assert "may be a slip: None." in notes(read(csv(X, ["None", *WORDS[1:]], header="a,class")))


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


def test_text_starts_on_after_the_numbers_and_a_gap_in_it_costs_no_row(read):
    text = (
        "fur,colour,size,class\nTRUE,red,1.5,a\nFALSE,blue,2.5,b\n,,3.5,b\nTRUE,grey,4.5,b\nTRUE,red,5.5,b\n"
    )
    data = read(text).dataset
    assert data.feature_names == ("size", "fur=TRUE", "colour=blue", "colour=grey", "colour=red")
    assert data.features[:3].tolist() == [[1.5, 1, 0, 0, 1], [2.5, 0, 1, 0, 0], [3.5, 0.5, 0, 0, 0]]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ([f"v{n % 20 if n % 3 else 0}" for n in COUNT], None),
        ([f"v{n % 21}" for n in COUNT], "table.off.many_values"),
        ([f"{word}{n % 2}" for n, word in enumerate(WORDS)], "table.off.decides"),
    ],
)
def test_which_text_starts_off(read, words, reason):
    left_out = read(csv(X, words, WORDS, header="a,text,class")).left_out
    assert getattr(left_out.get("text"), "key", None) == reason


@pytest.mark.parametrize("header", [None, "price,doors,colour,verdict"])
def test_a_table_of_text_alone_uses_longer_lists_too(read, header):
    colours = [f"c{n % 12}" for n in COUNT]
    table = read(csv(draw("low", "high"), draw("2", "4", "more"), colours, WORDS, header=header))
    assert (table.cells.header, table.dataset.features.shape) == (header is not None, (ROWS, 1 + 3 + 12))


def test_text_that_starts_on_never_passes_the_limit_on_features(read):
    columns = [[f"v{(row + n) % 10}" for row in range(ROWS)] for n in range(101)]
    assert read(csv(X, *columns, WORDS)).dataset.features.shape == (ROWS, 991)


@pytest.mark.parametrize(
    ("counts", "classes"),
    [
        ({"hid": 9, "hId": 9, "had": 9, "hAd": 9}, 4),
        ({"AA": 30, "Aa": 9, "aa": 1}, 3),
        ({"a": 9, "A": 9}, 2),
        ({"M": 20, "m": 1, "F": 20}, 2),
        ({"yes": 9, "Yes": 9, "no": 9, "NO": 9}, 2),
        ({"Setosa": 20, "SEtosa": 2, "Other": 9}, 2),
    ],
)
def test_letter_case_is_merged_only_for_slips_or_on_request(read, counts, classes):
    labels = [name for name, count in counts.items() for _ in range(count)] + ["z"] * 2
    text = csv(X[: len(labels)], labels, header="a,class")
    found = [len(read(text, merge_case=choice).dataset.class_names) - 1 for choice in (None, False, True)]
    assert found == [classes, len(counts), len({name.lower() for name in counts})]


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
    assert "counts as one value: café" in notes(table)


def test_na_as_a_label_is_a_gap_with_a_note(read, notes):
    table = read(csv(X[:4], ["EU", "NA", "AS", "EU"], header="a,class"))
    assert table.dataset.row_numbers.tolist() == [1, 3, 4]
    assert "read as missing, not as classes: NA" in notes(table)


def test_a_lone_feature_may_count_up_but_an_id_is_never_one(read, refusal):
    assert read(csv(COUNT, WORDS, header="hours,class")).features == ("hours",)
    assert "row numbers or ids" in refusal(csv(COUNT, WORDS, header="Id,class"))


BLANK = [""] * ROWS
SHADE, YES_NO = draw("dark", "pale"), np.where(CLASSES, "yes", "no")
BEYOND_AN_EMPTY_COLUMN = {
    "a,rooms,,class": ((X, draw(1, 2, 3), BLANK, WORDS), "class", ("class", "rooms")),
    "a,shade,,class": ((X, SHADE, BLANK, ["", *WORDS[1:]]), "class", ("class", "shade")),
    "a,shade,,class,b": ((X, SHADE, BLANK, WORDS, Y), "class", ("class", "shade")),
    "a,type,,species": ((X, SHADE, BLANK, WORDS), "species", ("species", "type")),
    "a,smoker,,class": ((X, draw("yes", "no"), BLANK, YES_NO), "class", ("class", "smoker")),
    "a,sex,,tree": ((X, draw("m", "f"), BLANK, WORDS), "tree", ("tree", "sex")),
    "a,tree,,distance,near": ((X, WORDS, BLANK, Y, draw("yes", "no")), "tree", ("tree", "near")),
    "a,tree,,distance,K3": ((X, WORDS, BLANK, Y, draw("ash", "elm")), "tree", ()),
    "a,tree,,distance,class": ((X, WORDS, BLANK, Y, [*WORDS[::20], *BLANK[3:]]), "tree", ()),
    "tree,a,b,,guess": ((WORDS, X, Y, BLANK, draw("ash", "elm")), "tree", ("tree", "b")),
}


@pytest.mark.parametrize("header", BEYOND_AN_EMPTY_COLUMN)
def test_a_label_beyond_an_empty_column_is_told_from_working(read, header):
    columns, label, offered = BEYOND_AN_EMPTY_COLUMN[header]
    table = read(csv(*columns, header=header))
    assert (table.label, table.likely_labels) == (label, offered)
    assert "distance" not in table.features


@pytest.mark.parametrize("name", [None, "label", "written"])
@pytest.mark.parametrize("place", [0, 144])
@pytest.mark.parametrize("inks", [[1], range(1, 256)], ids=["black and white", "grey"])
def test_the_label_of_a_pixel_file(read, name, place, inks):
    random = np.random.default_rng(1)
    from_centre = np.hypot(*(np.indices((12, 12)) - 5.5)).reshape(-1, 1)
    inked = random.random((144, 200)) < np.clip(1.1 - from_centre / 6.5, 0, 0.7) ** 2
    columns, names = list(inked * random.choice(inks, inked.shape)), [f"pixel{n}" for n in range(144)]
    columns.insert(place, random.integers(0, 10, 200))
    names.insert(place, name)
    assert read(csv(*columns, header=name and ",".join(names))).label == (name or f"column {place + 1}")


@pytest.mark.parametrize(("ones", "blank_columns"), [(3, 0), (1, 0), (3, 2)])
def test_a_rare_class_at_the_end_is_at_least_offered(read, ones, blank_columns):
    header = ",".join(["gender", "age", *"uv"[:blank_columns], "smoking", "stroke"])
    columns = [draw("m", "f"), X, *[[0] * ROWS] * blank_columns, WORDS, (ones >= COUNT) * 1]
    table = read(csv(*columns, header=header))
    assert "stroke" in table.likely_labels
    assert table.label == "stroke" or (ones, blank_columns) != (3, 0)


def test_days_that_name_the_rows_are_ids(read):
    days = [f"D{n}" for n in COUNT[:14]]
    table = read(csv(days, SHADE[:14], YES_NO[::4][:14], header="Day,Sky,Play"))
    assert (table.features, table.left_out["Day"].key) == (("Sky",), "table.off.id")


def test_text_that_is_mostly_gaps_is_not_called_ids(read):
    cabins = [f"C{n}" if n % 4 == 0 else "" for n in COUNT]
    table = read(csv(X, cabins, YES_NO, header="Fare,Cabin,Survived"))
    assert table.left_out["Cabin"].key == "table.off.many_values"
