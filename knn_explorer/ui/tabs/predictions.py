"""Rows without labels go in, and come back with their predictions."""

from dataclasses import replace
from typing import Any

from knn_explorer.data.tables import ENCODINGS, ReadOptions
from knn_explorer.export.tables import new_predictions_csv
from knn_explorer.table_file import TableFile
from knn_explorer.ui.controls import choose, download, uploader
from knn_explorer.ui.markup import paragraph, show
from knn_explorer.visit import Visit
from knn_explorer.wording import Words

MOST_NAMES_LISTED = 12


def show_predictions(visit: Visit, words: Words) -> None:
    results = visit.results
    names = [words.name(name) for name in results.experiment.data.feature_names]
    listed = names[:MOST_NAMES_LISTED] + ["…"] * (len(names) > MOST_NAMES_LISTED)
    show(
        paragraph(words("predict.title"), "heading"),
        paragraph(words("predict.columns", names=listed), "note"),
    )

    def receive(name: str, content: bytes) -> None:
        visit.rows_to_predict = TableFile(name, content, owner=visit.id), ReadOptions()

    uploader("queries", words("predict.upload"), receive, label_visibility="collapsed")
    if visit.rows_to_predict is None:
        return
    file, options = visit.rows_to_predict
    _reading_control(visit, file, options, words)
    queries = file.queries(options, names, visit.table)
    show(
        paragraph(words("predict.done", name=file.name, count=len(queries.features), k=results.k)),
        *(paragraph(words(note), "note") for note in queries.notes),
    )
    download(
        words("predict.download"),
        "knn-predictions.csv",
        lambda: new_predictions_csv(results.experiment, results.k, queries, words),
    )


def _reading_control(visit: Visit, file: TableFile, options: ReadOptions, words: Words) -> None:
    """The sheet of a workbook, or the encoding of a text file."""
    sheets = file.sheets()
    option, offered = ("sheet", sheets) if sheets else ("encoding", ENCODINGS)
    names: dict[str | None, str] = {None: words("preview.guess"), **{name: name for name in offered}}

    def reread(value: Any) -> None:
        visit.rows_to_predict = file, replace(options, **{option: value})

    choose("queries-reading", words(f"preview.{option}"), getattr(options, option), names, reread, width=200)
