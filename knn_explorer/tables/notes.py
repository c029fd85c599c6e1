"""What the user should know about how their cells were read."""

from collections.abc import Iterator, Sequence

import numpy as np

from knn_explorer.data.dataset import Name
from knn_explorer.tables.cells import Cells
from knn_explorer.tables.columns import Column
from knn_explorer.tables.spelling import first_few
from knn_explorer.wording import Message

MOST_COLUMNS_NAMED = 10


def number_notes(cells: Cells, columns: Sequence[Column]) -> Iterator[Message]:
    """Yields notes on numeric columns: a decimal mark in doubt, units, and words where numbers belong."""
    doubtful = [(column.name, *column.ambiguous) for column in columns if column.ambiguous]
    if doubtful and cells.decimal_in_doubt:
        name, text, value = doubtful[0]
        # Between commas, or in ARFF, nobody groups thousands with a point.
        if "," in text or not (cells.separator == "comma" or (cells.encoding and not cells.separator)):
            yield Message(f"table.note.decimal_{cells.decimal}", column=name, text=text, value=f"{value:g}")
    yield from _unit_notes(columns)
    for column in [column for column in columns if len(column.word_rows)][:MOST_COLUMNS_NAMED]:
        rows = column.word_rows
        word = column.spelling(rows[0])
        yield Message(
            "table.note.stray", column=column.name, row=int(rows[0]) + 1, value=word, count=len(rows)
        )


def typed_number_notes(column: Column, name: Name) -> Iterator[Message]:
    """Yields the same notes for a typed column, where no option sets the decimal mark."""
    if column.ambiguous and ("," in column.ambiguous[0] or column.ambiguous[1] >= 1000):
        text, value = column.ambiguous
        yield Message("typed.read_as", text=text, column=name, value=f"{value:.12g}")
    yield from _unit_notes([column])


def _unit_notes(columns: Sequence[Column]) -> Iterator[Message]:
    if percentages := [column.name for column in columns if column.unit == "%"]:
        yield Message("table.note.percent", columns=first_few(percentages, MOST_COLUMNS_NAMED))
    if units := [f"{column.name} ({column.unit})" for column in columns if column.unit not in ("", "%")]:
        yield Message("table.note.units", columns=first_few(units, MOST_COLUMNS_NAMED))


def case_notes(columns: Sequence[Column]) -> Iterator[Message]:
    for column in columns:
        categories = column.categories
        if categories.merged and not column.declared:
            yield Message("table.note.merged", column=column.name, values=first_few(categories.merged))
        if categories.case_twins and not categories.case_is_merged:
            yield Message("table.note.case", column=column.name, values=first_few(categories.case_twins, 6))


def label_notes(label: Column, class_names: list[str], labels: np.ndarray) -> Iterator[Message]:
    if alone := [name for name, rows in zip(class_names, np.bincount(labels), strict=True) if rows == 1]:
        yield Message("table.note.one_row", classes=first_few(alone))
    if marks := label.gap_marks:
        yield Message("table.note.label_gaps", column=label.name, marks=first_few(marks))


def gap_notes(key: str, gaps: dict[str, np.ndarray]) -> Iterator[Message]:
    rows = np.flatnonzero(np.any(list(gaps.values()), axis=0)) + 1
    if len(rows):
        columns = [name for name, gap_rows in gaps.items() if gap_rows.any()]
        yield Message(key, count=len(rows), rows=first_few(rows.tolist()), columns=first_few(columns))


def left_out_notes(left_out: dict[str, Message]) -> Iterator[Message]:
    """Yields one note for each reason that columns are left out."""
    groups: dict[str, list[str]] = {}
    for name, reason in left_out.items():
        groups.setdefault(repr(reason), []).append(name)
    for names in list(groups.values())[:MOST_COLUMNS_NAMED]:
        yield Message(
            "table.note.off", columns=first_few(names, MOST_COLUMNS_NAMED), reason=left_out[names[0]]
        )
