"""Reads a table that is typed into the page, and its pin, by the rules for an uploaded one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pyarrow as pa

from knn_explorer.data.dataset import Dataset, Name
from knn_explorer.data.typed import MOST_CLASSES, rows_of, text_of
from knn_explorer.tables.columns import Column, type_column
from knn_explorer.tables.features import Origin, indicator, text_origins
from knn_explorer.tables.identifiers import is_declared_id, names_each_row
from knn_explorer.tables.notes import case_notes, typed_number_notes
from knn_explorer.tables.spelling import fold
from knn_explorer.tables.task import names_classes
from knn_explorer.wording import InputError, Message

LARGEST = 1e100


@dataclass(frozen=True, eq=False)
class TypedColumn:
    """A column of the typed table, and the features of the dataset that it makes."""

    name: Name
    cells: Sequence[str]
    features: range  # empty for a column that is left off
    origins: Sequence[Origin]

    @property
    def is_text(self) -> bool:
        return any(origin.category for origin in self.origins)

    def write(self, values: Sequence[float]) -> str:
        """Returns the cell that stands for these values of its features, or "" if none does."""
        for category in self._categories():
            if self._indicators(category) == list(values):
                return category
        return f"{values[0]:.12g}" if len(values) == 1 else ""

    def read(self, text: str) -> tuple[list[float], list[Message]]:
        """Returns its features' values for one more cell, and the notes on reading it."""
        if self.is_text:
            known = self._categories()
            alike = [name for name in known if fold([name]) == fold([text])]
            if alike:
                return self._indicators(text if text in alike else alike[0]), []
        values = _numbers(_read_column([text] if self.is_text else [*self.cells, text], ""))
        if self.is_text and not (len(self.origins) == 1 and 0 <= values[-1] <= 1):
            raise InputError("typed.pin_category", cell=text[:40], column=self.name, values=known)
        if np.isnan(values[-1]):
            raise InputError("typed.pin_number", cell=text[:40], column=self.name)
        value = float(values[-1])
        note = Message("typed.read_as", text=text, column=self.name, value=f"{value:.12g}")
        return [value], [note] if "," in text and _read_column([text], "").ambiguous else []

    def _categories(self) -> list[str]:
        return sorted({name for origin in self.origins for name in origin[1:] if name})

    def _indicators(self, category: str) -> list[float]:
        return [float(category == origin.category) for origin in self.origins]


def _read_column(cells: Sequence[str], name: str) -> Column:
    texts = pa.array([cell.encode(errors="replace") for cell in cells], pa.string())
    # Someone who types a point in a column means a decimal point by it.
    column = type_column(texts, name, bool(name), "point", insist=any("." in cell for cell in cells))
    # In a table of two or three rows, one slip must not turn the numbers into text.
    is_numeric = np.isfinite(column.numbers).sum() >= len(column.word_rows)
    return replace(column, kind="number") if is_numeric else column


def _numbers(column: Column) -> np.ndarray:
    """Returns each row's number, or NaN where it has none that can be used."""
    return np.where(np.abs(column.numbers) < LARGEST, column.numbers, np.nan)


@lru_cache(maxsize=128)
def tasks_for(text: str) -> tuple[str, ...]:
    """Returns the tasks that fit the labels, the likelier first."""
    name, *cells = (row[-1] for row in rows_of(text))
    label = _read_column([cell for cell in cells if cell], name)
    values = set(_numbers(label).tolist())
    if not values or np.isnan([*values]).any():
        return ("classification",)
    are_codes = len(values) <= 3 and values <= set(range(-1, 10))
    are_classes = are_codes or (label.is_whole and names_classes(label)) or label.unit.isalpha()
    return ("classification", "regression") if are_classes else ("regression", "classification")


def typed_table(text: str = "", task: str = "") -> Dataset:
    """Returns the typed rows as a dataset. A row that cannot be used yet is left out, with a note."""
    return _read_table(text, task)[0]


def typed_columns(text: str, task: str) -> list[TypedColumn]:
    """Returns every column but the label."""
    return _read_table(text, task)[1]


@lru_cache(maxsize=128)
def _read_table(text: str, task: str) -> tuple[Dataset, list[TypedColumn]]:
    header, *rows = rows_of(text)
    is_regression = (task if task in tasks_for(text) else tasks_for(text)[0]) == "regression"
    names: list[Name] = [
        *(name or Message("typed.feature_name", number=number) for number, name in enumerate(header[:-1], 1)),
        header[-1] or Message("typed.target_name" if is_regression else "data.label"),
    ]
    cells = [[row[index] for row in rows] for index in range(len(header))]
    *columns, label = everything = [*map(_read_column, cells, header)]
    left_off = [column for column in columns if names_each_row(column)][: len(columns) - 1]
    used = {index: column for index, column in enumerate(columns) if column not in left_off}
    usable, notes = _usable_rows(rows, used, is_regression)

    typed: list[TypedColumn] = []
    features: list[np.ndarray] = []
    feature_names: list[Name] = []
    for column, name, own_cells in zip(columns, names, cells, strict=False):
        origins = [] if column in left_off else _origins(column)
        typed.append(
            TypedColumn(name, own_cells, range(len(features), len(features) + len(origins)), origins)
        )
        for origin in origins:
            features.append(indicator(column.row_categories, origin) if origin.category else column.numbers)
            feature_names.append(_feature_name(name, origin))
        notes += _column_notes(everything, column, name, origins)

    if is_regression:
        classes, labels = np.array([]), label.numbers[usable]
        notes += typed_number_notes(label, names[-1])
    else:
        classes, labels = np.unique(np.array(cells[-1], str)[usable], return_inverse=True)
    dataset = Dataset(
        np.column_stack(features)[usable].astype(float),
        labels,
        tuple(feature_names),
        tuple(classes.tolist()),
        names[-1],
        usable + 1,
        tuple(notes),
        is_regression=is_regression,
    )
    return dataset, typed


def _usable_rows(
    rows: list[list[str]], columns: dict[int, Column], is_regression: bool
) -> tuple[np.ndarray, list[Message]]:
    """Returns the indices of the rows that can be used, and a note on each of the others."""
    numbers = {index: _numbers(column) for index, column in columns.items() if column.kind == "number"}
    usable: list[int] = []
    notes = []
    for index, row in enumerate(rows):
        wrong = [row[column] for column in numbers if row[column] and np.isnan(numbers[column][index])]
        if wrong:
            notes.append(Message("typed.not_a_number", row=index + 1, cell=wrong[0]))
        elif not all(row[column] for column in (*columns, -1)):
            notes += [Message("typed.unfinished", row=index + 1)] if any(row) else []
        elif not is_regression and len({rows[other][-1] for other in (*usable, index)}) > MOST_CLASSES:
            notes.append(Message("typed.classes", row=index + 1, limit=MOST_CLASSES))
        else:
            usable.append(index)
    return np.array(usable, int), notes


def _origins(column: Column) -> list[Origin]:
    return text_origins(column, ~column.gap_rows) if column.kind == "text" else [Origin(column.name)]


def _feature_name(name: Name, origin: Origin) -> Name:
    if origin.category is None:
        return name
    if isinstance(name, str):
        return f"{name}={origin.category}"
    return Message("typed.category_name", column=name, value=origin.category)


def _column_notes(columns: list[Column], column: Column, name: Name, origins: list[Origin]) -> list[Message]:
    if not origins:
        return [Message("table.note.off", columns=[name], reason=Message("table.off.id"))]
    if column.kind == "number":
        # It stays a feature, as it is in the links that have been shared.
        is_id = column.named and len(columns) > 2 and is_declared_id(columns, column)
        return [*typed_number_notes(column, name), *[Message("typed.looks_like_id", column=name)] * is_id]
    first = origins[0]
    if first.opposite:
        coding = Message("typed.zero_one", column=name, zero=first.opposite, one=first.category)
    else:
        coding = Message("typed.one_hot", column=name)
    return [coding, *case_notes([column])]


def redrawn(text: str, seed: int, task: str = "") -> tuple[str, str]:
    """Returns the table with other numbers from 1 to 9, and a pin to which no two rows are equally near.

    Text stays as it is. The pin takes the text of the first row.
    """
    (header, *rows), rng = rows_of(text), np.random.default_rng(seed)
    base, columns = _read_table(text, task)
    if not len(base.labels):
        return text, ""
    rows = [rows[number - 1] for number in base.row_numbers]
    numeric = [index for index, column in enumerate(columns) if column.features and not column.is_text]
    slots = [columns[index].features[0] for index in numeric]
    features, pin = base.features.copy(), base.features[0].copy()
    for _ in range(200):
        drawn = rng.integers(1, 10, (len(rows) + 1, len(header)))
        # On a line, a whole number would have twins on both sides.
        pin[slots], features[:, slots] = drawn[0, numeric] + 0.25 * (len(header) == 2), drawn[1:, numeric]
        distances = set(((features - pin) ** 2).sum(axis=1).tolist())
        is_central = (abs(pin - features.mean(axis=0)) < 2).all()
        if len(distances - {0}) == len(rows) and is_central:
            break
    # Unless the task is given, targets of so few values would be taken for classes.
    if base.is_regression and not task and len(set(drawn[1:, -1])) <= 3:
        drawn[:, -1] += 10
    changed = {*numeric, len(columns)} if base.is_regression else numeric
    fresh = [
        [str(new[index]) if index in changed else cell for index, cell in enumerate(old)]
        for old, new in zip(rows, drawn[1:], strict=True)
    ]
    return text_of([header, *fresh]), ",".join(map(str, pin))
