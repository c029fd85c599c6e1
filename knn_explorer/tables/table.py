"""The quick stage: typed columns given their roles, and the dataset that results."""

from dataclasses import dataclass, replace

import numpy as np

from knn_explorer.data.dataset import Dataset
from knn_explorer.tables.cells import Cells, read_cells
from knn_explorer.tables.columns import Column
from knn_explorer.tables.features import (
    Origin,
    build_features,
    checked_numbers,
    complete_rows,
    reasons_to_start_off,
)
from knn_explorer.tables.identifiers import is_recoding
from knn_explorer.tables.label import (
    CLASS_NAME,
    LabelGuess,
    guess_label,
    name_evidence,
    possible_labels,
)
from knn_explorer.tables.notes import case_notes, gap_notes, label_notes, left_out_notes, number_notes
from knn_explorer.tables.options import GUESS, ReadOptions, Task
from knn_explorer.tables.saved_drawing import is_saved_drawing, read_saved_drawing
from knn_explorer.tables.spelling import find_name, first_few, shorten
from knn_explorer.tables.task import (
    check_task,
    fitting_tasks,
    guess_task,
    is_continuous,
)
from knn_explorer.wording import InputError, Message

MOST_LIKELY = 4


@dataclass(frozen=True, eq=False)
class Table:
    cells: Cells
    dataset: Dataset
    label: str
    features: tuple[str, ...]  # the columns in use; a text column may make several features of the dataset
    left_out: dict[str, Message]
    origins: dict[str, Origin]  # by the dataset's feature names
    tasks: tuple[Task, ...]  # those that fit the label; the dataset says which is in use
    label_choices: tuple[str, ...]  # every column that could be predicted: the label, then the likeliest
    likely_labels: tuple[str, ...] = ()  # to ask the user about, where the guess is doubtful

    @property
    def prediction(self) -> Message:
        """Returns the sentence that says what is predicted, and as what."""
        if self.dataset.is_regression:
            return Message("preview.predicts_number", column=shorten(self.label))
        return Message(
            "preview.predicts_class", column=shorten(self.label), count=len(self.dataset.class_names)
        )

    @property
    def nbytes(self) -> int:
        return self.cells.nbytes + self.dataset.nbytes


def read_table(content: bytes, name: str, options: ReadOptions = GUESS, language: str = "en") -> Table:
    return choose_columns(read_cells(content, name, options, language), options)


def choose_columns(cells: Cells, options: ReadOptions = GUESS) -> Table:
    if len(cells.columns) < 2:
        raise InputError("table.error.one_column")
    if is_saved_drawing(cells) and options.label is None and options.features is None:
        return _saved_table(cells, options.task)

    columns, guess = _own_columns(cells)
    guessed = guess.likely
    if options.label is not None:
        guess = LabelGuess([_column(cells, options.label)], is_sure=True)
    elif options.task and not guess.is_sure:
        fitting = [column for column in guess.likely if options.task in fitting_tasks(column)]
        guess = LabelGuess(fitting or guess.likely, is_sure=False)
    # Where nothing looks like a label, the refusal says why the last column is none.
    label = guess.likely[0] if guess.likely else columns[-1]
    task = options.task or guess_task(label)
    check_task(label, task)
    starts_off = reasons_to_start_off(columns if label in columns else cells.columns, label)
    if label in columns:
        starts_off |= dict.fromkeys(cells.names[len(columns) :], Message("table.off.beyond"))
    features = _choose_features(cells, label, options.features, starts_off)
    left_out = {
        column.name: starts_off.get(column.name, Message("table.off.unchosen"))
        for column in cells.columns
        if column is not label and column not in features
    }
    dataset, origins = (_regression_data if task == "regression" else _class_data)(cells, label, features)
    choices = tuple(
        column.name for column in possible_labels(cells.columns, [label, *guess.likely, *guessed])
    )
    # Of two columns, one that has nothing to speak for it is plainly the feature.
    is_asked = not guess.is_sure and (len(guess.likely) > 1 or len(choices) > 2)
    likely = choices[: min(len(guess.likely), MOST_LIKELY) or 1] if is_asked else ()
    notes = [*cells.notes, *dataset.notes, *(left_out_notes(left_out) if options.features is None else ())]
    names = tuple(column.name for column in features)
    return Table(
        cells,
        replace(dataset, notes=tuple(notes)),
        label.name,
        names,
        left_out,
        origins,
        fitting_tasks(label),
        choices,
        likely,
    )


def _saved_table(cells: Cells, asked: Task | None) -> Table:
    dataset = read_saved_drawing(cells)
    task: Task = "regression" if dataset.is_regression else "classification"
    if asked not in (None, task):
        raise InputError(f"table.error.saved_for_{task}")
    names = tuple(map(str, dataset.feature_names))
    label, origins = str(dataset.label_name), {name: Origin(name) for name in names}
    return Table(cells, dataset, label, names, {}, origins, (task,), (label,))


def _own_columns(cells: Cells) -> tuple[tuple[Column, ...], LabelGuess]:
    """Returns the columns up to an empty one, unless the label lies beyond it, and the guess among them."""
    before, beyond = cells.columns[: cells.before_empty_column], cells.columns[cells.before_empty_column :]
    whole = guess_label(cells.columns)
    own = guess_label(before) if beyond and len(before) > 1 else None
    rival = next((column for column in whole.likely if column in beyond and not _is_default(column)), None)
    if (
        not own
        or not own.likely
        or (rival and _is_default(own.likely[0]) and 2 * rival.gaps <= len(rival.codes))
    ):
        return cells.columns, whole
    label = own.likely[0]
    if rival is None or _is_side_calculation(rival, label):
        return before, own
    is_better_named = name_evidence(rival) >= CLASS_NAME > name_evidence(label)
    if is_better_named or (len(beyond) == 1 and not own.is_sure):
        return cells.columns, LabelGuess([rival, label], is_sure=False)
    return before, LabelGuess([*own.likely, rival], is_sure=name_evidence(label) >= CLASS_NAME)


def _is_default(column: Column) -> bool:
    """Returns whether the column is a measurement that is offered only because it comes last."""
    return is_continuous(column) and name_evidence(column) <= 0


def _is_side_calculation(column: Column, label: Column) -> bool:
    """Returns whether the column is mostly blank, or repeats the classes as predictions made by hand do."""
    if 2 * column.gaps > len(column.codes) or is_recoding(column, label):
        return True
    # A feature may share yes and no with the real label, so there the names decide.
    is_plainly_label = name_evidence(column) >= CLASS_NAME and name_evidence(label) <= 0
    return not is_plainly_label and set(column.categories.names) <= set(label.categories.names)


def _class_data(cells: Cells, label: Column, features: list[Column]) -> tuple[Dataset, dict[str, Origin]]:
    numeric = [column for column in features if column.kind == "number"]
    classes = label.category_rows
    gaps = {label.name: classes < 0} | {column.name: column.gap_rows for column in numeric}
    usable = complete_rows(gaps)
    present, labels = np.unique(classes[usable], return_inverse=True)
    class_names = [label.categories.names[index] for index in present]
    if len(class_names) == 1:
        raise InputError("table.error.one_class_left", column=label.name, value=shorten(class_names[0]))
    matrix, origins = build_features(features, usable)
    notes = (
        *label_notes(label, class_names, labels),
        *case_notes([column for column in (label, *features) if column.kind == "text"]),
        *number_notes(cells, numeric),
        *gap_notes("table.note.gaps", gaps),
    )
    rows = np.flatnonzero(usable) + 1
    return Dataset(matrix, labels, tuple(origins), tuple(class_names), label.name, rows, notes), origins


def _regression_data(
    cells: Cells, label: Column, features: list[Column]
) -> tuple[Dataset, dict[str, Origin]]:
    numeric = [label, *(column for column in features if column.kind == "number")]
    gaps = {column.name: column.gap_rows for column in numeric}
    usable = complete_rows(gaps)
    targets = checked_numbers(label, usable)
    if targets.min() == targets.max():
        raise InputError("table.error.one_target", column=label.name, value=f"{targets[0]:g}")
    matrix, origins = build_features(features, usable)
    notes = (
        *case_notes([column for column in features if column.kind == "text"]),
        *number_notes(cells, numeric),
        *gap_notes("table.note.gaps", gaps),
    )
    rows = np.flatnonzero(usable) + 1
    return Dataset(matrix, targets, tuple(origins), (), label.name, rows, notes, is_regression=True), origins


def _column(cells: Cells, name: str) -> Column:
    index = find_name(name, cells.names)
    if index is None:
        raise InputError("table.error.no_column", column=shorten(name), columns=first_few(cells.names, 30))
    return cells.columns[index]


def _choose_features(
    cells: Cells, label: Column, chosen: tuple[str, ...] | None, starts_off: dict[str, Message]
) -> list[Column]:
    if chosen is None:
        features = [
            column for column in cells.columns if column is not label and column.name not in starts_off
        ]
        sentences = [name for name, reason in starts_off.items() if reason.key == "table.off.free_text"]
        if not features and sentences:
            raise InputError("table.error.free_text", column=sentences[0])
        if not features:
            raise InputError("table.error.no_features", reasons=list(left_out_notes(starts_off)))
        return features
    features = list(dict.fromkeys(_column(cells, name) for name in chosen))
    if label in features:
        raise InputError("table.error.label_as_feature", column=label.name)
    if not features:
        raise InputError("table.error.none_chosen")
    return features
