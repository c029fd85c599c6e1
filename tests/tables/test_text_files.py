import pytest

HEADER = "length,mass,kind\n"
ROWS = "5.1,1200,pear\n4.9,950,pear\n6.25,1430.5,apple\n7,2000,apple\n"
CLEAN = HEADER + ROWS
FEATURES = [[5.1, 1200], [4.9, 950], [6.25, 1430.5], [7, 2000]]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")

SAVED_AS = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "pipes": CLEAN.replace(",", " | "),
    "lined up": CLEAN.replace(",", "   ").replace("\n", " \n "),
    "doubled tab": CLEAN.replace(",", "\t").replace("4.9\t", "4.9\t\t"),
    "decimal commas": EUROPEAN,
    "decimal commas between spaces": EUROPEAN.replace(";", " "),
    "thousands points": EUROPEAN.replace("1200", "1.200").replace("1430", "1.430"),
    "thousands commas": CLEAN.replace("1200", '"1,200"').replace("1430.5", '"1,430.5"'),
    "thousands spaces": EUROPEAN.replace("1200", "1\u202f200"),
    "spaces and quotes": CLEAN.replace(",", ", ").replace("pear", '"pear"'),
    "apostrophes": CLEAN.replace("pear", "'pear'").replace("apple", "'apple'"),
    "exponents": CLEAN.replace("1200", "1.2E+03"),
    "full-width digits": CLEAN.replace("950", "９５０"),
    "title": "Fruit report,,\n,,\n" + CLEAN,
    "comments": "# Exported: today\n# Source: orchard\n" + CLEAN,
    "numpy header": "# " + CLEAN.replace(",", " "),
    "details": "Rows,4\n" + CLEAN,
    "full-width commas": CLEAN.replace(",", "，"),
    "sep line": "sep=;\n" + EUROPEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "group names": "Size,,Result\n" + CLEAN,
    "units row": HEADER + "cm,g,-\n" + ROWS,
    "total": CLEAN + "Total,5580.5,\n",
    "margins": ",,,,\n" + "".join(f",{line},\n\n" for line in CLEAN.splitlines()) + ",,,,\n",
    "header ends in a comma": HEADER.replace("\n", ",\n") + ROWS,
    "row names from R": HEADER + "".join(f"r{n},{row}\n" for n, row in enumerate(ROWS.splitlines())),
    "arff": "% fruit\n@RELATION fruit\n@attribute 'length' real\n@attribute mass numeric\n"
    "@attribute kind {pear, apple}\n@data\n% rows\n" + ROWS.replace("pear", " 'pear'"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_reads_like_the_clean_file(read, form):
    data = read(SAVED_AS[form]).dataset
    assert data.features.tolist() == FEATURES
    assert (data.feature_names, data.label_name) == (("length", "mass"), "kind")
    assert (data.class_names, data.labels.tolist()) == (("apple", "pear"), [1, 1, 0, 0])
    assert data.row_numbers.tolist() == [1, 2, 3, 4]


def test_cells_say_what_was_understood(read):
    cells = read(EUROPEAN + "NA;1;pear\n").cells
    assert (cells.encoding, cells.separator, cells.decimal, cells.sheet) == (
        "utf-8",
        "semicolon",
        "comma",
        None,
    )
    assert [(column.kind, column.gaps) for column in cells.columns] == [
        ("number", 1),
        ("number", 0),
        ("text", 0),
    ]
    assert (cells.header, cells.rows, cells.ends[1]) == (True, 5, ["5,1", "1200", "pear"])


@pytest.mark.parametrize("text", [ROWS, "Fruit\n" + ROWS, ROWS.replace(",", ", ")])
def test_without_a_header_columns_are_numbered(read, text):
    table = read(text)
    assert (table.features, table.label) == (("column 1", "column 2"), "column 3")
    assert table.dataset.features.tolist() == FEATURES


def test_a_first_row_full_of_gaps_is_data(read):
    assert read("5.5,,\n" + ROWS).dataset.row_numbers.tolist() == [2, 3, 4, 5]


def test_the_header_can_be_overruled(read):
    assert read(ROWS, header=True).features == ("5.1", "1200")
    assert read(CLEAN, header=False).cells.rows == 5


def test_numbers_can_be_names(read):
    assert read("450,550,class\n" + ROWS).features == ("450", "550")
    assert read("0,1,2\n" + ROWS.replace("pear", "0").replace("apple", "1")).features == ("0", "1")


def test_repeated_names_are_told_apart(read):
    assert read("size,size,kind\n" + ROWS).features == ("size", "size (2)")


def test_chinese_in_gbk(read, notes):
    table = read(("长度,质量,类别\n" + ROWS.replace("pear", "雪梨").replace("apple", "苹果")).encode("gbk"))
    assert (table.features, table.dataset.class_names) == (("长度", "质量"), ("苹果", "雪梨"))
    assert "gb18030" in notes(table)


def test_another_code_page_can_be_chosen(read, refusal):
    content = CLEAN.replace("pear", "груша").encode("cp1251")
    assert read(content, encoding="cp1251").dataset.class_names == ("apple", "груша")
    assert "not valid utf-8" in refusal(content, encoding="utf-8")


def test_arff_with_strings_gaps_and_chinese(read):
    table = read(
        '@relation r\n@attribute note string\n@attribute "leaf size" real\n@attribute c {是,否}\n@data\n'
        "'it\\'s, fine',1.5,是\nb,?,否\nc,2.5,否\n"
    )
    assert (table.features, table.dataset.features.tolist()) == (("leaf size",), [[1.5], [2.5]])
    assert table.cells.ends[1] == ["it's, fine", "1.5", "是"]


def test_an_ambiguous_mark_gets_a_note_and_an_option(read, notes):
    text = "mass\tkind\n" + "1,234\ta\n2,500\tb\n" * 2
    assert read(text).dataset.features.tolist() == [[1234], [2500]] * 2
    assert "“1,234” in “mass” is ambiguous and was read as 1234" in notes(read(text))
    settled = read(text, decimal="comma")
    assert (settled.dataset.features.tolist(), notes(settled)) == ([[1.234], [2.5]] * 2, "")


def test_a_unit_is_left_off_with_a_note(read, notes):
    table = read("price,size,kind\n$1200,5 cm,a\n-$3.5,6 cm,b\n")
    assert table.dataset.features.tolist() == [[1200, 5], [-3.5, 6]]
    assert "price ($), size (cm)" in notes(table)


def test_mixed_units_are_not_numbers(read):
    assert read("x,size,kind\n1.5,5 cm,a\n2.5,6 m,b\n3.5,7 m,b\n").features == ("x",)


@pytest.mark.parametrize("word", ["about 950", "#DIV/0!"])
def test_a_stray_word_costs_one_row(read, notes, word):
    table = read(CLEAN.replace("950", word))
    assert table.dataset.row_numbers.tolist() == [1, 3, 4]
    assert f"Row 2 of “mass” holds “{word}”" in notes(table)


@pytest.mark.parametrize("mark", ["", "?", "NA", "n/a", "NaN", "-", "None"])
def test_a_gap_costs_its_row_only_if_the_column_is_used(read, notes, mark):
    text = CLEAN.replace("950", mark) + "5,1000,pear\n"
    assert notes(read(text)) == "Rows left out for gaps in mass: 1 (row 2)."
    assert len(read(text, features=("length",)).dataset.labels) == 5


def test_spaced_names_above_spaced_values_are_skipped_with_a_note(read, notes):
    table = read("leaf length mass kind\n" + ROWS.replace(",", " "))
    assert (table.label, table.dataset.features.tolist()) == ("column 3", FEATURES)
    assert "skipped: leaf length mass kind" in notes(table)


@pytest.mark.parametrize("cells", ["45% 7.1% 100%", "45% 0.071 100%", "45 7.1% 100%", "45% 7,1% 100%"])
def test_a_percentage_is_a_share(read, cells):
    text = "rate;class\n" + "".join(f"{cell};{'aab'[n]}\n" for n, cell in enumerate(cells.split()))
    assert read(text).dataset.features.ravel().tolist() == [0.45, 0.071, 1]


@pytest.mark.parametrize(("count", "length"), [(2, 150_000), (999, 150)])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_very_long_header(read, count, length, separator):
    names = [f"q{n} " + "x" * length for n in range(count)]
    rows = [[*(str((row * 7 + n) % 11 / 2 + 0.25) for n in range(count)), "ab"[row % 2]] for row in range(6)]
    table = read("\n".join(map(separator.join, [[*names, "class"], *rows])))
    assert (table.label, table.dataset.features.shape) == ("class", (6, count))
    assert table.features[1].startswith("q1 xxx")
