"""The slow stage: a file as typed columns, before any is given a role."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from knn_explorer.data.tables.columns import Column, type_column
from knn_explorer.data.tables.formats import read_grid
from knn_explorer.data.tables.layout import SAMPLE_ROWS, Body, find_body, rows_of
from knn_explorer.data.tables.numerals import read_numerals
from knn_explorer.data.tables.options import GUESS, ReadOptions
from knn_explorer.data.tables.spelling import tidy
from knn_explorer.wording import Message

HEAD_ROWS = 8


@dataclass(frozen=True, eq=False)
class Cells:
    columns: tuple[Column, ...]
    rows: int
    head: list[list[str]]
    sheets: tuple[str, ...]
    sheet: str | None
    encoding: str | None
    separator: str | None
    decimal: str
    decimal_in_doubt: bool  # nothing in the file or the options settles it
    header: bool
    notes: tuple[Message, ...]

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in self.columns)


def read_cells(content: bytes, name: str, options: ReadOptions = GUESS) -> Cells:
    return type_cells(read_body(content, name, options), options.decimal)


def read_body(content: bytes, name: str, options: ReadOptions) -> Body:
    return find_body(read_grid(content, name, options), name, options.header)


def type_cells(body: Body, decimal: str | None) -> Cells:
    sample = read_numerals(tidy(pa.concat_arrays([column[:SAMPLE_ROWS] for column in body.columns])))
    # Spreadsheets write semicolons where the comma is taken by the decimals.
    mark = decimal or sample.evident_decimal or ("comma" if body.source.separator == "semicolon" else "point")
    rows = len(body.columns[0])
    return Cells(
        columns=tuple(
            type_column(cells, name, named, mark, insist=decimal is not None)
            for cells, name, named in zip(body.columns, body.names, body.named, strict=True)
        ),
        rows=rows,
        head=rows_of(body.columns, np.arange(min(rows, HEAD_ROWS))),
        decimal=mark,
        decimal_in_doubt=decimal is None and not sample.one_sided,
        header=body.header,
        notes=body.notes,
        **vars(body.source),
    )
