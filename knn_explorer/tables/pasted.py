"""Turns pasted text into the rows of a typed table. It is read as an uploaded file is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from knn_explorer.data.typed import MOST_COLUMNS, MOST_ROWS, Rows
from knn_explorer.tables.cells import Cells, read_cells
from knn_explorer.tables.columns import Column
from knn_explorer.tables.identifiers import counts_from_one, find_identifiers, names_each_row
from knn_explorer.tables.notes import case_notes, left_out_notes, typed_number_notes
from knn_explorer.tables.options import ReadOptions
from knn_explorer.tables.spelling import find_name
from knn_explorer.wording import InputError, Message

LONGEST_PASTE = 20_000
_OPTIONS = ReadOptions(encoding="utf-8")


def read_pasted_table(text: str) -> tuple[Rows, list[Message]]:
    """Returns the names and the rows, without any column of row numbers or ids, and the notes."""
    cells = _read(text, _OPTIONS)
    if len(cells.columns) < 2:
        raise InputError("typed.one_column")
    features = cells.columns[:-1]
    identifiers = find_identifiers(cells.columns)
    ids = [column for column in features if column in identifiers or names_each_row(column)]
    # A lone feature may well count 1, 2, 3.
    left_off = ids[: len(features) - 1]
    kept = [column for column in cells.columns if column not in left_off]
    notes = [*cells.notes, *left_out_notes({column.name: Message("table.off.id") for column in left_off})]
    if len(kept) > 3 and counts_from_one(kept[0]):
        notes.append(Message("typed.looks_like_id", column=kept[0].name))
    header = [column.name if column.named else "" for column in kept]
    return [header, *_rows(kept)], notes + _notes(kept)


def read_pasted_rows(text: str, header: Sequence[str]) -> tuple[Rows, list[Message]]:
    """Returns rows to add under this header, and the notes. Columns match by name, or else by position."""
    cells = _read(text, replace(_OPTIONS, header=False))
    first_row = cells.ends[1]
    has_names = any(name and find_name(name, first_row) is not None for name in header[:-1])
    if has_names or (cells.rows > 1 and any(column.kind == "number" for column in cells.columns)):
        cells = _read(text, replace(_OPTIONS, header=has_names or None))
    found = [index for name in header if (index := find_name(name, cells.names)) is not None]
    if len(set(found)) == len(header):
        columns = [cells.columns[index] for index in found]
    elif len(cells.columns) == len(header):
        columns = list(cells.columns)
    elif len(cells.columns) == len(header) + 1 and cells.rows > 1 and _counts_rows(cells.columns[0]):
        columns = list(cells.columns[1:])
    else:
        raise InputError("typed.other_columns", pasted=len(cells.columns), count=len(header))
    left_off = {column.name: Message("table.off.absent") for column in cells.columns if column not in columns}
    return _rows(columns), [*cells.notes, *left_out_notes(left_off), *_notes(columns)]


def _counts_rows(column: Column) -> bool:
    """Tells whether it holds whole numbers that go up by one."""
    texts = [cell for (cell,) in _rows([column])]
    return all(map(str.isdecimal, texts)) and len({int(text) - row for row, text in enumerate(texts)}) == 1


def _read(text: str, options: ReadOptions) -> Cells:
    if not text.strip():
        raise InputError("typed.nothing_pasted")
    if len(text) > LONGEST_PASTE:
        raise InputError("typed.size", rows=MOST_ROWS, features=MOST_COLUMNS - 1)
    return read_cells(text.encode(errors="replace"), "table", options)


def _rows(columns: Sequence[Column]) -> Rows:
    return [list(row) for row in zip(*map(_cells, columns), strict=True)]


def _cells(column: Column) -> list[str]:
    """Writes each value as it was read. A cell that has none stays as it was pasted, to be corrected."""
    if column.kind == "text":
        return [name or column.spelling(row) for row, name in enumerate(column.row_categories)]
    return [
        column.spelling(row) if np.isnan(value) else f"{value:.15g}"
        for row, value in enumerate(column.numbers)
    ]


def _notes(columns: Sequence[Column]) -> list[Message]:
    numeric = [column for column in columns if column.kind == "number"]
    return [
        *(note for column in numeric for note in typed_number_notes(column, column.name)),
        *case_notes([column for column in columns if column.kind == "text"]),
    ]
