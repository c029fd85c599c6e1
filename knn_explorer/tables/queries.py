"""Rows to predict, read as the training table was and lined up with the features of a model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knn_explorer.tables.cells import Cells, type_cells
from knn_explorer.tables.columns import Column
from knn_explorer.tables.decoding import UNICODE, can_be_guessed, code_pages_of
from knn_explorer.tables.features import Origin, checked_numbers, complete_rows, indicator
from knn_explorer.tables.formats import read_grid
from knn_explorer.tables.grid import Grid
from knn_explorer.tables.header import Rows, find_header
from knn_explorer.tables.layout import SAMPLE_ROWS, Body, body_of, filled_rows, rows_of
from knn_explorer.tables.limits import check_shape
from knn_explorer.tables.notes import gap_notes, number_notes
from knn_explorer.tables.options import GUESS, ReadOptions
from knn_explorer.tables.spelling import find_name, first_few, fold, name_words
from knn_explorer.tables.table import Table
from knn_explorer.tables.vocabulary import TRUTH_VALUES
from knn_explorer.wording import InputError, Message

MOST_TITLE_ROWS = 20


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

    def rows(self, most: int | None = None) -> list[list[str]]:
        """Returns the rows as text, to write back out. They are not kept, as Python's strings are bulky."""
        return rows_of(self.body.columns, np.arange(len(self.usable[:most])))


def columns_needed(feature_names: Sequence[str], table: Table | None) -> list[str]:
    return list(dict.fromkeys(origin.column for origin in _origins(feature_names, table)))


def read_queries(
    content: bytes,
    name: str,
    feature_names: Sequence[str],
    table: Table | None = None,
    options: ReadOptions = GUESS,
    language: str = "en",
) -> Queries:
    origins, needed = _origins(feature_names, table), columns_needed(feature_names, table)
    encoding = table.cells.encoding if table else None
    has_code_page = encoding and encoding not in UNICODE and can_be_guessed(encoding)
    code_pages = (str(encoding),) if has_code_page else code_pages_of(language)
    grid = read_grid(content, name, options, code_pages)
    if grid.source.separator == "whitespace" and len(needed) == 1:
        lines = read_grid(content, name, replace(options, separator="pipe"), code_pages)
        # Under a lone name, the space in `5 cm` or `light blue` separates nothing.
        if _find(needed[0], lines.columns[0][:MOST_TITLE_ROWS].to_pylist()) is not None:
            grid = lines
    body = _whole_body(grid, name, needed, table)
    cells = _type_as_trained(body, table)
    check_shape(cells.rows, len(origins))

    notes = list(cells.notes)
    # Where the training table had no header, its names are made up and no file will have them.
    made_up = table and not table.cells.header and _find(needed[0], body.names) is None
    if cells.header and not made_up:
        columns = _by_name(cells, needed)
    else:
        columns = _by_position(cells, needed, table)
        notes.append(Message("table.note.by_position", columns=first_few(list(columns))))

    trained = {column.name: column for column in table.cells.columns} if table else {}
    numeric = {origin.column: columns[origin.column] for origin in origins if origin.category is None}
    for column in numeric.keys() & trained.keys():
        _check_unit(numeric[column], trained[column])
    held = {name: _categories_held(columns[name], trained[name]) for name in needed if name not in numeric}
    gaps = {name: np.isnan(column.numbers) for name, column in numeric.items()}
    if not gaps:  # a gap in text costs no prediction, unless it leaves nothing to go by
        gaps = dict.fromkeys(held, np.all([categories == "" for categories in held.values()], axis=0))
    usable = complete_rows(gaps)
    features = np.column_stack(
        [
            checked_numbers(columns[origin.column], usable)
            if origin.category is None
            else indicator(held[origin.column][usable], origin)
            for origin in origins
        ]
    )

    notes += number_notes(cells, list(numeric.values()))
    for column, categories in held.items():
        if unseen := sorted(set(categories) - {"", *trained[column].categories.names}):
            notes.append(Message("table.note.unseen", column=column, values=first_few(unseen)))
    notes += gap_notes("table.note.unpredicted", gaps)
    return Queries(body, features.astype(float), usable, tuple(notes))


def _origins(feature_names: Sequence[str], table: Table | None) -> list[Origin]:
    known = table.origins if table else {}
    return [known.get(feature, Origin(feature)) for feature in feature_names]


def _type_as_trained(body: Body, table: Table | None) -> Cells:
    if table is None:
        return type_cells(body, GUESS)
    numeric = {column.name: column for column in table.cells.columns if column.kind == "number"}
    trained = {
        index: column for name, column in numeric.items() if (index := _find(name, body.names)) is not None
    }
    columns = [
        _as_numbers(cells, trained[index]) if index in trained else cells
        for index, cells in enumerate(body.columns)
    ]
    body = replace(body, columns=columns)
    # A workbook stores numbers, so it has no decimal mark to pass on.
    cells = type_cells(body, GUESS, table.cells.decimal if table.cells.encoding else None)
    doubtful = [index for index in trained if cells.columns[index].ambiguous]
    if not doubtful:
        return cells
    other = type_cells(body, GUESS, "point" if cells.decimal == "comma" else "comma")
    far, other_far = (
        sum(_count_far_off(reading.columns[index], trained[index]) for index in doubtful)
        for reading in (cells, other)
    )
    # A mark that the training table only guessed settles nothing.
    was_guessed = bool(table.cells.encoding) and table.cells.decimal_in_doubt
    in_doubt = cells.decimal_in_doubt or was_guessed or far > 0
    return replace(other if other_far < far else cells, decimal_in_doubt=in_doubt)


def _as_numbers(cells: pa.Array, trained: Column) -> pa.Array:
    """Removes the training column's unit, and writes truth values as the 1 and 0 that ODS stores."""
    if trained.unit not in ("", "%"):
        unit = rf"\Q{trained.unit}\E"
        return pc.replace_substring_regex(
            cells, rf"^ *([+-]?)(?:{unit} ?(.*\d)|(.*\d) ?{unit}) *$", r"\1\2\3"
        )
    if trained.distinct > 2:
        return cells
    texts = cells.to_pylist()
    digits = {"true": "1", "false": "0"}
    return pa.array(
        [digits.get(meaning, text) for text, meaning in zip(texts, _meanings(texts), strict=True)], cells.type
    )


def _count_far_off(new: Column, trained: Column) -> int:
    """Counts the values nearer to a thousand times the training values, or a thousandth, than to them."""
    known, sizes = _sizes(trained.values), _sizes(new.values)
    return int(((sizes < known.min() / 30) | (sizes > known.max() * 30)).sum()) if len(known) else 0


def _sizes(values: np.ndarray) -> np.ndarray:
    """Returns the absolute values, without zero, which is the same on every scale."""
    return np.abs(values[np.isfinite(values) & (values != 0)])


def _whole_body(grid: Grid, name: str, needed: list[str], table: Table | None) -> Body:
    """Returns every row below the header, however empty, and whatever it is called."""
    rows = filled_rows(grid, name)
    top = rows_of(grid.columns, rows[:SAMPLE_ROWS])
    names, at = (grid.names, range(0)) if grid.names else _header(top, needed, table)
    first = rows[at[-1]] + 1 if at else rows[0]
    return body_of(grid, name, names, np.arange(first, rows[-1] + 1), top[: at.start])


def _header(top: Rows, needed: list[str], table: Table | None) -> tuple[list[str], range]:
    """Finds the header by the model's names and categories, since a few rows say little by themselves."""
    wanted = {tuple(name_words(name)) or name for name in needed}
    for index, row in enumerate(top[:MOST_TITLE_ROWS]):
        if wanted <= {tuple(name_words(cell)) or cell for cell in row}:
            return row, range(index, index + 1)
    names, at, _ = find_header(top, None)
    categories = {name for origin in table.origins.values() for name in origin[1:]} if table else set()
    return ([], range(0)) if categories.intersection(names) else (names, at)


def _find(name: str, names: list[str]) -> int | None:
    """Finds a name as `find_name` does, or else by its words: `petal_width` for `Petal width`."""
    index = find_name(name, names)
    if index is not None:
        return index
    alike = [index for index, other in enumerate(names) if name_words(other) == name_words(name) != []]
    return alike[0] if len(alike) == 1 else None


def _by_name(cells: Cells, needed: list[str]) -> dict[str, Column]:
    names = cells.names
    indices = {name: _find(name, names) for name in needed}
    # Where the model tells `a` from `A`, one column cannot stand for both.
    exact = {index for name, index in indices.items() if name in names}
    found = {
        name: index
        for name, index in indices.items()
        if index is not None and (name in names or index not in exact)
    }
    if missing := [name for name in needed if name not in found]:
        raise InputError(
            "table.error.missing_columns", missing=first_few(missing, 30), found=first_few(names, 30)
        )
    return {name: cells.columns[index] for name, index in found.items()}


def _by_position(cells: Cells, needed: list[str], table: Table | None) -> dict[str, Column]:
    """Matches columns to the model's own, or to the training table's with or without its label."""
    layouts = [needed]
    if table:
        everything = table.cells.names
        layouts = [[name for name in everything if name in chosen] for chosen in (needed, table.features)]
        layouts += [[name for name in everything if name != table.label], everything]
    fitting = {tuple(layout) for layout in layouts if len(layout) == len(cells.columns)}
    if len(fitting) != 1 or not set(needed).issubset(*fitting):
        raise InputError("table.error.positions", count=len(cells.columns), columns=first_few(needed, 30))
    return {name: column for name, column in zip(*fitting, cells.columns, strict=True) if name in needed}


def _check_unit(new: Column, trained: Column) -> None:
    """Raises InputError if the units differ. A plain number fits any, but 45 may be 45% or 4500%."""
    units = {new.unit, trained.unit} - {""}
    if new.kind == "number" and (len(units) > 1 or ("%" in units and _mixes_scales(new, trained))):
        here, there = (
            column.spelling(int(np.nanargmax(np.abs(column.numbers)))) for column in (new, trained)
        )
        raise InputError("table.error.unit", column=new.name, here=here, there=there)


def _mixes_scales(new: Column, trained: Column) -> bool:
    """Returns whether either file's numbers without a % sign are too large to be shares like the other's."""
    (new_signed, new_bare), (_, trained_bare) = _signed_and_bare(new), _signed_and_bare(trained)
    largest = _sizes(trained.values).max(initial=0) or 1
    # One large value in the new rows is a doubt. In training it is data, so there the median counts.
    if new_bare.max(initial=0) > min(10 * largest, max(1, 2 * largest)):
        return True
    return bool(
        len(new_signed) and len(trained_bare) and np.median(trained_bare) > max(1, 2 * new_signed.max())
    )


def _signed_and_bare(column: Column) -> tuple[np.ndarray, np.ndarray]:
    signed = np.array([text.endswith(("%", "％")) for text in column.texts], bool)
    return _sizes(column.values[signed]), _sizes(column.values[~signed])


def _categories_held(column: Column, trained: Column) -> np.ndarray:
    """Returns each row's category as the training table spells it; empty for a gap."""
    known = trained.categories.names
    # Letter case decides only where it tells two of them apart.
    by_meaning = dict(zip(_meanings(known), known, strict=True))
    texts = column.texts
    names = [
        text if text in known else "" if is_gap else by_meaning.get(meaning, text)
        for text, meaning, is_gap in zip(texts, _meanings(texts), column.missing, strict=True)
    ]
    return np.array(names, object)[column.codes]


def _meanings(texts: list[str]) -> list[str]:
    return [TRUTH_VALUES.get(folded, folded) for folded in fold(texts)]
