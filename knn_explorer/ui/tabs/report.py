"""The Report tab."""

from html import escape

import numpy as np
import streamlit as st

from knn_explorer.experiment.report import Report, agreement, introduction, scikit_learn_score
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.split import sample_of
from knn_explorer.output.figures.studies import predicted_against_true
from knn_explorer.ui.markup import Html, class_tag, paragraph, show, side_by_side, table
from knn_explorer.ui.sections import result_of
from knn_explorer.wording import Words

MOST_LISTED, MOST_DRAWN = 500, 2000


def show_report(results: Results, words: Words) -> None:
    report = result_of(results, ("report", results.k), lambda: results.report)
    checks = result_of(
        results, ("agreement", results.k), lambda: scikit_learn_score(report) + agreement(report)
    )
    header, rows = report.label_table(words, MOST_LISTED, mistakes_first=True)
    unlisted = len(report.truth) - len(rows)
    show(
        paragraph(words(report.score_line()), "question"),
        paragraph(" ".join(map(words, checks))),
        *(paragraph(words(line), "note") for line in introduction(report.experiment)),
        side_by_side(
            *([_per_class(report, words), _confusion(report, words)] if isinstance(report, Report) else []),
            table(words("report.labels"), header, rows),
        ),
        *([paragraph(words("report.more_rows", count=unlisted), "note")] if unlisted else []),
    )
    if not isinstance(report, Report):
        rows_drawn = sample_of(np.arange(len(report.truth)), MOST_DRAWN)
        figure = predicted_against_true(report.truth[rows_drawn], report.predicted[rows_drawn], words)
        st.plotly_chart(
            figure,
            width=560,
            alt=words("report.labels"),
            config={"staticPlot": True, "showSendToCloud": False},
        )


def _per_class(report: Report, words: Words) -> Html:
    header, rows = report.class_table(words)
    tagged = [[class_tag(label, name), *figures] for label, (name, *figures) in enumerate(rows)]
    return table(words("report.per_class"), header, tagged)


def _confusion(report: Report, words: Words) -> Html:
    header, rows = report.confusion_table(words)
    largest = report.confusion.max()

    def shaded(count: str) -> Html:
        strength = 0.5 * (int(count) / largest) ** 0.5
        return Html(
            f'<span class="knn-count" style="background:rgb(128 96 240/{strength:.2f})">{count}</span>'
        )

    cells = [[class_tag(label, name), *map(shaded, counts)] for label, (name, *counts) in enumerate(rows)]
    # The rows pair each marker with its name, so where names are long the markers alone head the columns.
    if sum(map(len, header)) > 60:
        header[1:] = [_marker(label, name) for label, name in enumerate(header[1:])]
    return table(words("report.confusion"), header, cells)


def _marker(label: int, name: str) -> Html:
    return Html(f'<span role="img" title="{escape(name)}">{class_tag(label, "")}</span>')
