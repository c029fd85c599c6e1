"""A drawing as a CSV file that reopens as it was: its points, their split, the classes and the settings.

Format 1 is a plain table, and is read as one. Format 2 adds two columns: each row's rank in the training
order, which settles ties, and one cell of JSON under a header that names the format. A regression has no
classes, and its label column holds the targets.
"""

import json
from collections.abc import Mapping, Sequence

import numpy as np

from knn_explorer.data.dataset import Dataset, SavedState
from knn_explorer.tables.cells import Cells
from knn_explorer.tables.columns import Column
from knn_explorer.tables.download import write_csv
from knn_explorer.tables.features import checked_numbers, complete_rows
from knn_explorer.tables.limits import MAX_CLASSES
from knn_explorer.tables.notes import gap_notes, number_notes
from knn_explorer.wording import InputError

MARKER, ORDER, TEST = "knn-explorer 2", "training order", "test"


def write_saved_drawing(
    header: Sequence[str],
    data: Dataset,
    classes: Sequence[str],
    train: np.ndarray,
    settings: Mapping[str, str],
) -> bytes:
    order = {index: rank for rank, index in enumerate(train.tolist(), 1)}
    state = json.dumps(
        {"classes": [] if data.is_regression else classes, "settings": settings}, ensure_ascii=False
    )
    labels = data.labels.tolist() if data.is_regression else [classes[label] for label in data.labels]
    rows = [
        [*values, label, order.get(index, TEST), "" if index else state]
        for index, (values, label) in enumerate(zip(data.features.tolist(), labels, strict=True))
    ]
    return write_csv([*header, ORDER, MARKER], rows)


def is_saved_drawing(cells: Cells) -> bool:
    """Returns whether the table is a drawing of format 2 that still has its cell of settings."""
    return len(cells.columns) > 3 and cells.names[-2:] == [ORDER, MARKER] and cells.columns[-1].distinct == 1


def read_saved_drawing(cells: Cells) -> Dataset:
    """Reads a drawing's rows, which may have been edited since it was saved. A new row trains."""
    *features, label, order, state = cells.columns
    try:
        saved = json.loads(state.categories.names[0])
        listed, settings = list(map(str, saved["classes"])), dict(saved["settings"].items())
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise InputError("table.error.saved_drawing", column=MARKER) from error
    is_regression = not listed and label.kind == "number"
    is_class = np.isin(label.texts, listed) | ~label.missing
    gaps = {label.name: label.gap_rows if is_regression else ~is_class[label.codes]} | {
        column.name: np.isnan(column.numbers) for column in features
    }
    usable = complete_rows(gaps)
    labels, classes = (
        (checked_numbers(label, usable), ()) if is_regression else _classes(label, usable, listed)
    )
    numeric = [*features, label] if is_regression else features
    is_test = (np.array(order.texts) == TEST)[order.codes][usable]
    in_order = np.argsort(order.numbers[usable], kind="stable")
    return Dataset(
        features=np.column_stack([checked_numbers(column, usable) for column in features]),
        labels=labels,
        feature_names=tuple(column.name for column in features),
        class_names=classes,
        label_name=label.name,
        row_numbers=np.flatnonzero(usable) + 1,
        notes=(*number_notes(cells, numeric), *gap_notes("table.note.gaps", gaps)),
        saved=SavedState(in_order[~is_test[in_order]], {name: str(text) for name, text in settings.items()}),
        is_regression=is_regression,
    )


def _classes(label: Column, usable: np.ndarray, listed: list[str]) -> tuple[np.ndarray, tuple[str, ...]]:
    """Returns each row's class, and the names: those that were saved, then any typed in since."""
    spellings = label.texts
    held = [spellings[code] for code in label.codes[usable]]
    classes = tuple(dict.fromkeys([*listed, *held]))
    if len(classes) > MAX_CLASSES:
        raise InputError("table.error.classes", column=label.name, count=len(classes), limit=MAX_CLASSES)
    return np.array([classes.index(name) for name in held]), classes
