"""Columns that give the answer away without measuring anything. Predicting well is never the evidence."""

import re
from collections.abc import Sequence

import numpy as np

from knn_explorer.tables.columns import MOST_GROUPED, Column
from knn_explorer.tables.spelling import name_words
from knn_explorer.tables.vocabulary import (
    ID_NAMES,
    LABEL_NAMES,
    LIKELY_ID_NAMES,
    LIKELY_LABEL_NAMES,
    ROW_NAMES,
    TRUTH_VALUES,
)

# In fewer rows a real feature may count 1, 2, 3 or follow the classes by chance.
ENOUGH_ROWS = 10
ENOUGH_ROWS_DESPITE_NAME = 30


def find_identifiers(columns: Sequence[Column]) -> set[Column]:
    return {
        column
        for index, column in enumerate(columns)
        if is_declared_id(columns, column) or _looks_like_id(column, index)
    }


def is_declared_id(columns: Sequence[Column], column: Column) -> bool:
    """Returns whether the header says that the column holds ids."""
    if column.kind == "number" and not column.is_whole:
        return False
    if not column.named:
        # pandas and R leave their row index unnamed.
        return column is columns[0] and columns[1].named and column.is_whole and not column.gaps
    words = name_words(column.name)
    if not words or (LABEL_NAMES | LIKELY_LABEL_NAMES).intersection(words):
        return False
    if words[0] == "id" or words[-1] in ID_NAMES or words[-1][-2:] in ("编号", "序号"):
        return True
    if words[-1] in ROW_NAMES and column is columns[0] and counts_from_one(column):
        return True
    # A body mass index is a measurement.
    likely = column in columns[:2] and words[-1] in LIKELY_ID_NAMES and words[1:][-1:] != ["index"]
    return (likely or words[0] == "unnamed") and _hardly_repeats(column)


def counts_from_one(column: Column) -> bool:
    """Returns whether the column is 1, 2, 3 and so on, all the way down."""
    return len(column.codes) > 2 and np.array_equal(column.numbers, np.arange(len(column.codes)) + 1)


def names_each_row(column: Column) -> bool:
    """Returns whether the column is text that differs in every row, as people's names do."""
    return column.kind == "text" and column.distinct == len(column.codes) - column.gaps > 2


def is_free_text(column: Column) -> bool:
    """Returns whether the column holds sentences that seldom repeat."""
    if column.kind != "text" or column.distinct <= max(3, (len(column.codes) - column.gaps) / 2):
        return False
    # Chinese has no spaces, and about two characters to a word.
    texts = [text for text in column.spellings[:100].to_pylist() if text]
    return bool(np.mean([len(re.findall(r"[一-鿿]{1,2}|[^\W\d一-鿿]+", text)) for text in texts]) >= 3)


def one_hot_groups(columns: Sequence[Column]) -> list[list[Column]]:
    """Returns each run of 0/1 columns that spells out one category, as `pandas.get_dummies` makes them."""
    groups, start = [], 0
    while start < len(columns):
        run, taken = [], np.zeros(len(columns[0].codes), bool)
        for column in columns[start:]:
            ones = _ones(column)
            if ones is None or (ones & taken).any():
                break
            run.append(column)
            taken |= ones
        stems = {re.sub(r"[_=.:\s][^_=]*$", "", column.name) for column in run}
        # With its first category dropped, a group leaves some rows without a 1.
        is_group = len(run) > 1 if len(stems) == 1 else len(run) > 2 and taken.all()
        groups += [run] * bool(is_group)
        start += len(run) if is_group else 1
    return groups


def _ones(column: Column) -> np.ndarray | None:
    """Returns the mask of rows that hold 1 or True, or None for a column of other values."""
    meanings = (
        [TRUTH_VALUES.get(name.lower()) for name in column.categories.names] if column.distinct == 2 else []
    )
    return column.category_rows == meanings.index("true") if set(meanings) == {"true", "false"} else None


def is_recoding(column: Column, label: Column) -> bool:
    """Returns whether the column has exactly one value for each class."""
    if column.distinct != label.distinct or (column.kind == "number" and not _is_code(column, label)):
        return False
    return len(column.codes) - column.gaps >= ENOUGH_ROWS and decides_label(column, label)


def decides_label(column: Column, label: Column) -> bool:
    """Returns whether each of the column's values goes with a single label."""
    # Numbers need no grouping by spelling, which is slow for a target that differs in every row.
    labels = (
        np.where(label.gap_rows, -1, label.codes.astype(int))
        if label.distinct > MOST_GROUPED
        else label.category_rows
    )
    pairs = np.stack([column.category_rows, labels])
    values, classes = pairs[:, (pairs >= 0).all(axis=0)]
    return len(np.unique(values * len(label.values) + classes)) == len(np.unique(values))


def _hardly_repeats(column: Column) -> bool:
    return column.distinct >= 0.9 * (len(column.codes) - column.gaps)


def _looks_like_id(column: Column, index: int) -> bool:
    rows = len(column.codes) - column.gaps
    if rows < (ENOUGH_ROWS_DESPITE_NAME if column.named else ENOUGH_ROWS) or not _hardly_repeats(column):
        return False
    if column.kind == "text":
        return True
    numbers = column.numbers[~column.gap_rows]
    if not column.is_whole or np.abs(numbers).max() >= 2**63:
        return False
    is_serial = column.name.lower().endswith("id") if column.named else _is_serial(numbers)
    return _counts_rows(numbers, index) or (index == 0 and is_serial)


def _is_code(column: Column, label: Column) -> bool:
    """Returns whether the numbers count up or are named as codes. Two legs or four are a measurement."""
    values = np.unique(column.values[~np.isnan(column.values)]).tolist()
    counts_up = values in ([-1, 1], [*range(len(values))], [*range(1, len(values) + 1)])
    code_words = LABEL_NAMES | ID_NAMES | {"code"} | set(name_words(label.name) if label.named else [])
    return counts_up or (column.is_whole and not code_words.isdisjoint(name_words(column.name)))


def _counts_rows(numbers: np.ndarray, index: int) -> bool:
    """Returns whether the numbers are 1, 2, 3 in any order, or a first column that mostly rises by one."""
    in_order = np.sort(numbers)
    if in_order[0] in (0, 1) and (np.diff(in_order) == 1).all():
        return index == 0 or bool((numbers == in_order).all())
    steps = np.diff(numbers)
    plausible_start = numbers[0] <= 1 or numbers[0] > 100 or len(numbers) > 100
    return bool(index == 0 and plausible_start and (steps > 0).all() and (steps == 1).mean() >= 0.8)


def _is_serial(numbers: np.ndarray) -> bool:
    """Returns whether the numbers are long, not round and mostly in order, as serial numbers are."""
    digits = numbers.astype(np.int64).astype(str)
    in_order = (digits[1:] > digits[:-1]).mean() >= 0.7
    return bool(in_order and np.median(numbers) >= 100_000 and (numbers % 10 == 0).mean() < 0.5)
