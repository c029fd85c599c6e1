"""Rows without labels go in, and come back with their predictions."""

from dataclasses import replace
from typing import Any

import streamlit as st

from knn_explorer.experiment.results import Results
from knn_explorer.experiment.scores import readable
from knn_explorer.output.downloads import new_predictions, new_predictions_csv
from knn_explorer.state.table_changes import predict_rows
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables import ENCODINGS, Queries, ReadOptions, columns_needed
from knn_explorer.tables.file import TableFile
from knn_explorer.ui.controls import act, choose, download, uploader
from knn_explorer.ui.markup import class_tag, paragraph, say, show, table
from knn_explorer.ui.sections import awaited, sheets_of
from knn_explorer.ui.session import current_visit
from knn_explorer.wording import Words

MOST_NAMES_LISTED = 12
MOST_ROWS_SHOWN = 10


def show_predictions(results: Results, words: Words) -> None:
    workspace, data = current_visit().workspace, results.settings.data.name
    features = [words.name(name) for name in results.experiment.data.feature_names]
    needed = columns_needed(features, workspace.table)
    listed = needed[:MOST_NAMES_LISTED] + ["…"] * (len(needed) > MOST_NAMES_LISTED)
    show(
        paragraph(words("predict.title"), "heading"),
        paragraph(words("predict.columns", names=listed), "note"),
    )
    uploader("queries", words("predict.upload"), predict_rows, label_visibility="collapsed")
    if data not in workspace.rows_to_predict:
        return
    file, options = workspace.rows_to_predict[data]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _reading_control(file, options, words)
        st.button(words("predict.remove"), on_click=act, args=(predict_rows, None))

    def predict_first_rows() -> tuple[Queries, list[str], list[list[Any]]]:
        queries = file.queries(options, features, workspace.table)
        return queries, *new_predictions(results.experiment, results.k, queries, words, MOST_ROWS_SHOWN)

    queries, header, rows = awaited(
        "predictions", (file, options, results.key, results.k, words.language), predict_first_rows
    )
    classes = [words.name(name) for name in results.experiment.data.class_names]
    width = len(queries.header)
    shown = min(width, MOST_NAMES_LISTED)

    def answer(value: Any) -> str:
        return (
            "–" if value == "" else readable(value) if not classes else class_tag(classes.index(value), value)
        )

    first_rows = [[answer(row[width]), *row[:shown]] for row in rows]
    counts = {"count": len(queries.features), "rows": len(queries.usable)}
    say(words("predict.done", name=file.name, k=results.k, **counts), "question")
    show(
        *(paragraph(words(note)) for note in queries.notes),
        table(words("predict.first"), [header[width], *header[:shown]], first_rows),
    )
    download(
        words("predict.download"),
        "knn-predictions.csv",
        lambda: new_predictions_csv(results.experiment, results.k, queries, words),
    )


def _reading_control(file: TableFile, options: ReadOptions, words: Words) -> None:
    """Draws the choice of a workbook's sheet, or of a text file's encoding."""
    sheets = sheets_of(file)
    option, offered = ("sheet", sheets) if sheets else ("encoding", ENCODINGS)
    used = getattr(options, option)
    names = {name: name or words("preview.guess") for name in (None, *offered, used)}

    def reread(workspace: Workspace, value: Any) -> Workspace:
        return predict_rows(workspace, file, replace(options, **{option: value}))

    label = words(f"predict.{option}", name=words.short_name(file.name))
    choose("queries-reading", label, used, names, reread, width=260, accept_new_options=not sheets)
