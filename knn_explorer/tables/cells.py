"""The slow stage: a file as typed columns, before any is given a role."""

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from knn_explorer.tables.columns import MOST_GROUPED, Column, type_column
from knn_explorer.tables.decoding import code_pages_of
from knn_explorer.tables.formats import read_grid
from knn_explorer.tables.layout import SAMPLE_ROWS, Body, find_body, rows_of
from knn_explorer.tables.numerals import read_numerals
from knn_explorer.tables.options import GUESS, ReadOptions
from knn_explorer.tables.spelling import first_few, tidy
from knn_explorer.tables.summary_rows import MOST_SUMMARY_ROWS, count_summary_rows
from knn_explorer.wording import Message

FIRST_ROWS, LAST_ROWS = 4, 3


@dataclass(frozen=True, eq=False)
class Cells:
    columns: tuple[Column, ...]
    rows: int
    before_empty_column: int  # how many columns lie before the first empty one
    notes: tuple[Message, ...]
    ends: dict[int, list[str]] = field(default_factory=dict)  # the first and the last rows, by their number
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str = "point"
    decimal_in_doubt: bool = False  # nothing in the file or the options settles it
    header: bool = True

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def with_case_twins(self) -> list[Column]:
        """Returns the columns that the option to merge letter case would change."""
        worded = (c for c in self.columns if c.kind == "text" and c.distinct <= MOST_GROUPED)
        return [column for column in worded if column.categories.case_twins]

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in self.columns)


def read_cells(content: bytes, name: str, options: ReadOptions = GUESS, language: str = "en") -> Cells:
    grid = read_grid(content, name, options, code_pages_of(language))
    body = find_body(grid, name, options.header)
    cells = type_cells(body, options)
    kept = cells.rows - count_summary_rows(cells.columns)
    if kept == cells.rows:
        return cells
    lines = [" ".join(row) for row in rows_of(body.columns, np.arange(kept, cells.rows))]
    note = Message("table.note.summary_rows", lines=first_few(lines, MOST_SUMMARY_ROWS))
    # Their words and decimals have no say in the columns' types.
    columns = [column[:kept] for column in body.columns]
    return type_cells(replace(body, columns=columns, notes=(*body.notes, note)), options)


def type_cells(body: Body, options: ReadOptions, likely_decimal: str | None = None) -> Cells:
    sample = read_numerals(tidy(pa.concat_arrays([column[:SAMPLE_ROWS] for column in body.columns])))
    # Spreadsheets write semicolons where the comma is taken by the decimals.
    usual = "comma" if body.source.separator == "semicolon" else "point"
    mark = options.decimal or sample.evident_decimal or likely_decimal or usual
    rows = len(body.columns[0])
    ends = np.union1d(np.arange(rows)[:FIRST_ROWS], np.arange(rows)[-LAST_ROWS:])
    return Cells(
        columns=tuple(
            type_column(cells, name, named, mark, bool(options.decimal), declared, options.merge_case)
            for cells, name, named, declared in zip(
                body.columns, body.names, body.named, body.declared, strict=True
            )
        ),
        rows=rows,
        ends=dict(zip((ends + 1).tolist(), rows_of(body.columns, ends), strict=True)),
        decimal=mark,
        decimal_in_doubt=not (options.decimal or likely_decimal or sample.one_sided),
        header=any(body.named),
        before_empty_column=body.before_empty_column,
        notes=body.notes,
        **vars(body.source),
    )
