"""The tabs under the stage. Only the open one is computed."""

from collections.abc import Callable

import streamlit as st

from knn_explorer.experiment.results import Results
from knn_explorer.state.changes import change
from knn_explorer.state.settings import TABS, shows
from knn_explorer.ui.controls import bound
from knn_explorer.ui.markup import say
from knn_explorer.ui.sections import await_experiment, section
from knn_explorer.ui.session import current_visit, current_words
from knn_explorer.ui.tabs import compare, course, data, export, neighbours, report
from knn_explorer.wording import Words

CONTENTS: dict[str, Callable[[Results, Words], None]] = {
    "neighbours": neighbours.show_neighbours,
    "report": report.show_report,
    "compare": compare.show_compare_tab,
    "data": data.show_data,
    "export": export.show_export,
    "course": course.show_course,
}
# A tab stays empty while a layer is hidden whose answer it would print.
GIVES_AWAY = {
    "data": (),
    "neighbours": ("pin",),
    "report": ("scores", "test"),
    "compare": (),
    "course": (),
    "export": ("scores", "test", "best"),
}


def show_tabs() -> None:
    visit, words = current_visit(), current_words()
    names = {words(f"tab.{tab}"): tab for tab in TABS}
    open_tab = visit.settings.layout.tab
    label = words(f"tab.{open_tab}")
    binding = bound("tab", label, lambda workspace, name: change(workspace, tab=names[name]))
    tabs = st.tabs(list(names), **binding)
    with tabs[TABS.index(open_tab)]:
        _fill(open_tab)


def _fill(tab: str) -> None:
    visit, words = current_visit(), current_words()
    with section():
        results = visit.results
        if tab == "export":  # an exam question can be saved too
            export.show_web_page(results, words)
        # These list every test row's prediction, and the pin may be on one.
        tells_verdict = tab in ("report", "export") and "verdict" in results.settings.page.hide
        if tells_verdict or not all(shows(results.settings, layer) for layer in GIVES_AWAY[tab]):
            say(words("tab.hidden"), "note")
            return
        if tab not in ("data", "course"):
            await_experiment(results)
        if tab not in ("neighbours", "data", "course") and not (len(results.experiment.test) and results.k):
            say(words("tab.needs_test"), "note")
        elif tab == "neighbours" and not results.k:
            say(words("tab.needs_training"), "note")
        else:
            CONTENTS[tab](results, words)
