"""Which column is the label."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from knn_explorer.tables.columns import Column
from knn_explorer.tables.identifiers import find_identifiers, is_recoding
from knn_explorer.tables.limits import MAX_CLASSES
from knn_explorer.tables.spelling import name_words
from knn_explorer.tables.task import FEW_ROWS, is_continuous, names_a_quantity
from knn_explorer.tables.vocabulary import BACKGROUND_NAMES, LABEL_NAMES, LIKELY_LABEL_NAMES

# Evidence for being the label, added up. The last column wins unless a name speaks against it.
SURE_NAME, CLASS_NAME, LABEL_WORD, LIKELY_NAME, BACKGROUND_NAME = 5.0, 3.5, 2.5, 1.5, -2.9
LAST, FIRST, TOO_MANY_CLASSES, BLENDS_IN, TEXT = 3.0, 1.0, 0.75, 0.5, 0.25
# Most tables end in a measurement, so without a name it yields to any column that looks like classes.
QUANTITY_NAME, LAST_MEASUREMENT = 1.1, 0.2
MOST_OFFERED = 5


class LabelGuess(NamedTuple):
    likely: list[Column]  # the likeliest first; empty if no column looks like a label
    is_sure: bool


def guess_label(columns: Sequence[Column]) -> LabelGuess:
    last = columns[-1]
    identifiers = find_identifiers(columns)
    telling = [column for column in columns if column not in identifiers and _is_telling(column, last)]
    has_x = any(column.name.lower() == "x" for column in columns)
    by_name = {column: name_evidence(column, has_x) for column in columns}
    lopsided = {column for column in telling if is_nearly_constant(column, columns)}
    classlike = [column for column in telling if column not in lopsided and _could_be_classes(column, last)]
    by_place = {column: _place_evidence(column, telling) for column in classlike}
    scores = {column: evidence + by_name[column] for column, evidence in by_place.items()}
    if telling and not _could_be_classes(telling[-1], last):
        scores |= _target_evidence(telling, by_name)
    # What is plainly meant as the label is chosen even if it cannot serve, so that the refusal says why.
    for column in columns:
        if by_name[column] >= CLASS_NAME and column not in scores and (column.distinct or column is last):
            scores[column] = by_name[column]
    if last.kind == "text" and last.distinct == 1 and not last.gaps and (by_name[last] > 0 or not last.named):
        scores[last] = LAST + by_name[last]

    ranked = sorted(filter(scores.get, reversed(columns)), key=scores.__getitem__, reverse=True)
    if not ranked:
        return LabelGuess([], False)
    best = _in_words(ranked[0], columns)
    others = [column for column in ranked[1:] if column is not best and not is_recoding(column, best)]
    if by_name[ranked[0]] >= LABEL_WORD:
        is_sure = all(by_name[other] < by_name[ranked[0]] for other in others)
    elif is_continuous(best):
        is_sure = all(scores[other] <= FIRST for other in others)
    else:
        # A few numbers at the end may as well be a count, where words stand elsewhere.
        rival = FIRST if best.kind == "text" or by_name[best] > 0 else TEXT
        stands_out = by_name[last] >= 0 and all(scores[other] < rival for other in others)
        is_sure = ranked[0] is last and (bool(last.declared) or stands_out)
    usable = [column for column in others if 1 < column.distinct <= MAX_CLASSES or is_continuous(column)]
    if last in lopsided and last is not best and _could_be_classes(last, last):
        usable.insert(0, last)  # it may be a very rare class
    return LabelGuess([best, *usable][:MOST_OFFERED], is_sure)


def _target_evidence(telling: Sequence[Column], by_name: dict[Column, float]) -> dict[Column, float]:
    """For continuous columns. Only a name or the last place tells a target from the other measurements."""
    return {
        column: max(by_name[column], QUANTITY_NAME * names_a_quantity(column))
        + LAST_MEASUREMENT * (column is telling[-1])
        for column in telling
        if is_continuous(column)
    }


def is_nearly_constant(column: Column, columns: Sequence[Column]) -> bool:
    """One value nearly everywhere and no other common enough to be a class, or a pixel near a blank edge."""
    if not 0 < column.distinct <= MAX_CLASSES:
        return False
    commonest, second, *_ = [*np.sort(column.categories.counts)[::-1], 0]
    rows = len(column.codes) - column.gaps
    if commonest >= 0.9 * rows and second <= max(2, rows / 50):
        return True
    return bool(commonest >= 0.75 * rows) and _constant_like(column, columns) > 1


def _constant_like(column: Column, columns: Sequence[Column]) -> int:
    """How many columns hold nothing but this one's commonest value."""
    commonest = [column.categories.names[column.categories.counts.argmax()]]
    return sum(other.distinct == 1 and other.categories.names == commonest for other in columns)


def _is_telling(column: Column, last: Column) -> bool:
    """Not constant, not mostly gaps, and not free text."""
    rows = len(column.codes)
    may_be_unique = column.kind == "number" or (column is last and rows <= FEW_ROWS)
    return column.distinct > 1 and 2 * column.gaps <= rows and (may_be_unique or column.distinct < rows)


def _could_be_classes(column: Column, last: Column) -> bool:
    rows = len(column.codes)
    if column.kind == "text":
        # Past the limit, letters or products are still classes, and deserve the refusal that says so.
        return column.distinct <= max(MAX_CLASSES, rows / 2)
    if rows <= FEW_ROWS and last.is_whole:
        return column is last and column.distinct < rows
    if not column.is_whole or column.distinct > min(MAX_CLASSES, rows / 2):
        return False
    # Class numbers lie close together, or else each is common. Shades of a pixel are neither.
    spread = np.nanmax(column.values) - np.nanmin(column.values)
    return bool(spread < 2 * MAX_CLASSES or np.median(column.categories.counts) >= 3)


def name_evidence(column: Column, has_x: bool = False) -> float:
    words = name_words(column.name) if column.named else []
    if words == ["y"]:
        return 0.0 if has_x else LABEL_WORD
    if not words:
        return 0.0
    if len(words) == 1 and words[0] in LABEL_NAMES:
        # "Class" is also a kind of ticket.
        return CLASS_NAME if words[0] == "class" else SURE_NAME
    if LABEL_NAMES.intersection(words) - {"class", "y"}:
        return LABEL_WORD
    if words[-1] in LIKELY_LABEL_NAMES or "class" in words:
        return LIKELY_NAME
    return BACKGROUND_NAME if words[-1] in BACKGROUND_NAMES and len(words) == 1 else 0.0


def _place_evidence(column: Column, telling: Sequence[Column]) -> float:
    first, last = telling[0], telling[-1]
    text = TEXT if column.kind == "text" else 0.0
    if column is not first and column is not last:
        return text if column.distinct <= MAX_CLASSES else 0.0
    if column.distinct > MAX_CLASSES:
        return TOO_MANY_CLASSES
    first_blends_in = _blends_in(first, telling)
    if column is not last:
        return BLENDS_IN if first_blends_in else FIRST + text
    if not first_blends_in and _blends_in(last, telling):
        return BLENDS_IN
    # Two words at the start are likelier classes than many values at the end.
    outshone = first.kind == "text" and first.distinct == 2 and last.distinct > 5 and not first_blends_in
    return FIRST if outshone else LAST + text


def _blends_in(column: Column, columns: Sequence[Column]) -> bool:
    """Whether most other columns take about the same values, as votes or pixel counts do."""
    if column.distinct > MAX_CLASSES:
        return False
    own = set(column.categories.names)
    others = [other for other in columns if other is not column][-20:]
    value_sets = [set(other.categories.names) for other in others if other.distinct <= MAX_CLASSES]
    alike = sum(len(own & values) >= 0.7 * len(own | values) for values in value_sets)
    return alike >= 2 and 2 * alike > len(others)


def _in_words(label: Column, columns: Sequence[Column]) -> Column:
    """Where class numbers stand beside the class names, the names make the better label."""
    if label.kind == "text" or label.distinct > MAX_CLASSES:
        return label
    place = columns.index(label)
    beside = (column for column in columns[max(place - 1, 0) : place + 2] if column.kind == "text")
    return next((column for column in beside if is_recoding(column, label)), label)
