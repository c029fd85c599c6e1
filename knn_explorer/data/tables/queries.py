"""Rows to predict, lined up with the features of a model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from knn_explorer.data.tables.cells import Cells, read_body, type_cells
from knn_explorer.data.tables.columns import Column
from knn_explorer.data.tables.features import Origin, checked_numbers
from knn_explorer.data.tables.layout import rows_of
from knn_explorer.data.tables.limits import check_shape
from knn_explorer.data.tables.notes import gap_notes, number_notes
from knn_explorer.data.tables.options import GUESS, ReadOptions
from knn_explorer.data.tables.spelling import find_name, first_few, fold, name_words
from knn_explorer.data.tables.table import Table
from knn_explorer.wording import InputError, Message


@dataclass(frozen=True, eq=False)
class Queries:
    header: list[str]
    rows: list[list[str]]  # every row as text, to write back out
    features: np.ndarray  # (usable rows, features)
    usable: np.ndarray  # (rows,)
    notes: tuple[Message, ...]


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
    if options.header is None:
        # A few rows say little about their header, but the names we look for say much.
        first_row = rows_of(body.columns, np.arange(1))[0]
        if not body.header and all(_find(column, first_row) is not None for column in needed):
            body = read_body(content, name, replace(options, header=True))
        elif body.header and table and _are_categories(body.names, table):
            body = read_body(content, name, replace(options, header=False))
    cells = type_cells(body, options.decimal)
    check_shape(cells.rows, len(origins))
    columns = _by_name(cells, needed) if cells.header else _by_position(cells, needed, table)

    numeric = {origin.column: columns[origin.column] for origin in origins if origin.category is None}
    notes = [*cells.notes, *number_notes(cells, list(numeric.values()))]
    if not cells.header:
        notes.append(Message("table.note.by_position", columns=first_few(needed)))
    gaps = {name: np.isnan(column.numbers) for name, column in numeric.items()}
    held = {name: _categories_held(column) for name, column in columns.items() if name not in numeric}
    for column, categories in held.items():
        gaps[column] = categories == ""
        seen = fold([origin.category or "" for origin in known.values() if origin.column == column])
        if unseen := sorted(set(categories) - {"", *seen}):
            notes.append(Message("table.note.unseen", column=column, values=first_few(unseen)))
    usable = ~np.any(list(gaps.values()), axis=0)
    if not usable.any():
        raise InputError(
            "table.error.all_gaps", columns=first_few([name for name in gaps if gaps[name].any()])
        )

    features = np.empty((usable.sum(), len(origins)))
    for place, (column, category) in enumerate(origins):
        if category is None:
            features[:, place] = checked_numbers(columns[column], usable)
        else:
            features[:, place] = held[column][usable] == fold([category])[0]
    notes += gap_notes("table.note.unpredicted", gaps)
    return Queries(body.names, rows_of(body.columns, np.arange(cells.rows)), features, usable, tuple(notes))


def _find(name: str, names: list[str]) -> int | None:
    """As `find_name`, or else by the words alone: `petal_width` for `Petal width`."""
    place = find_name(name, names)
    if place is not None:
        return place
    alike = [place for place, other in enumerate(names) if name_words(other) == name_words(name) != []]
    return alike[0] if len(alike) == 1 else None


def _are_categories(texts: list[str], table: Table) -> bool:
    categories = {origin.category for origin in table.origins.values()}
    return 2 * sum(text in categories for text in texts) > len(texts)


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
        unlabelled = [name for name in everything if name != table.label]
        in_file_order = [[name for name in everything if name in part] for part in (needed, table.features)]
        layouts = [*in_file_order, unlabelled, everything]
    fitting = [
        layout for layout in layouts if len(layout) == len(cells.columns) and set(needed) <= set(layout)
    ]
    if not fitting:
        raise InputError("table.error.positions", count=len(cells.columns), columns=first_few(needed, 30))
    return {name: column for name, column in zip(fitting[0], cells.columns, strict=True) if name in needed}


def _categories_held(column: Column) -> np.ndarray:
    """Each row's category, folded; empty for a gap."""
    categories = column.categories()
    return np.array([*fold(categories.names), ""], dtype=object)[categories.codes]
