"""Guesses which column is the label, from its name, its position and whether the others predict it.

The guess is always shown to the user, so it has to be likely and to know its doubts, not to be perfect.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from knn_explorer.tables.columns import Column
from knn_explorer.tables.identifiers import find_identifiers, is_recoding, names_each_row, one_hot_groups
from knn_explorer.tables.limits import MAX_CLASSES, MAX_MAGNITUDE
from knn_explorer.tables.spelling import name_words
from knn_explorer.tables.task import FEW_ROWS, fitting_tasks, is_continuous, names_a_quantity
from knn_explorer.tables.vocabulary import BACKGROUND_NAMES, LABEL_NAMES, LIKELY_LABEL_NAMES

# Evidence for being the label, which is added up. Being predictable adds up to 2 for classes, else 1.
SURE_NAME, CLASS_NAME, LABEL_WORD, QUANTITY_NAME, LIKELY_NAME, BACKGROUND_NAME = 6, 4, 2.5, 2.1, 1, -1.9
LAST_CLASSES, FIRST_CLASSES, LAST_MEASUREMENT, TEXT = 2, 1, 0.9, 0.25
# A guess is sure only with this lead over every other column.
CLEAR_LEAD = 1.8
MOST_ROWS_COMPARED, MOST_COLUMNS_COMPARED = 2000, 40


class LabelGuess(NamedTuple):
    likely: list[Column]  # the likeliest first; empty if no column looks like a label
    is_sure: bool


def guess_label(columns: Sequence[Column]) -> LabelGuess:
    """Returns the columns that have any evidence of being the label, and whether the first stands out."""
    identifiers, last = find_identifiers(columns), columns[-1]
    telling = [column for column in columns if column not in identifiers and _is_telling(column)]
    dummies = {column for group in one_hot_groups(columns) for column in group}
    pool = [
        column for column in telling if column not in dummies and not _is_nearly_constant(column, columns)
    ]
    has_x = any(column.name.lower() == "x" for column in columns)
    by_name = {column: name_evidence(column, has_x) for column in columns}
    priors = {column: by_name[column] + _position_evidence(column, pool) for column in pool}
    by_data = {column: _predictability(column, pool) for column in _leading(priors)}
    scores = {column: priors[column] + by_data[column] for column in by_data}
    # What is plainly meant as the label is chosen even if it cannot serve, so that the refusal says why.
    for column in columns:
        if by_name[column] >= CLASS_NAME and column not in pool and (column.distinct or column is last):
            scores[column] = by_name[column]
    if last.kind == "text" and last.distinct == 1 and not last.gaps and (by_name[last] > 0 or not last.named):
        scores[last] = LAST_CLASSES + by_name[last]
    if not scores:
        return LabelGuess([], False)

    top, *others = _leading(scores)
    label = _in_words(top, columns)
    others = [column for column in others if fitting_tasks(column) and not is_recoding(column, label)]
    # Without a name, the guess is no better than a column of the same values, or a last one passed over.
    twins = [column for column in pool if column is not top and _has_same_values(column, top)]
    passed_over = [last] if last in telling and last not in pool else []
    if by_name[top] >= LABEL_WORD:
        is_sure = all(by_name[other] < by_name[top] for other in others)
    else:
        is_backed = by_name[top] > 0 or (by_name[top] == 0 and by_data.get(top, 0) >= 0.3)
        stands_out = all(scores[top] - scores[other] >= CLEAR_LEAD for other in others)
        is_sure = (top is last and bool(last.declared)) or (
            is_backed and stands_out and not twins + passed_over
        )
    return LabelGuess(list(dict.fromkeys([label, *passed_over, *others, *twins])), is_sure)


def possible_labels(columns: Sequence[Column], likely: Sequence[Column]) -> list[Column]:
    """Returns every column that could be predicted: the likely ones, then the rest from the right."""
    identifiers = find_identifiers(columns)
    rest = [column for column in reversed(columns) if column not in identifiers and column.distinct > 1]
    return [column for column in dict.fromkeys([*likely, *rest]) if fitting_tasks(column)]


def name_evidence(column: Column, has_x: bool = False) -> float:
    """Returns how much the column's name says that it is the label. Beside an x, y is a coordinate."""
    words = name_words(column.name) if column.named else []
    if not words or (words == ["y"] and has_x):
        return 0
    if len(words) == 1 and words[0] in LABEL_NAMES - {"y"}:
        # "Class" is also a kind of ticket.
        return CLASS_NAME if words[0] == "class" else SURE_NAME
    if words == ["y"] or LABEL_NAMES.intersection(words) - {"class", "y"}:
        return LABEL_WORD
    if names_a_quantity(column) and is_continuous(column):
        return QUANTITY_NAME
    if words[-1] in LIKELY_LABEL_NAMES or "class" in words:
        return LIKELY_NAME / min(2, len(words))  # a roof's type is likelier a feature than a type is
    return BACKGROUND_NAME if len(words) == 1 and words[0] in BACKGROUND_NAMES else 0


def _is_nearly_constant(column: Column, columns: Sequence[Column]) -> bool:
    """Returns whether one value fills nearly all of the column, as it does for a pixel near a blank edge."""
    if not 0 < column.distinct <= MAX_CLASSES:
        return False
    commonest, second, *_ = [*np.sort(column.categories.counts)[::-1], 0]
    rows = len(column.codes) - column.gaps
    if commonest >= 0.9 * rows and second <= max(2, rows / 50):
        return True
    value = [column.categories.names[column.categories.counts.argmax()]]
    blank = (other.distinct == 1 and other.categories.names == value for other in columns)
    return bool(commonest >= 0.75 * rows) and sum(blank) > 1


def _is_telling(column: Column) -> bool:
    """Returns whether the column varies, is mostly filled, and is not a name for each row."""
    is_names = len(column.codes) > FEW_ROWS and names_each_row(column)
    return column.distinct > 1 and not is_names and 2 * column.gaps <= len(column.codes)


def _leading(scores: dict[Column, float]) -> list[Column]:
    """Returns the columns with any evidence, the best first. Of equals, the one on the right leads."""
    ranked = sorted(scores, key=scores.__getitem__)[::-1]
    return [column for column in ranked if scores[column] > 0][:MOST_COLUMNS_COMPARED]


def _position_evidence(column: Column, pool: Sequence[Column]) -> float:
    is_first, is_last = column is pool[0], column is pool[-1]
    if not _looks_like_classes(column):
        return LAST_MEASUREMENT if is_last else 0
    if not is_first and not is_last:
        return TEXT if column.kind == "text" and not _blends_in(column, pool) else 0
    if _blends_in(column, pool):
        return TEXT + TEXT * is_last
    # Without names, two words at the start are likelier classes than many values at the end.
    is_outshone = (
        not column.named and pool[0].kind == "text" and pool[0].distinct == 2 and column.distinct > 5
    )
    return FIRST_CLASSES if is_first else 2 * TEXT if is_outshone else LAST_CLASSES


def _looks_like_classes(column: Column) -> bool:
    if column.kind == "text":
        return column.distinct <= MAX_CLASSES
    if not column.is_whole or column.distinct > MAX_CLASSES or is_continuous(column):
        return False
    # Each class comes several times. Shades of a pixel, or counts in a short table, do not.
    return column.distinct <= 3 or bool(np.median(column.categories.counts) >= 3)


def _has_same_values(column: Column, other: Column) -> bool:
    if max(column.distinct, other.distinct) > MAX_CLASSES:
        return False
    own, others = set(column.categories.names), set(other.categories.names)
    return len(own & others) >= 0.7 * len(own | others)


def _blends_in(column: Column, columns: Sequence[Column]) -> bool:
    """Returns whether most other columns take the same values, as votes or pixels do."""
    others = [other for other in columns[-MOST_COLUMNS_COMPARED:] if other is not column]
    return sum(_has_same_values(column, other) for other in others) > max(1, len(others) / 2)


def _predictability(column: Column, pool: Sequence[Column]) -> float:
    """Returns the evidence in the numeric column that goes best with this one, by their adjusted R²."""
    rows = slice(None, None, -(-len(column.codes) // MOST_ROWS_COMPARED))
    is_classes = _looks_like_classes(column)
    others = [other for other in pool if other.kind == "number" and other is not column]
    if not others or (column.kind == "text" and not is_classes):
        return 0
    own = (
        np.eye(column.distinct + 1)[column.category_rows[rows]] if is_classes else _standardised(column, rows)
    )
    measures = np.hstack([_standardised(other, rows) for other in others[:MOST_COLUMNS_COMPARED]])
    fit, _, rank, _ = np.linalg.lstsq(own, measures)
    explained, spare = ((own @ fit) ** 2).mean(axis=0).max(), len(own) - rank - (not is_classes)
    return max(0.0, 1 - (1 - explained) * (len(own) - 1) / spare) * (1 + is_classes) if spare > 2 else 0


def _standardised(column: Column, rows: slice) -> np.ndarray:
    """Returns these rows as (rows, 1), with mean 0 and variance 1. A gap is at the mean."""
    values = column.values[column.codes[rows], None]
    known = np.abs(values) < MAX_MAGNITUDE
    centred = np.where(known, values - (values[known].mean() if known.any() else 0), 0)
    return centred / (centred.std() or 1)


def _in_words(label: Column, columns: Sequence[Column]) -> Column:
    """Returns the class names where they stand beside the class numbers, or else the label itself."""
    if label.kind == "text" or label.distinct > MAX_CLASSES:
        return label
    index = columns.index(label)
    beside = (column for column in columns[max(index - 1, 0) : index + 2] if column.kind == "text")
    return next((column for column in beside if is_recoding(column, label)), label)
