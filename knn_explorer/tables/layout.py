"""The data rows of a grid, without its titles, margins and totals."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from knn_explorer.tables.grid import Grid, Opening
from knn_explorer.tables.header import Rows, find_footer, find_header
from knn_explorer.tables.limits import MAX_CLASSES, check_shape
from knn_explorer.tables.spelling import first_few, is_blank, make_unique, shorten, tidy
from knn_explorer.wording import InputError, Message

SAMPLE_ROWS = 100
LONGEST_NAME = 200


@dataclass(frozen=True)
class Body:
    """The data rows, still as typed."""

    columns: list[pa.Array]
    names: list[str]
    named: list[bool]  # False where the name is made up
    declared: list[tuple[str, ...]]
    before_empty_column: int
    source: Opening
    notes: tuple[Message, ...]


def find_body(grid: Grid, name: str, header: bool | None) -> Body:
    rows = filled_rows(grid, name)
    if grid.names:
        return body_of(grid, name, grid.names, rows, [])
    top = rows_of(grid.columns, rows[:SAMPLE_ROWS])
    names, header_rows, start = find_header(top, header)
    footer = find_footer(rows_of(grid.columns, rows[start:][-SAMPLE_ROWS:]))
    above = [row for index, row in enumerate(top[:start]) if index not in header_rows]
    # A row that shares names with the header is the upper half of its merged cells.
    skipped = [
        row for row in above if not any(a and a == b for a, b in zip(row, names, strict=False))
    ] + footer
    return _fill_group_names(body_of(grid, name, names, rows[start : len(rows) - len(footer)], skipped))


def filled_rows(grid: Grid, name: str) -> np.ndarray:
    rows = np.flatnonzero(grid.filled.any(axis=0))
    if not len(rows):
        raise InputError("table.error.no_rows" if grid.names else "table.error.empty", name=name)
    return rows


def body_of(grid: Grid, name: str, names: list[str], rows: np.ndarray, skipped: Rows) -> Body:
    if not len(rows):
        raise InputError("table.error.no_rows", name=name)
    given = {
        index: text if len(text) <= LONGEST_NAME else shorten(text, LONGEST_NAME)
        for index, text in enumerate(names)
        if text
    }
    overflowing = grid.filled[max(grid.width, max(given, default=0) + 1) :, rows].any(axis=0)
    if overflowing.any():
        raise InputError("table.error.long_row", row=int(overflowing.argmax()) + 1)
    kept = [index for index, cells in enumerate(grid.filled) if index in given or cells[rows].any()]
    check_shape(len(rows), len(kept))
    # Without a header, an empty column is just a measurement that nobody took.
    breaks = [index for index in range(1, len(kept)) if given and kept[index] > kept[index - 1] + 1]

    lines = [*grid.titles, *(" ".join(row) for row in skipped)]
    return Body(
        columns=[_take(grid.columns[index], rows) for index in kept],
        names=make_unique(given.get(index, f"column {number}") for number, index in enumerate(kept, 1)),
        named=[index in given for index in kept],
        declared=[grid.declared.get(index, ()) for index in kept],
        before_empty_column=min(breaks, default=len(kept)),
        source=grid.source,
        notes=(*grid.notes, *([Message("table.note.skipped", lines=first_few(lines))] if lines else [])),
    )


def _fill_group_names(body: Body) -> Body:
    """Fills down a merged label cell, which CSV and ODS save as a name with blanks below it."""
    for index in {0, len(body.columns) - 1}:
        cells = body.columns[index]
        starts = np.flatnonzero(~np.asarray(is_blank(cells)))
        if not 2 <= len(starts) <= MAX_CLASSES or starts[0] or len(cells.take(starts).unique()) < len(starts):
            continue
        lengths = np.diff(starts, append=len(cells))
        if lengths.min() > 1:
            columns = [
                *body.columns[:index],
                cells.take(np.repeat(starts, lengths)),
                *body.columns[index + 1 :],
            ]
            note = Message("table.note.filled_down", column=body.names[index])
            body = replace(body, columns=columns, notes=(*body.notes, note))
    return body


def rows_of(columns: list[pa.Array], rows: np.ndarray) -> Rows:
    return [
        list(row) for row in zip(*(tidy(column.take(rows)).to_pylist() for column in columns), strict=True)
    ]


def _take(column: pa.Array, rows: np.ndarray) -> pa.Array:
    # A slice shares memory, where taking would copy the table.
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    return column.slice(rows[0], len(rows)) if unbroken else column.take(rows)
