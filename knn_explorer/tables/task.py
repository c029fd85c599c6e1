"""Whether a label holds classes to vote on or numbers to average."""

import numpy as np

from knn_explorer.tables.columns import Column
from knn_explorer.tables.limits import MAX_CLASSES
from knn_explorer.tables.options import TASKS, Task
from knn_explorer.tables.spelling import name_words, shorten
from knn_explorer.tables.vocabulary import CLASS_NAMES, QUANTITY_NAMES
from knn_explorer.wording import InputError, Message

# A drawing may have as many classes as points.
FEW_ROWS = 8


def guess_task(label: Column) -> Task:
    return "regression" if is_continuous(label) else "classification"


def fitting_tasks(label: Column) -> tuple[Task, ...]:
    return tuple(task for task in TASKS if not _objection(label, task))


def check_task(label: Column, task: Task) -> None:
    if objection := _objection(label, task):
        raise InputError(objection.key, **objection.values)


def is_continuous(column: Column) -> bool:
    """Returns whether the column holds numbers that repeat too seldom to be classes."""
    if column.kind != "number" or column.declared or not _seldom_repeats(column):
        return False
    if not column.is_whole or names_a_quantity(column):
        return True
    are_codes = column.distinct <= 3 and np.nanmax(np.abs(column.values)) < 10
    return not are_codes and not names_classes(column)


def names_classes(column: Column) -> bool:
    return column.named and not CLASS_NAMES.isdisjoint(name_words(column.name))


def names_a_quantity(column: Column) -> bool:
    return column.named and not QUANTITY_NAMES.isdisjoint(name_words(column.name))


def _seldom_repeats(column: Column) -> bool:
    return column.distinct > min(MAX_CLASSES, max(2, (len(column.codes) - column.gaps) / 2))


def _objection(label: Column, task: Task) -> Message | None:
    if not label.distinct:
        return Message("table.error.no_labels", column=label.name)
    return _against_regression(label) if task == "regression" else _against_classification(label)


def _against_regression(label: Column) -> Message | None:
    if label.declared:
        return Message("table.error.declared_classes", column=label.name)
    if label.kind == "text":
        row = int(label.word_rows[0]) if len(label.word_rows) else 0
        return Message("table.error.not_numbers", column=label.name, row=row + 1, value=label.spelling(row))
    return None


def _against_classification(label: Column) -> Message | None:
    if is_continuous(label) and not label.is_whole:
        return Message("table.error.continuous", column=label.name, count=label.distinct)
    if label.distinct > MAX_CLASSES:
        problem = "many_numbers" if label.kind == "number" else "classes"
        return Message(f"table.error.{problem}", column=label.name, count=label.distinct, limit=MAX_CLASSES)
    if label.distinct == len(label.codes) - label.gaps > FEW_ROWS and not label.declared:
        return Message("table.error.no_repeats", column=label.name)
    if label.distinct == 1:
        return Message("table.error.one_class", column=label.name, value=shorten(label.categories.names[0]))
    return None
