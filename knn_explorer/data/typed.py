"""A small table typed into the page. It is kept as typed, unfinished rows too, and travels in the link."""

import csv
import io

from knn_explorer.data.dataset import Dataset
from knn_explorer.wording import InputError

MOST_ROWS, MOST_COLUMNS, MOST_CLASSES, LONGEST_CELL = 40, 7, 8, 30
EXAMPLE = "x1,x2,y\n1,2,A\n2,4,A\n2,1,A\n4,5,B\n5,3,B\n7,5,B"
Rows = list[list[str]]  # the names, then the rows; the last column is the label


def text_of(rows: Rows) -> str:
    """Writes rows as a link holds them. Raises InputError for a table that is too large or has no feature."""
    if len(rows) > MOST_ROWS + 1 or not rows or not 2 <= len(rows[0]) <= MOST_COLUMNS:
        raise InputError("typed.size", rows=MOST_ROWS, features=MOST_COLUMNS - 1)
    cells = [[" ".join(cell.split()) for cell in (row + [""] * MOST_COLUMNS)[: len(rows[0])]] for row in rows]
    if long := next((cell for row in cells for cell in row if len(cell) > LONGEST_CELL), None):
        raise InputError("typed.long_cell", start=long[:LONGEST_CELL], limit=LONGEST_CELL)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(cells)
    return text.getvalue().removesuffix("\n")


def rows_of(text: str) -> Rows:
    """Reads the rows that a link holds. A short row is filled with empty cells."""
    try:
        header, *rows = csv.reader(io.StringIO(text or EXAMPLE))
    except csv.Error as error:
        raise ValueError("not a table") from error
    return [header, *((row + [""] * len(header))[: len(header)] for row in rows)]


def rows_in(data: Dataset) -> Rows:
    """Returns a dataset as typed rows. A name that we made up is left empty."""
    header = [name if isinstance(name, str) else "" for name in (*data.feature_names, data.label_name)]
    labels = [
        f"{label:.12g}" if data.is_regression else str(data.class_names[label])
        for label in data.labels.tolist()
    ]
    rows = zip(data.features.tolist(), labels, strict=True)
    return [header, *([*(f"{value:.12g}" for value in row), label] for row, label in rows)]
