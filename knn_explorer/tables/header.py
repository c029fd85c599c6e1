"""Telling the header and the footer from the data, by what the rows look like."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from knn_explorer.tables.numerals import is_number
from knn_explorer.tables.spelling import NUMBER_GAP_MARKS
from knn_explorer.tables.vocabulary import LABEL_NAMES, TOTAL_NAMES

LONGEST_FOOTER = 10
# Looser than a number: "$5" and "5 cm" are data too, but "5th grade" is a name.
_QUANTITY = re.compile(r"[+\-−$€£¥₹ ]{0,3}[.,]?\d[\d.,'\s]*(?:[eE][+-]?\d+|[^\d\s_-]{0,4})")

Rows = list[list[str]]


class Header(NamedTuple):
    names: list[str]  # empty if the table has no header
    rows: range  # where the names stand
    data_start: int


def find_header(top: Rows, header: bool | None) -> Header:
    """Finds the names and the first row of data. `header` is the user's word on whether there is one."""
    pattern = _Pattern(top)
    full = [index for index, row in enumerate(top) if pattern.is_full(row)] or [0]
    start = next((index for index, row in enumerate(top) if pattern.is_data(row)), full[0] + 1)
    candidates = [index for index in full if index < start]
    if not candidates:
        if header:
            return Header(top[start], range(start, start + 1), start + 1)
        while start and pattern.is_sparse_data(top[start - 1]):
            start -= 1
        return Header([], range(0), start)
    found = max(reversed(candidates), key=lambda index: pattern.count_names(top[index]))
    if header is False:
        return Header([], range(0), found)
    # Only rows of words, such as units, lie between a header and its data.
    after = next((i for i in range(found + 1, start) if any(map(is_number, top[i]))), start)
    for upper in (found, found - 1):
        if upper >= 0 and upper + 1 < after and (names := _join_header_rows(top[upper], top[upper + 1])):
            return Header(names, range(upper, upper + 2), after)
    return Header(top[found], range(found, found + 1), after if pattern.numeric else found + 1)


def _join_header_rows(upper: list[str], lower: list[str]) -> list[str] | None:
    """Joins two rows of names, as `Sepal` above `Length` and `Width`. Returns None if one row is enough."""
    count = sum(bool(above or below) for above, below in zip(upper, lower, strict=True))
    groups, names = set(filter(None, upper)), set(filter(None, lower))
    if len(groups) < 2 or count in (len(groups), len(names)):
        return None
    repeats = Counter(lower)
    joined, group = [], ""
    for above, below in zip(upper, lower, strict=True):
        group = above or group
        joined.append(f"{group} {below}".strip() if below and repeats[below] > 1 else below or above)
    return joined


def find_footer(bottom: Rows) -> Rows:
    """Returns the remarks below the data, and the rows that are named as totals."""
    widest = max((sum(map(bool, row)) for row in bottom), default=0)
    counts = Counter(cell for row in bottom for cell in row)
    footer: Rows = []
    for row in reversed(bottom[1:][-LONGEST_FOOTER:]):
        first, *others = filter(None, row)
        is_total = first.lower().rstrip(":：") in TOTAL_NAMES
        is_remark = not others and widest > 2 and not _is_quantity(first)
        if counts[first] > 1 or not (is_total or is_remark):
            break
        footer.insert(0, row)
    return footer


def _is_value(cell: str) -> bool:
    return cell.lower() not in NUMBER_GAP_MARKS


def _is_quantity(cell: str) -> bool:
    return is_number(cell) or _QUANTITY.fullmatch(cell[:40]) is not None


class _Pattern:
    """What data rows look like, learnt from the lower half of the rows at the top of a grid."""

    def __init__(self, top: Rows) -> None:
        lower = top[len(top) // 2 :]
        columns = list(zip(*lower, strict=True))
        self.counts = [Counter(column) for column in zip(*top, strict=True)]
        self.used = [
            index for index, column in enumerate(columns) if 2 * sum(map(bool, column)) >= len(lower)
        ]
        values = {index: list(filter(_is_value, columns[index])) for index in self.used}
        self.numeric = [i for i, cells in values.items() if 2 * sum(map(_is_quantity, cells)) > len(cells)]
        self.with_units = {i for i in self.numeric if not all(map(is_number, values[i]))}
        self.repeating = [i for i, cells in values.items() if len(set(cells)) < len(cells)]

    def is_full(self, row: list[str]) -> bool:
        filled = sum(bool(row[index]) for index in self.used)
        # The header may leave a row index unnamed.
        return 2 * filled > len(self.used) or (len(self.used) == 2 and bool(row[self.used[1]]))

    def is_data(self, row: list[str]) -> bool:
        if not self.is_full(row):
            return False
        fits = [self._fits(row[index], index) for index in self.numeric if _is_value(row[index])]
        if not fits:
            return self._recurs(row)
        # "Rows, 150" is half numbers too, but stops short of the last column.
        reaches_the_end = bool(row[self.used[-1]])
        return 2 * sum(fits) + reaches_the_end > len(fits) and not self._names_by_number(row)

    def is_sparse_data(self, row: list[str]) -> bool:
        values = [row[index] for index in self.numeric if _is_value(row[index])]
        return bool(values) and all(map(is_number, values))

    def count_names(self, row: list[str]) -> int:
        """Scores a row as the header. Units and group names repeat or leave blanks, and a title runs over."""
        inside = [row[index] for index in self.used]
        outside = sum(map(bool, row)) - sum(map(bool, inside))
        return 2 * len(set(filter(_is_value, inside))) - bool(outside)

    def _fits(self, cell: str, index: int) -> bool:
        return is_number(cell) or (index in self.with_units and _is_quantity(cell))

    def _recurs(self, row: list[str]) -> bool:
        recurring = sum(bool(row[index]) and self.counts[index][row[index]] > 1 for index in self.repeating)
        return 2 * recurring >= len(self.repeating) > 0

    def _names_by_number(self, row: list[str]) -> bool:
        """Returns whether the row is a header such as `0,1,2,3`, `2023,2024,team` or `450,550,class`."""
        words = {i: row[i] for i in self.used if _is_value(row[i]) and not _is_quantity(row[i])}
        if any(self.counts[index][word] > 1 for index, word in words.items()):
            return False
        if any(word.lower() in LABEL_NAMES for word in words.values() if len(word) > 1):
            return True
        numbers = [cell for cell in row if _is_quantity(cell)]
        if len(numbers) < 2 or not all(cell.isdecimal() and len(cell) < 5 for cell in numbers):
            return False
        counts_up = all(int(right) - int(left) == 1 for left, right in pairwise(numbers))
        if words:
            return counts_up and any(index in self.repeating for index in words) and len(self.counts[0]) > 8
        return counts_up and numbers[0] == "0" and len(numbers) > 2
