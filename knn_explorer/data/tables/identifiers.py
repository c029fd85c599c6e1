"""Columns that give the answer away without measuring anything. Predicting well is never the evidence."""

from collections.abc import Sequence

import numpy as np

from knn_explorer.data.tables.columns import Column
from knn_explorer.data.tables.spelling import name_words
from knn_explorer.data.tables.vocabulary import ID_NAMES, LABEL_NAMES, LIKELY_ID_NAMES, LIKELY_LABEL_NAMES

# In fewer rows a real feature may count 1, 2, 3 or follow the classes by chance.
ENOUGH_ROWS = 10
ENOUGH_ROWS_DESPITE_NAME = 30


def find_identifiers(columns: Sequence[Column]) -> list[Column]:
    found = [column for place, column in enumerate(columns) if _is_identifier(column, place)]
    # Under a header, pandas and R leave their row index unnamed. It repeats once tables are joined.
    first = columns[0]
    is_index = not first.named and columns[1].named and first.is_whole and not first.gaps
    return [first, *found] if is_index else found


def _is_identifier(column: Column, place: int) -> bool:
    if column.kind == "number" and not column.is_whole:
        return False
    rows = len(column.codes) - column.gaps
    hardly_repeats = column.distinct >= 0.9 * rows
    words = name_words(column.name) if column.named else []
    if words and not (LABEL_NAMES | LIKELY_LABEL_NAMES).intersection(words):
        if words[-1] in ID_NAMES or words[-1][-2:] in ("编号", "序号") or words[0] in ("id", "unnamed"):
            return hardly_repeats or words[0] != "unnamed"
        # A body mass index is a measurement.
        if hardly_repeats and place < 2 and words[-1] in LIKELY_ID_NAMES and words[1:][-1:] != ["index"]:
            return True
    if not hardly_repeats or rows < (ENOUGH_ROWS_DESPITE_NAME if column.named else ENOUGH_ROWS):
        return False
    if column.kind == "text" or (place == 0 and column.name.lower().endswith("id")):
        return True
    numbers = column.numbers[~column.gap_rows]
    if not np.abs(numbers).max() < 2**63:
        return False
    return _counts_rows(numbers, place) or (place == 0 and not column.named and _is_serial(numbers))


def is_recoding(column: Column, label: Column) -> bool:
    """Whether the column has exactly one value for each class."""
    if column.distinct != label.distinct or (column.kind == "number" and not _is_code(column, label)):
        return False
    pairs = np.stack([column.categories().codes, label.categories().codes])
    pairs = pairs[:, (pairs >= 0).all(axis=0)]
    return (
        pairs.shape[1] >= ENOUGH_ROWS
        and len(np.unique(pairs[0] * label.distinct + pairs[1])) == label.distinct
    )


def _is_code(column: Column, label: Column) -> bool:
    """Two legs or four may tell the classes apart too, but codes count up or are named as codes."""
    values = np.unique(column.values[~np.isnan(column.values)]).tolist()
    counts_up = values in ([-1, 1], [*range(len(values))], [*range(1, len(values) + 1)])
    code_words = LABEL_NAMES | ID_NAMES | {"code"} | set(name_words(label.name) if label.named else [])
    return counts_up or (column.is_whole and not code_words.isdisjoint(name_words(column.name)))


def _counts_rows(numbers: np.ndarray, place: int) -> bool:
    """1, 2, 3 in any order; or a first column that rises in steps of one, but for deleted rows."""
    in_order = np.sort(numbers)
    if in_order[0] in (0, 1) and (np.diff(in_order) == 1).all():
        return place == 0 or bool((numbers == in_order).all())
    steps = np.diff(numbers)
    plausible_start = numbers[0] <= 1 or numbers[0] > 100 or len(numbers) > 100
    return bool(place == 0 and plausible_start and (steps > 0).all() and (steps == 1).mean() >= 0.8)


def _is_serial(numbers: np.ndarray) -> bool:
    """Long numbers that are not round and mostly come in order, as a register hands them out."""
    digits = numbers.astype(np.int64).astype(str)
    in_order = (digits[1:] > digits[:-1]).mean() >= 0.7
    return bool(in_order and np.median(numbers) >= 100_000 and (numbers % 10 == 0).mean() < 0.5)
