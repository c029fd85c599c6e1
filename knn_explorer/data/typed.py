"""A small table typed into the page. It is kept as typed, unfinished rows too, and travels in the link."""

import csv
import io
import math
from functools import lru_cache

import numpy as np

from knn_explorer.data.dataset import Dataset
from knn_explorer.wording import InputError, Message

MOST_ROWS, MOST_COLUMNS, MOST_CLASSES, LONGEST_CELL = 40, 7, 8, 30
LARGEST = 1e100
EXAMPLE = "x1,x2,y\n1,2,A\n2,4,A\n2,1,A\n4,5,B\n5,3,B\n7,5,B"
Rows = list[list[str]]  # the names, then the rows; the last column is the label


def text_of(rows: Rows) -> str:
    """Raises InputError for a table that is too large or has no feature."""
    if len(rows) > MOST_ROWS + 1 or not rows or not 2 <= len(rows[0]) <= MOST_COLUMNS:
        raise InputError("typed.size", rows=MOST_ROWS, features=MOST_COLUMNS - 1)
    cells = [[" ".join(cell.split()) for cell in (row + [""] * MOST_COLUMNS)[: len(rows[0])]] for row in rows]
    if long := next((cell for row in cells for cell in row if len(cell) > LONGEST_CELL), None):
        raise InputError("typed.long_cell", start=long[:LONGEST_CELL], limit=LONGEST_CELL)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(cells)
    return text.getvalue().removesuffix("\n")


def rows_of(text: str) -> Rows:
    try:
        return list(csv.reader(io.StringIO(text or EXAMPLE)))
    except csv.Error as error:
        raise ValueError("not a table") from error


def rows_in(data: Dataset) -> Rows:
    header = [*map(str, data.feature_names), str(data.label_name)]
    known = zip(data.features.tolist(), data.labels.tolist(), strict=True)
    return [
        header,
        *(
            [
                *(f"{value:.12g}" for value in row),
                f"{label:.12g}" if data.is_regression else str(data.class_names[label]),
            ]
            for row, label in known
        ),
    ]


def number_in(cell: str) -> float | None:
    try:
        value = float(cell.replace("−", "-").replace(",", "."))
    except ValueError:
        return None
    # 1,500 might be either of two numbers.
    is_doubtful = cell[-4:-3] == "," and not cell.lstrip("-−").startswith("0,")
    return value if math.isfinite(value) and abs(value) < LARGEST and not is_doubtful else None


def tasks_for(text: str) -> tuple[str, ...]:
    """Those that fit the labels, the likelier first."""
    values = {number_in(row[-1]) for row in rows_of(text)[1:] if row[-1]}
    if not values or None in values:
        return ("classification",)
    are_codes = len(values) <= 3 and values <= set(range(-1, 10))
    return ("classification", "regression") if are_codes else ("regression", "classification")


@lru_cache(maxsize=128)
def typed_table(text: str = "", task: str = "") -> Dataset:
    """A row that cannot be used yet is left out, with a note."""
    (*names, label_name), *rows = rows_of(text)
    is_regression = (
        tasks_for(text)[0] == "regression" if task not in tasks_for(text) else task == "regression"
    )
    usable: dict[int, tuple[list[float | None], str]] = {}
    notes = []
    for number, (*cells, label) in enumerate(rows, 1):
        values = [number_in(cell) for cell in cells]
        if wrong := next(
            (cell for cell, value in zip(cells, values, strict=True) if cell and value is None), ""
        ):
            notes.append(Message("typed.not_a_number", row=number, cell=wrong))
        elif None in values or not label:
            notes += [Message("typed.unfinished", row=number)] if any(cells) or label else []
        elif not is_regression and len({label, *(other for _, other in usable.values())}) > MOST_CLASSES:
            notes.append(Message("typed.classes", row=number, limit=MOST_CLASSES))
        else:
            usable[number] = values, label
    classes, labels = np.unique([label for _, label in usable.values()], return_inverse=True)
    if is_regression:
        classes, labels = classes[:0], np.array([number_in(label) for _, label in usable.values()], float)
    return Dataset(
        np.array([values for values, _ in usable.values()], float).reshape(-1, len(names)),
        labels,
        tuple(name or f"x{place}" for place, name in enumerate(names, 1)),
        tuple(classes.tolist()),
        label_name or "class",
        np.array([*usable], int),
        tuple(notes),
        is_regression=is_regression,
    )


def redrawn(text: str, seed: int) -> tuple[str, str]:
    """The table with other numbers from 1 to 9, and a pin to which no two rows are equally near."""
    (header, *rows), rng = rows_of(text), np.random.default_rng(seed)
    has_values = tasks_for(text)[0] == "regression"
    for _ in range(200):
        pin, *values = rng.integers(1, 10, (len(rows) + 1, len(header)))
        pin = pin[:-1] + 0.25 * (len(header) == 2)  # on a line, a whole number would have twins on both sides
        distances = {float(np.sum((row[:-1] - pin) ** 2)) for row in values}
        if len(distances - {0}) == len(rows) and (abs(pin - np.mean(values, axis=0)[:-1]) < 2).all():
            break
    fresh = [
        [*map(str, new[:-1]), str(new[-1]) if has_values else old[-1]]
        for old, new in zip(rows, values, strict=True)
    ]
    return text_of([header, *fresh]), ",".join(map(str, pin))
