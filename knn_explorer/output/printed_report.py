"""A report as text for a terminal, and as JSON for programs."""

import unicodedata
from typing import Any

import numpy as np

from knn_explorer.experiment.report import (
    AnyReport,
    Report,
    TextTable,
    agreement,
    introduction,
    scikit_learn_score,
)
from knn_explorer.experiment.scored_models import describe_knn
from knn_explorer.tables import Table
from knn_explorer.tables.spelling import first_few
from knn_explorer.wording import Message, Words

MOST_LISTED = 200


def as_json(report: AnyReport, words: Words, table: Table | None = None) -> dict[str, Any]:
    experiment, data = report.experiment, report.experiment.data
    if isinstance(report, Report):
        scores = _classification_scores(report, words)
    else:
        scores = {name: None if np.isnan(value) else value for name, value in report.scores.items()}
    return {
        "task": "regression" if data.is_regression else "classification",
        "rows": len(data.labels),
        "label": words.name(data.label_name),
        "label_choices": list(table.label_choices) if table else [words.name(data.label_name)],
        "features": [words.name(name) for name in data.feature_names],
        "k": report.k,
        "training_rows": len(experiment.train),
        "test_rows": len(report.truth),
        **scores,
        "notes": [words(note) for note in (*_question(table), *data.notes, *experiment.notes)],
    }


def _classification_scores(report: Report, words: Words) -> dict[str, Any]:
    data = report.experiment.data
    classes = [words.name(name) for name in data.class_names]
    figures = {
        name: [None if np.isnan(value) else value for value in values.tolist()]
        for name, values in report.per_class().items()
    }
    return {
        "classes": dict(zip(classes, np.bincount(data.labels, minlength=len(classes)).tolist(), strict=True)),
        "correct": report.correct,
        "accuracy": report.accuracy,
        "per_class": {
            name: {figure: values[index] for figure, values in figures.items()}
            for index, name in enumerate(classes)
        },
        "confusion": report.confusion.tolist(),
    }


def reading_lines(table: Table, words: Words) -> list[str]:
    """Returns what is predicted, any doubt about it, and the reader's notes."""
    notes = [words("report.note", note=note) for note in (*_question(table), *table.dataset.notes)]
    return [harmless(line) for line in (words(table.prediction), *notes)]


def _question(table: Table | None) -> list[Message]:
    if not (table and table.likely_labels):
        return []
    return [Message("command.which_label", column=table.label, likely=first_few(table.label_choices, 30))]


def as_text(report: AnyReport, words: Words, table: Table | None = None) -> str:
    experiment = report.experiment
    unlisted = len(report.truth) - MOST_LISTED
    lines = [
        *([*reading_lines(table, words), ""] if table else []),
        *(words(line) for line in introduction(experiment)),
        words(describe_knn(experiment, report.k)),
        *(words("report.note", note=note) for note in experiment.notes),
        "",
        *_aligned(report.label_table(words, MOST_LISTED)),
        *([words("report.more_rows", count=unlisted)] if unlisted > 0 else []),
        "",
        words(report.score_line()),
        *(words(line) for line in scikit_learn_score(report)),
        "",
        *(_by_class(report, words) if isinstance(report, Report) else []),
        *(words(line) for line in agreement(report)),
    ]
    return "\n".join(map(harmless, lines))


def _by_class(report: Report, words: Words) -> list[str]:
    confusion = [words("report.confusion"), *_aligned(report.confusion_table(words))]
    return [*_aligned(report.class_table(words)), "", *confusion, ""]


def _aligned(table: TextTable) -> list[str]:
    rows = [[harmless(cell) for cell in row] for row in (table[0], *table[1])]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def harmless(text: str) -> str:
    """Escapes control characters, so that a name from a file cannot steer the terminal."""
    return "".join(ascii(letter)[1:-1] if unicodedata.category(letter) == "Cc" else letter for letter in text)
