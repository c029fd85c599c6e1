"""Rows under a table that only summarise it."""

import numpy as np
import pytest

from knn_explorer.tables import read_cells

VALUES = np.random.default_rng(0).uniform([1, 50, 30], [12, 100, 90], (24, 3))
SHOWN = VALUES.round(1)
SUMMARIES = {
    "Summe": VALUES.sum(axis=0).round(1),  # of digits that the file does not show
    "Moyenne": SHOWN.mean(axis=0).round(2),
    "最大": SHOWN.max(axis=0),
    "Мин": SHOWN.min(axis=0),
    "sd": SHOWN.std(axis=0, ddof=1).round(3),
    "n": [24] * 3,
    "": SHOWN.sum(axis=0).round(1),
    "a formula of its own": [1.25, 7, 0.5],
    "mixed": [SHOWN[:, 0].sum().round(1), "", SHOWN[:, 2].mean().round(1)],
}


def lines(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    "names",
    [
        ["Summe"],
        ["Moyenne"],
        ["最大"],
        [""],
        ["mixed"],
        ["Summe", "a formula of its own"],
        ["n", "Moyenne", "sd", "Мин", "最大", "Summe"],
    ],
)
@pytest.mark.parametrize("first", ["P{}", "{}"])
def test_they_are_left_out_in_any_language_with_a_note(read, notes, names, first):
    rows = [[first.format(n), *row] for n, row in enumerate(SHOWN, 1)]
    table = read("id,hours,attendance,mark\n" + lines(rows + [[name, *SUMMARIES[name]] for name in names]))
    assert (table.cells.rows, len(table.dataset.labels)) == (24, 24) and "summarise" in notes(table)
    assert list(table.cells.ends) == [1, 2, 3, 4, 22, 23, 24]


def test_a_total_needs_no_name_or_gap(read):
    assert read(lines([*SHOWN, SUMMARIES[""]])).cells.rows == 24


@pytest.mark.parametrize(
    "rows",
    [
        [[1, 2], [2, 4], [3, 6], [6, 12]],
        [[n, n] for n in range(30)],
        [[n, 2 * n] for n in [*range(30), 29]],
        [*([*row, "ab"[n % 2]] for n, row in enumerate(SHOWN)), [*SUMMARIES["最大"], "a"]],
        [*([*row, "a"] for row in SHOWN), [*SUMMARIES["最大"], "z"], [5, 60, 40, "z"]],
        [*np.random.default_rng(0).integers(0, 2, (40, 30)), [0] * 30],
    ],
    ids=["tiny", "counting", "the largest twice", "has a class", "a last class", "all zeros"],
)
def test_data_that_happens_to_fit_stays(rows):
    assert read_cells(lines(rows).encode(), "sample").rows == len(rows)


def test_random_tables_lose_no_row():
    random = np.random.default_rng(0)
    for _ in range(150):
        values = random.integers(
            1, random.choice([4, 10, 30]), (random.integers(5, 30), random.integers(1, 4))
        )
        content = lines([f"name{n}", *row] for n, row in enumerate(values))
        assert read_cells(content.encode(), "sample").rows == len(values)
