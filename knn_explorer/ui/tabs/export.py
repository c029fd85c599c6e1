"""The Export tab."""

import streamlit as st

from knn_explorer.data.catalogue import SOURCES
from knn_explorer.experiment.fitted import scikit_learn_can
from knn_explorer.experiment.report import differing_rows
from knn_explorer.experiment.results import Results
from knn_explorer.output import script
from knn_explorer.output.downloads import curve_csv, held_out_predictions_csv
from knn_explorer.publish.screens import linked_screens
from knn_explorer.ui.controls import download
from knn_explorer.ui.markup import say
from knn_explorer.ui.sections import result_of
from knn_explorer.ui.tabs.code import show_source
from knn_explorer.ui.web_page import web_page_button
from knn_explorer.wording import Words


def show_web_page(results: Results, words: Words) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        web_page_button(words("stage.web_page"), "knn-explorer.html", linked_screens)
        is_own = results.settings.data.name not in SOURCES
        say(words("export.web_page_rows" if is_own else "export.web_page"), "note")


def show_export(results: Results, words: Words) -> None:
    settings = results.settings
    experiment = results.experiment
    with st.container(horizontal=True, vertical_alignment="center"):
        download(words("export.curve"), "knn-curve.csv", lambda: curve_csv(results.scores(), settings, words))
        download(
            words("export.predictions"),
            "knn-test.csv",
            lambda: held_out_predictions_csv(experiment, results.k, words),
        )
        say(words("export.images"), "note")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        library = st.segmented_control(
            words("export.library"),
            script.LIBRARIES,
            default=script.LIBRARIES[0],
            required=True,
            key="library",
        )
        is_ours = library == script.LIBRARIES[0]
        possible = is_ours or scikit_learn_can(experiment)
        text = script.Script(experiment, settings, library, words).text()
        if possible:
            download(words("export.script"), "knn_experiment.py", text.encode)
        if possible and script.needs_rows_file(experiment):
            label = words("export.rows", name=script.ROWS_FILE)
            download(label, script.ROWS_FILE, lambda: script.rows_text(experiment).encode())
    if not possible:
        say(words("export.no_twin"), "note")
        return
    if not is_ours:
        count = result_of(results, ("differing", results.k), lambda: len(differing_rows(results.report)[0]))
        say(words("export.ties" if count else "export.may_tie", count=count), "note")
    st.code(text)
    if not experiment.is_regression and st.toggle(words("export.source"), key="source"):
        show_source(results, words)
