"""Finds rows such as Total, Average and Max under a table by their arithmetic, whatever they are called."""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache

import numpy as np

from knn_explorer.tables.columns import Column
from knn_explorer.tables.limits import MAX_MAGNITUDE

MOST_SUMMARY_ROWS = 10
FEWEST_ROWS_ABOVE = 3
# What one row may hold. A row of totals often has the mean where a sum would be senseless.
KINDS = (("sum", "mean"), ("min",), ("max",), ("median",), ("quartile",), ("spread",), ("range",), ("count",))
# These come with others, so a fit is no proof.
NEVER_ALONE = ("quartile", "range", "count")
# The most that a row of data would fit by chance. A row that looks unlike the data needs less proof.
CHANCE, CHANCE_IF_UNLIKE = 1.5e-4, 3e-3


def count_summary_rows(columns: Sequence[Column]) -> int:
    """Returns how many rows at the bottom only summarise the rows above them."""
    rows = len(columns[0].codes)
    starts = range(max(FEWEST_ROWS_ABOVE, rows - MOST_SUMMARY_ROWS), rows)
    return rows - next((start for start in starts if _are_summaries(columns, start)), rows)


def _are_summaries(columns: Sequence[Column], start: int) -> bool:
    """Returns whether the rows from `start` on fit those above, one of them beyond chance."""
    # Columns of many values come first, since they rule a row out soonest.
    numeric = sorted((c for c in columns if c.kind == "number"), key=lambda column: -len(column.values))
    above = cache(lambda column: _Above(column.numbers[:start]))
    is_proved, lead = False, 0
    for row in range(start, len(columns[0].codes)):
        filled = [column for column in numeric if np.isfinite(column.values[column.codes[row]])]
        chance = min(_chance_of_row(filled, row, kind, above) for kind in KINDS)
        lead += 1 if chance <= 1 else -1
        if chance > 1:
            # Below the summaries, a few odd rows may hold formulas that we do not know.
            is_remark = len(filled) < len(numeric) or (lead >= 0 and _is_unlike_data(columns, row, start))
            if row == start or not is_remark:
                return False
        elif _is_unlike_data(columns, row, start):
            is_proved |= chance <= CHANCE_IF_UNLIKE
        elif _has_known_text(columns, row, start) or _repeats_a_row(numeric, row, start):
            return False
        else:
            is_proved |= chance <= CHANCE
    return is_proved


class _Above:
    """One column's numbers above the rows in question, and their statistics."""

    def __init__(self, numbers: np.ndarray) -> None:
        self.values = values = numbers[np.abs(numbers) < MAX_MAGNITUDE]
        self.statistics: dict[str, list[float]] = {}
        if len(values) < 2:
            return
        low, lower, median, upper, high = np.percentile(values, [0, 25, 50, 75, 100])
        variances = [values.var(), values.var(ddof=1)]
        self.step = min(map(_last_digit, values[-20:].tolist()))
        self.statistics = {
            "sum": [values.sum()],
            "mean": [values.mean()],
            "min": [low],
            "max": [high],
            "median": [median],
            "quartile": [lower, upper],
            "spread": [*variances, *np.sqrt(variances)],
            "range": [high - low],
            "count": [len(values)],
        }

    def chance(self, value: float, statistic: str) -> float:
        """Returns how often a row of data would hold this value, or infinity if it is not that statistic."""
        if not self.statistics:
            return math.inf
        count, step = len(self.values), _last_digit(value)
        slack = (step if statistic in ("mean", "spread") else min(step, self.step)) / 2 + 1e-9 * abs(value)
        if statistic in ("sum", "mean") and self.step < 1:
            # A spreadsheet adds the digits that it does not show.
            slack += self.step * math.sqrt(count) / (1 if statistic == "sum" else count)
        if all(abs(value - expected) > slack for expected in self.statistics[statistic]):
            return math.inf
        (low,), (high,) = self.statistics["min"], self.statistics["max"]
        if statistic == "sum" and not low <= value <= high:
            return count**-3
        share = max(np.mean(np.abs(self.values - value) <= slack), slack / max(slack, (high - low) / 2))
        if step < self.step:  # more decimals than the data has
            share /= 100
        # A common value proves nothing, in however many columns.
        return 1.0 if share > 0.25 or statistic in NEVER_ALONE else float(share)


def _chance_of_row(
    filled: Sequence[Column], row: int, kind: Sequence[str], above: Callable[[Column], _Above]
) -> float:
    """Returns the chance that a row of data would fit as well, or infinity if this row does not fit."""
    chance, misfits = 1.0, 0
    for column in filled:
        value = float(column.values[column.codes[row]])
        own = min(above(column).chance(value, statistic) for statistic in kind)
        misfits += own > 1
        chance *= min(own, 1)
        # Of three or more cells, one may be a row number or a formula of its own.
        if misfits > (len(filled) > 2):
            return math.inf
    # A lone cell has many statistics to hit by chance, and a misfit could have been any of the cells.
    return min(1.0, chance * (10 if misfits or len(filled) == 1 else 1)) if filled else math.inf


def _is_unlike_data(columns: Sequence[Column], row: int, start: int) -> bool:
    """Returns whether the row has a gap or a word of a sort that its column never has above."""
    return any(
        column.codes[row] not in column.codes[:start] and _is_odd(column, row, start) for column in columns
    )


def _is_odd(column: Column, row: int, start: int) -> bool:
    if column.kind == "number" or column.missing[column.codes[row]]:
        return bool(np.isnan(column.values[column.codes[row]]))
    if (column.codes[row - 1 : row + 2] == column.codes[row]).sum() > 1:
        return False  # the last class of a sorted table
    # Among names, one more is nothing odd. Among categories it is, and so is a word among P1, P2, P3.
    has_digit = [any(map(str.isdigit, column.spelling(each))) for each in (0, start // 2, row)]
    return 2 * len(column.values) <= start or has_digit == [True, True, False]


def _has_known_text(columns: Sequence[Column], row: int, start: int) -> bool:
    return any(
        column.kind == "text"
        and not column.missing[column.codes[row]]
        and column.codes[row] in column.codes[:start]
        for column in columns
    )


def _repeats_a_row(columns: Sequence[Column], row: int, start: int) -> bool:
    return bool(np.all([column.codes[:start] == column.codes[row] for column in columns], axis=0).any())


def _last_digit(value: float) -> float:
    """Returns the worth of the last digit written: 0.01 for 5.77, and 1 for 1900."""
    return 10.0 ** min(0, max(-300, int(Decimal(f"{value:.12g}").as_tuple().exponent)))
