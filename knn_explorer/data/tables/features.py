"""Which columns start as features, and the matrix of numbers that they make."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from knn_explorer.data.tables.columns import Column
from knn_explorer.data.tables.identifiers import find_identifiers, is_declared_id, is_recoding
from knn_explorer.data.tables.limits import MAX_CELLS, MAX_CLASSES, MAX_COLUMNS, MAX_MAGNITUDE
from knn_explorer.data.tables.spelling import first_few, make_unique
from knn_explorer.wording import InputError, Message


class Origin(NamedTuple):
    """Where a feature comes from: a column's numbers, or whether the column holds one category."""

    column: str
    category: str | None = None


def reasons_to_start_off(columns: Sequence[Column], label: Column) -> dict[str, Message]:
    others = [column for column in columns if column is not label]
    identifiers = find_identifiers(columns)
    reasons = {column: _reason(column, label, column in identifiers) for column in others}
    if all(reasons.values()):
        # With no plain numbers to go by, text is better than nothing.
        words = [column for column in others if reasons[column] in ("text", "mixed")]
        reasons |= {column: None for column in words if column.distinct <= MAX_CLASSES}
    if len(others) == 1 and others[0].kind == "number" and not is_declared_id(columns, others[0]):
        # A lone feature may well count 1, 2, 3, as hours of study do.
        reasons[others[0]] = None
    for column in _too_many_gaps([column for column in others if not reasons[column]], label):
        reasons[column] = "gaps"
    return {column.name: _explain(column, reason) for column, reason in reasons.items() if reason}


def _reason(column: Column, label: Column, is_identifier: bool) -> str | None:
    rows = len(column.codes)
    if column.gaps == rows:
        return "empty"
    if is_recoding(column, label):
        return "recoding"
    mostly_numbers = 2 * np.isnan(column.numbers).sum() < rows
    if column.kind == "text" and mostly_numbers and len(column.word_rows):
        return "mixed"
    if is_identifier:
        return "id"
    if column.kind == "text":
        return "text" if column.distinct > 1 else "constant"
    return None


def _explain(column: Column, reason: str) -> Message:
    if reason == "mixed":
        row = int(column.word_rows[0])
        return Message("table.off.mixed", row=row + 1, value=column.spelling(row))
    return Message(f"table.off.{reason}")


def _too_many_gaps(columns: Sequence[Column], label: Column) -> list[Column]:
    """Taking the fullest columns first, those that would cost most of the labelled rows."""
    complete = ~label.gap_rows
    needed = complete.sum() / 2
    costly = []
    for place, column in enumerate(sorted(columns, key=lambda column: column.gaps)):
        remaining = complete & ~column.gap_rows
        if place and remaining.sum() < needed:
            costly.append(column)
        else:
            complete = remaining
    return costly


def complete_rows(gaps: dict[str, np.ndarray]) -> np.ndarray:
    """From each column's mask of gaps, the mask of rows that have none."""
    complete = ~np.logical_or.reduce(list(gaps.values()))
    if not complete.any():
        raise InputError(
            "table.error.all_gaps", columns=first_few([name for name in gaps if gaps[name].any()])
        )
    return complete


def build_features(columns: Sequence[Column], usable: np.ndarray) -> tuple[np.ndarray, dict[str, Origin]]:
    """The usable rows as numbers, with text one-hot encoded, and each feature's origin by its name."""
    width = sum(1 if column.kind == "number" else column.distinct for column in columns)
    if width > MAX_COLUMNS or width * usable.sum() > MAX_CELLS:
        widest = max(columns, key=lambda column: column.distinct * (column.kind == "text"))
        limit = min(MAX_COLUMNS, MAX_CELLS // int(usable.sum()))
        raise InputError("table.error.one_hot", column=widest.name, count=width, limit=limit)
    origins: list[Origin] = []
    matrix = np.empty((usable.sum(), width))
    for column in columns:
        if column.kind == "number":
            matrix[:, len(origins)] = checked_numbers(column, usable)
            origins.append(Origin(column.name))
            continue
        categories = column.categories()
        codes = categories.codes[usable]
        for code in np.unique(codes):
            matrix[:, len(origins)] = codes == code
            origins.append(Origin(column.name, categories.names[code]))
    names = make_unique(name if category is None else f"{name}={category}" for name, category in origins)
    return np.ascontiguousarray(matrix[:, : len(origins)]), dict(zip(names, origins, strict=True))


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
