import io
import zipfile

import openpyxl
import pytest

from knn_explorer.tables import MAX_BYTES

ROWS = [["length", "mass", "kind"], [5.1, 1200, "pear"], [1.234, "950", "pear"], [0.1 + 0.2, 7, "apple"]] + [
    [2, 3, "apple"]
] * 4


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def ods(rows):
    sheet = f'<table:table table:name="data">{rows}</table:table>'
    return zipped(
        mimetype="application/vnd.oasis.opendocument.spreadsheet",
        **{"META-INF/manifest.xml": "<manifest/>", "content.xml": f"<office:body>{sheet}</office:body>"},
    )


def ods_row(*values, rows=1, columns=1):
    cell = (
        '<table:table-cell table:number-columns-repeated="{}" office:value-type="float" office:value="{}"/>'
    )
    cells = "".join(cell.format(columns, value) for value in values)
    return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'


def test_finds_the_table_behind_a_sheet_of_notes_and_a_title(read, xlsx, notes):
    table = read(
        xlsx(Notes=[["Read me"], ["first"]], Fruit=[["Harvest"], [], *([None, *row] for row in ROWS)])
    )
    assert (table.cells.sheets, table.cells.sheet, table.cells.encoding) == (
        ("Notes", "Fruit"),
        "Fruit",
        None,
    )
    assert table.dataset.features[:2].tolist() == [[5.1, 1200], [1.234, 950]]
    assert "“Fruit” was read" in notes(table)


def test_a_sheet_can_be_chosen(read, refusal, xlsx):
    content = xlsx(Train=ROWS, Test=ROWS[:4])
    assert read(content, sheet="Test").cells.rows == 3
    assert "“Other” is not a choice for sheet. The choices are: Train, Test." in refusal(
        content, sheet="Other"
    )


def test_stored_numbers_ignore_the_decimal_commas_of_text_cells(read, xlsx):
    table = read(xlsx(Data=[["a", "b", "class"], [1.234, "0,5", "x"], [2.345, "1,5", "y"]]))
    assert table.dataset.features.tolist() == [[1.234, 0.5], [2.345, 1.5]]


def test_an_error_cell_is_named(read, xlsx, notes):
    assert "Row 8 of “mass” holds “#REF!”" in notes(read(xlsx(Data=[*ROWS, [1, "#REF!", "pear"]])))


def test_ods(read):
    data = read(ods(ods_row(1.5, 0, rows=2) + ods_row(2.5, 1))).dataset
    assert (data.features.tolist(), data.class_names) == ([[1.5], [1.5], [2.5]], ("0", "1"))


def test_a_workbook_too_large_once_unpacked(refusal):
    assert "Unpacked" in refusal(zipped(sheet=bytes(MAX_BYTES + 1)))


def test_repeat_counts_that_expand_hugely(refusal):
    assert "200,000 rows" in refusal(ods(ods_row(1, rows=90_000, columns=1_000)))


def test_a_cell_far_from_the_table(refusal, xlsx):
    assert "stray cell" in refusal(xlsx(Data=[[1], *[[]] * 9_000, {"XFD": 1}]))


@pytest.mark.parametrize(
    "content", [zipped(readme="text"), b"PK\x03\x04cut", b"\xd0\xcf\x11\xe0" + bytes(600)]
)
def test_a_damaged_workbook(refusal, content):
    assert "cannot be opened" in refusal(content)


def test_an_empty_sheet(refusal, xlsx):
    assert refusal(xlsx(Data=[])) == "sample is empty."


def test_a_cell_merged_downwards_holds_for_each_of_its_rows(read):
    book = openpyxl.Workbook()
    for row in [[], [None, "Harvest"], [None, "size", "kind", "mass"]] + [
        [None, n + 0.5, "aabba"[n], 1.5] for n in range(5)
    ]:
        book.active.append(row)
    for cells in ("B2:D2", "C4:C5", "C6:C7"):
        book.active.merge_cells(cells)
    content = io.BytesIO()
    book.save(content)
    table = read(content.getvalue())
    assert (table.features, table.dataset.labels.tolist()) == (("size", "mass"), [0, 0, 1, 1, 0])


def test_the_upper_half_of_a_merged_header_is_not_called_skipped(read, notes):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["size", None, "kind"], ["length", "mass"], *ROWS[1:]]:
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("C1:C2")
    book.save(content)
    table = read(content.getvalue())
    assert (table.label, table.features, notes(table)) == ("kind", ("length", "mass"), "")
