"""Which columns start as features, and the matrix of numbers that they make."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from knn_explorer.tables.columns import Column
from knn_explorer.tables.identifiers import (
    decides_label,
    find_identifiers,
    is_declared_id,
    is_free_text,
    is_recoding,
    one_hot_groups,
)
from knn_explorer.tables.limits import MAX_CELLS, MAX_COLUMNS, MAX_MAGNITUDE
from knn_explorer.tables.spelling import first_few, make_unique
from knn_explorer.tables.task import is_continuous
from knn_explorer.wording import InputError, Message

MOST_TEXT_VALUES = 20
# Text with more values than this is suspect: it may be ids, or numbers with slips.
FEW_TEXT_VALUES = 10


class Origin(NamedTuple):
    """Where a feature comes from: a column's numbers, or whether the column holds one category."""

    column: str
    category: str | None = None
    opposite: str | None = None  # the column's other category, if it has just two


def reasons_to_start_off(columns: Sequence[Column], label: Column) -> dict[str, Message]:
    others = [column for column in columns if column is not label]
    identifiers = find_identifiers(columns)
    reasons = {column: _reason(column, label, column in identifiers) for column in others}
    if len(others) == 1 and others[0].kind == "number" and not is_declared_id(columns, others[0]):
        # A lone feature may well count 1, 2, 3, as hours of study do.
        reasons[others[0]] = None
    numeric = [column for column in others if column.kind == "number" and not reasons[column]]
    reasons |= dict.fromkeys(_too_many_gaps(numeric, label), "gaps")
    for group in one_hot_groups(columns):
        if label in group:
            reasons |= {column: "recoding" for column in group if column is not label}
    if None not in reasons.values():  # any feature is better than none
        reasons |= {column: None for column in others if reasons[column] == "decides"}
    chosen = sorted((column for column in others if not reasons[column]), key=_width)
    while sum(map(_width, chosen)) > _most_features(len(label.codes)) and chosen[-1].kind == "text":
        reasons[chosen.pop()] = "many_values"
    return {column.name: _explain(column, reason) for column, reason in reasons.items() if reason}


def _reason(column: Column, label: Column, is_identifier: bool) -> str | None:
    rows = len(column.codes)
    if column.gaps == rows:
        return "empty"
    # Where the label differs in every row, any other column that does would seem to spell it.
    if not is_continuous(label) and is_recoding(column, label):
        return "recoding"
    if column.kind == "number":
        return "id" if is_identifier else None
    if is_free_text(column):
        return "free_text"
    is_long = column.distinct > FEW_TEXT_VALUES
    if is_long and 2 * np.isnan(column.numbers).sum() < rows and len(column.word_rows):
        return "mixed"
    if (is_identifier and 2 * column.gaps < rows) or (is_long and column.distinct == rows):
        return "id"
    if column.distinct > MOST_TEXT_VALUES or (is_long and column.distinct == rows - column.gaps):
        return "many_values"
    return "constant" if column.distinct == 1 else "decides" if decides_label(column, label) else None


def _explain(column: Column, reason: str) -> Message:
    if reason == "mixed":
        row = int(column.word_rows[0])
        return Message("table.off.mixed", row=row + 1, value=column.spelling(row))
    return Message(f"table.off.{reason}")


def _too_many_gaps(columns: Sequence[Column], label: Column) -> list[Column]:
    """Returns the columns whose gaps would cost most of the labelled rows. The fullest are kept first."""
    complete = ~label.gap_rows
    needed = complete.sum() / 2
    costly = []
    for index, column in enumerate(sorted(columns, key=lambda column: column.gaps)):
        remaining = complete & ~column.gap_rows
        if index and remaining.sum() < needed:
            costly.append(column)
        else:
            complete = remaining
    return costly


def complete_rows(gaps: dict[str, np.ndarray]) -> np.ndarray:
    """Returns the mask of rows without a gap, given each column's mask of gaps."""
    complete = ~np.logical_or.reduce(list(gaps.values()))
    if not complete.any():
        raise InputError(
            "table.error.all_gaps", columns=first_few([name for name in gaps if gaps[name].any()])
        )
    return complete


def build_features(columns: Sequence[Column], usable: np.ndarray) -> tuple[np.ndarray, dict[str, Origin]]:
    """Returns the usable rows as numbers, and each feature's origin by its name.

    Numeric columns come first.
    """
    width, limit = sum(map(_width, columns)), _most_features(int(usable.sum()))
    if width > limit:
        raise InputError(
            "table.error.one_hot", column=max(columns, key=_width).name, count=width, limit=limit
        )
    origins: list[Origin] = []
    matrix = np.empty((usable.sum(), width))
    for column in sorted(columns, key=lambda column: column.kind == "text"):
        if column.kind == "number":
            matrix[:, len(origins)] = checked_numbers(column, usable)
            origins.append(Origin(column.name))
            continue
        held = column.row_categories[usable]
        for origin in text_origins(column, usable):
            matrix[:, len(origins)] = indicator(held, origin)
            origins.append(origin)
    if not origins:
        raise InputError("table.error.all_gaps", columns=first_few([column.name for column in columns]))
    names = make_unique(name if category is None else f"{name}={category}" for name, category, _ in origins)
    return np.ascontiguousarray(matrix[:, : len(origins)]), dict(zip(names, origins, strict=True))


def indicator(held: np.ndarray, origin: Origin) -> np.ndarray:
    """Returns a category's 0/1 feature. A gap, or a value that training lacks, is equally far from all."""
    if origin.opposite is None:
        return held == origin.category
    return np.select([held == origin.category, held == origin.opposite], [1, 0], 0.5)


def checked_numbers(column: Column, usable: np.ndarray) -> np.ndarray:
    numbers = column.numbers
    too_large = usable & (np.abs(numbers) > MAX_MAGNITUDE)
    if too_large.any():
        row = int(too_large.argmax())
        problem = "infinite" if np.isinf(numbers[row]) else "magnitude"
        raise InputError(
            f"table.error.{problem}",
            column=column.name,
            row=row + 1,
            value=column.spelling(row),
            limit=MAX_MAGNITUDE,
        )
    return numbers[usable]


def text_origins(column: Column, usable: np.ndarray) -> list[Origin]:
    names = [
        column.categories.names[index] for index in np.unique(column.category_rows[usable]) if index >= 0
    ]
    if len(names) == 2:
        return [Origin(column.name, names[1], opposite=names[0])]
    return [Origin(column.name, name) for name in names]


def _width(column: Column) -> int:
    return column.distinct if column.kind == "text" and column.distinct > 2 else 1


def _most_features(rows: int) -> int:
    return min(MAX_COLUMNS, MAX_CELLS // rows)
