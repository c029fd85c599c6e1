import pytest


def arff(values, rows):
    return f"@relation r\n@attribute size real % in cm\n@attribute class {{{values}}}\n@data\n" + "\n".join(
        rows
    )


@pytest.mark.parametrize("classes", [("AA", "Aa", "aa"), ("NA", "None", "soft"), ("Pear", "pear", "pear.")])
def test_declared_values_are_classes_as_they_stand(read, classes):
    rows = [f"{n}.5,{name}" for n, name in enumerate([*classes[:2], *[classes[2]] * 20, "?"])]
    data = read(arff(", ".join(classes), rows), merge_case=True).dataset
    assert (data.class_names, len(data.labels)) == (classes, 22)


def test_comments_and_both_quote_marks(read):
    rows = ["1,'a a' % it's checked", '2, "b, b"', "% 9,'c'", "3,'5% \"x\"'", "4,O'Brien", '5,"a a"%']
    data = read(arff("""'a a',"b, b",'5% "x"',O'Brien""", rows)).dataset
    assert [data.class_names[label] for label in data.labels] == ["a a", "b, b", '5% "x"', "O'Brien", "a a"]


@pytest.mark.parametrize("weight", [", {2}", ",{0.5}", " {3}"])
def test_row_weights_are_left_off_with_a_note(read, notes, weight):
    table = read(arff("x,y", [f"1.5,x{weight}", "2.5,y", f"3.5,y{weight} % heavy", "4.5,x"]))
    assert (table.dataset.class_names, table.dataset.labels.tolist()) == (("x", "y"), [0, 1, 1, 0])
    assert notes(table).startswith("The file gives some rows a weight")


def test_the_last_declared_attribute_is_the_label_without_a_question(read):
    rows = "".join(f"{'ab'[n % 2]},{n}.5,{'xy'[n % 3 > 0]}\n" for n in range(12))
    table = read(
        "@relation r\n@attribute sky {a,b}\n@attribute t real\n@attribute play {x,y}\n@data\n" + rows
    )
    assert (table.label, table.likely_labels) == ("play", ())


def test_spaces_around_a_declared_value_are_no_other_spelling(read, notes):
    table = read(arff("a,b", ["1.5,a", "2.5,a ", "3.5, b", "4.5,b % checked", "5.5,'a'"]))
    assert (table.dataset.labels.tolist(), notes(table)) == ([0, 0, 1, 1, 0], "")
