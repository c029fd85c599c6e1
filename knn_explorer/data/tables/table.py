"""The quick stage: typed columns given their roles, and the dataset that results."""

from dataclasses import dataclass

import numpy as np

from knn_explorer.data.dataset import Dataset
from knn_explorer.data.tables.cells import Cells, read_cells
from knn_explorer.data.tables.columns import Column
from knn_explorer.data.tables.features import Origin, build_features, complete_rows, reasons_to_start_off
from knn_explorer.data.tables.label import check_label, guess_label
from knn_explorer.data.tables.notes import gap_notes, label_notes, left_out_notes, number_notes
from knn_explorer.data.tables.options import GUESS, ReadOptions
from knn_explorer.data.tables.spelling import find_name, first_few, shorten
from knn_explorer.wording import InputError, Message


@dataclass(frozen=True, eq=False)
class Table:
    cells: Cells
    dataset: Dataset
    label: str
    features: tuple[str, ...]  # the columns in use; a text column makes several features of the dataset
    left_out: dict[str, Message]
    origins: dict[str, Origin]  # by the dataset's feature names

    @property
    def nbytes(self) -> int:
        return self.cells.nbytes + self.dataset.nbytes


def read_table(content: bytes, name: str, options: ReadOptions = GUESS) -> Table:
    return choose_columns(read_cells(content, name, options), options)


def choose_columns(cells: Cells, options: ReadOptions = GUESS) -> Table:
    if len(cells.columns) < 2:
        raise InputError("table.error.one_column")
    label, plain_choice = (
        (_column(cells, options.label), True) if options.label is not None else guess_label(cells.columns)
    )
    check_label(label)
    classes = label.categories()
    _check_classes(label, classes.names)

    starts_off = reasons_to_start_off(cells.columns, label)
    features = _choose_features(cells, label, options.features, starts_off)
    left_out = {
        column.name: starts_off.get(column.name, Message("table.off.unchosen"))
        for column in cells.columns
        if column is not label and column not in features
    }
    gaps = {label.name: classes.codes < 0} | {column.name: column.gap_rows for column in features}
    usable = complete_rows(gaps)
    present, labels = np.unique(classes.codes[usable], return_inverse=True)
    class_names = [classes.names[code] for code in present]
    _check_classes(label, class_names, after_gaps=True)
    matrix, origins = build_features(features, usable)

    notes = [
        *cells.notes,
        *([] if plain_choice else [Message("table.note.label", column=label.name)]),
        *label_notes(label, classes),
        *number_notes(cells, [column for column in features if column.kind == "number"]),
        *gap_notes("table.note.gaps", gaps),
    ]
    if options.features is None:
        notes += left_out_notes(left_out)
        if any(column.kind == "text" for column in features):
            notes.append(Message("table.note.only_text"))
    dataset = Dataset(
        features=matrix,
        labels=labels,
        feature_names=tuple(origins),
        class_names=tuple(class_names),
        label_name=label.name,
        row_numbers=np.flatnonzero(usable) + 1,
        notes=tuple(notes),
    )
    return Table(cells, dataset, label.name, tuple(column.name for column in features), left_out, origins)


def _column(cells: Cells, name: str) -> Column:
    names = [column.name for column in cells.columns]
    place = find_name(name, names)
    if place is None:
        raise InputError("table.error.no_column", column=shorten(name), columns=first_few(names, 30))
    return cells.columns[place]


def _check_classes(label: Column, names: list[str], after_gaps: bool = False) -> None:
    if not names:
        raise InputError("table.error.no_labels", column=label.name)
    if len(names) == 1:
        problem = "one_class_left" if after_gaps else "one_class"
        raise InputError(f"table.error.{problem}", column=label.name, value=shorten(names[0]))


def _choose_features(
    cells: Cells, label: Column, chosen: tuple[str, ...] | None, starts_off: dict[str, Message]
) -> list[Column]:
    if chosen is None:
        features = [
            column for column in cells.columns if column is not label and column.name not in starts_off
        ]
        if not features:
            raise InputError("table.error.no_features", reasons=list(left_out_notes(starts_off)))
        return features
    features = list(dict.fromkeys(_column(cells, name) for name in chosen))
    if label in features:
        raise InputError("table.error.label_as_feature", column=label.name)
    if not features:
        raise InputError("table.error.none_chosen")
    return features
