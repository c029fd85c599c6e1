"""Rows to predict, lined up with the features of a model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from knn_explorer.data.tables.cells import Cells, read_body, type_cells
from knn_explorer.data.tables.columns import Column
from knn_explorer.data.tables.features import Origin, checked_numbers, complete_rows
from knn_explorer.data.tables.layout import Body, rows_of
from knn_explorer.data.tables.limits import check_shape
from knn_explorer.data.tables.notes import gap_notes, number_notes
from knn_explorer.data.tables.options import GUESS, ReadOptions
from knn_explorer.data.tables.spelling import find_name, first_few, fold, name_words
from knn_explorer.data.tables.table import Table
from knn_explorer.wording import InputError, Message


@dataclass(frozen=True, eq=False)
class Queries:
    body: Body
    features: np.ndarray  # (usable rows, features)
    usable: np.ndarray  # (rows,)
    notes: tuple[Message, ...]

    @property
    def nbytes(self) -> int:
        return self.features.nbytes + sum(column.nbytes for column in self.body.columns)

    @property
    def header(self) -> list[str]:
        return self.body.names

    @property
    def rows(self) -> list[list[str]]:
        """Every row as text, to write back out. Not kept, because Python's strings are bulky."""
        return rows_of(self.body.columns, np.arange(len(self.usable)))


def read_queries(
    content: bytes,
    name: str,
    feature_names: Sequence[str],
    table: Table | None = None,
    options: ReadOptions = GUESS,
) -> Queries:
    known = table.origins if table else {}
    origins = [known.get(feature, Origin(feature)) for feature in feature_names]
    needed = list(dict.fromkeys(origin.column for origin in origins))
    body = read_body(content, name, options)
    if options.header is None and _header_is_misjudged(body, needed, known):
        body = read_body(content, name, replace(options, header=not body.header))
    cells = type_cells(body, options.decimal)
    check_shape(cells.rows, len(origins))

    notes = list(cells.notes)
    # Where the training table had no header, its names are made up and no file will have them.
    made_up = table and not table.cells.header and _find(needed[0], body.names) is None
    if cells.header and not made_up:
        columns = _by_name(cells, needed)
    else:
        columns = _by_position(cells, needed, table)
        notes.append(Message("table.note.by_position", columns=first_few(list(columns))))

    numeric = {column: columns[column] for column, category in origins if category is None}
    held = {column: _categories_held(columns[column]) for column in needed if column not in numeric}
    gaps = {column: np.isnan(numeric[column].numbers) for column in numeric}
    gaps |= {column: categories == "" for column, categories in held.items()}
    usable = complete_rows(gaps)
    features = np.empty((usable.sum(), len(origins)))
    for place, (column, category) in enumerate(origins):
        if category is None:
            features[:, place] = checked_numbers(columns[column], usable)
        else:
            features[:, place] = held[column][usable] == fold([category])[0]

    notes += number_notes(cells, list(numeric.values()))
    for column, categories in held.items():
        seen = fold([origin.category or "" for origin in known.values() if origin.column == column])
        if unseen := sorted(set(categories) - {"", *seen}):
            notes.append(Message("table.note.unseen", column=column, values=first_few(unseen)))
    notes += gap_notes("table.note.unpredicted", gaps)
    return Queries(body, features, usable, tuple(notes))


def _header_is_misjudged(body: Body, needed: list[str], known: dict[str, Origin]) -> bool:
    """A few rows say little about their header, but the model's names and categories say much."""
    if body.header:
        categories = {origin.category for origin in known.values()}
        return 2 * sum(name in categories for name in body.names) > len(body.names)
    first_row = rows_of(body.columns, np.arange(1))[0]
    return all(_find(column, first_row) is not None for column in needed)


def _find(name: str, names: list[str]) -> int | None:
    """As `find_name`, or else by the words alone: `petal_width` for `Petal width`."""
    place = find_name(name, names)
    if place is not None:
        return place
    alike = [place for place, other in enumerate(names) if name_words(other) == name_words(name) != []]
    return alike[0] if len(alike) == 1 else None


def _by_name(cells: Cells, needed: list[str]) -> dict[str, Column]:
    names = [column.name for column in cells.columns]
    places = {name: _find(name, names) for name in needed}
    # Where the model tells `a` from `A`, one column cannot stand for both.
    exact = {place for name, place in places.items() if name in names}
    found = {
        name: place
        for name, place in places.items()
        if place is not None and (name in names or place not in exact)
    }
    if missing := [name for name in needed if name not in found]:
        raise InputError(
            "table.error.missing_columns", missing=first_few(missing, 30), found=first_few(names, 30)
        )
    return {name: cells.columns[place] for name, place in found.items()}


def _by_position(cells: Cells, needed: list[str], table: Table | None) -> dict[str, Column]:
    """The columns may be the model's own, or follow the training table with or without its label."""
    layouts = [needed]
    if table:
        everything = [column.name for column in table.cells.columns]
        layouts += [list(table.features), [name for name in everything if name != table.label], everything]
    fitting = {tuple(layout) for layout in layouts if len(layout) == len(cells.columns)}
    if len(fitting) != 1 or not set(needed).issubset(*fitting):
        raise InputError("table.error.positions", count=len(cells.columns), columns=first_few(needed, 30))
    return {name: column for name, column in zip(*fitting, cells.columns, strict=True) if name in needed}


def _categories_held(column: Column) -> np.ndarray:
    """Each row's category, folded; empty for a gap."""
    categories = column.categories()
    return np.array([*fold(categories.names), ""], dtype=object)[categories.codes]
