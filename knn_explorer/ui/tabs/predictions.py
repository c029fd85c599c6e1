"""Rows without labels go in, and come back with their predictions."""

from dataclasses import replace
from typing import Any

import streamlit as st

from knn_explorer.data.tables import ENCODINGS, ReadOptions, columns_needed
from knn_explorer.export.tables import new_predictions, new_predictions_csv
from knn_explorer.table_file import TableFile
from knn_explorer.ui.controls import act, choose, download, uploader
from knn_explorer.ui.markup import class_tag, paragraph, say, show, table
from knn_explorer.visit import Visit
from knn_explorer.wording import Words

MOST_NAMES_LISTED = 12
MOST_ROWS_SHOWN = 10


def show_predictions(visit: Visit, words: Words) -> None:
    results, data = visit.results, visit.settings.data
    features = [words.name(name) for name in results.experiment.data.feature_names]
    needed = columns_needed(features, visit.table)
    listed = needed[:MOST_NAMES_LISTED] + ["…"] * (len(needed) > MOST_NAMES_LISTED)
    show(
        paragraph(words("predict.title"), "heading"),
        paragraph(words("predict.columns", names=listed), "note"),
    )
    uploader("queries", words("predict.upload"), visit.upload_rows_to_predict, label_visibility="collapsed")
    if data not in visit.rows_to_predict:
        return
    file, options = visit.rows_to_predict[data]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _reading_control(visit, file, options, words)
        st.button(words("predict.remove"), on_click=act, args=(visit.rows_to_predict.pop, data, None))
    queries = file.queries(options, features, visit.table)
    header, rows = new_predictions(results.experiment, results.k, queries, words, MOST_ROWS_SHOWN)
    classes = [words.name(name) for name in results.experiment.data.class_names]
    width = len(queries.header)
    shown = min(width, MOST_NAMES_LISTED)
    first_rows = [
        [class_tag(classes.index(row[width]), row[width]) if row[width] else "–", *row[:shown]]
        for row in rows
    ]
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


def _reading_control(visit: Visit, file: TableFile, options: ReadOptions, words: Words) -> None:
    """The sheet of a workbook, or the encoding of a text file."""
    sheets = file.sheets()
    option, offered = ("sheet", sheets) if sheets else ("encoding", ENCODINGS)
    used = getattr(options, option)
    names = {name: name or words("preview.guess") for name in (None, *offered, used)}

    def reread(value: Any) -> None:
        visit.rows_to_predict[visit.settings.data] = file, replace(options, **{option: value})

    label = words(f"predict.{option}", name=words.short_name(file.name))
    choose("queries-reading", label, used, names, reread, width=260, accept_new_options=not sheets)
