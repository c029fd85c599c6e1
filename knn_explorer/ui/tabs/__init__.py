"""The tabs under the stage. Only the open one is computed."""

from collections.abc import Callable

import streamlit as st

from knn_explorer.experiment.results import Results
from knn_explorer.state.changes import change
from knn_explorer.state.settings import TABS
from knn_explorer.ui.controls import bound
from knn_explorer.ui.markup import say
from knn_explorer.ui.regions import await_experiment, region, section
from knn_explorer.ui.session import current_visit, current_words
from knn_explorer.ui.tabs import compare, data, export, neighbours, report, studies
from knn_explorer.wording import Words

Panel = Callable[[Results, Words], None]
PANELS: dict[str, Panel] = {
    "neighbours": neighbours.show_neighbours,
    "report": report.show_report,
    "compare": compare.show_compare_tab,
    "lab": studies.show_studies_tab,
    "data": data.show_data,
    "export": export.show_export,
}
LESSON_PANELS: dict[str, Panel] = {
    "compare": compare.show_comparison,
    "source": studies.show_source,
    **studies.STUDY_PANELS,
}


@st.fragment(key="panel")
def show_tabs() -> None:
    visit, words = current_visit(), current_words()
    names = {words(f"tab.{tab}"): tab for tab in TABS}
    open_tab = visit.settings.panel.tab
    label = words(f"tab.{open_tab}")
    binding = bound("tab", label, lambda workspace, name: change(workspace, tab=names[name]))
    # Not as `default`, which is part of the tabs' identity: each change of tab would rebuild them.
    st.session_state.setdefault(binding["key"], label)
    tabs = st.tabs(list(names), **binding)
    with tabs[TABS.index(open_tab)]:
        _fill(
            PANELS[open_tab],
            needs_test=open_tab not in ("neighbours", "data"),
            needs_training=open_tab != "data",
        )


@st.fragment(key="panel")
def show_lesson_panel(name: str) -> None:
    _fill(LESSON_PANELS[name], needs_test=True, needs_training=True)


def _fill(panel: Panel, needs_test: bool, needs_training: bool) -> None:
    visit, words = current_visit(), current_words()
    with region("panel"), section():
        results = visit.results
        await_experiment(results)
        experiment = results.experiment
        if needs_test and not (len(experiment.test) and experiment.k_max):
            say(words("tab.needs_test"), "note")
        elif needs_training and not experiment.k_max:
            say(words("tab.needs_training"), "note")
        else:
            panel(results, words)
