"""The Compare tab: it puts other maps beside the main one, and says where they part."""

import numpy as np
import streamlit as st

from knn_explorer.experiment.comparison import disagreement
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.scores import as_shown, readable, score_name, score_of, scoring_of
from knn_explorer.state.beside import choose_rival, keep_map
from knn_explorer.state.changes import change
from knn_explorer.state.datasets import rivals_for
from knn_explorer.state.settings import shows
from knn_explorer.ui.controls import act, choose, setting
from knn_explorer.ui.markup import say, show, table
from knn_explorer.ui.sections import result_of
from knn_explorer.ui.session import current_visit
from knn_explorer.wording import Words


def show_compare_tab(results: Results, words: Words) -> None:
    visit, settings = current_visit(), results.settings
    every = visit.results_of(visit.workspace)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(words("stage.keep_map"), on_click=act, args=(keep_map,))
        names = {
            rival: words(f"control.rival.{rival or 'none'}") for rival in (None, *rivals_for(results.base))
        }
        chosen = next((each.rival for each in every.values() if each.rival), None)
        choose(
            "rival", words("control.rival.label"), chosen, names, choose_rival, width=220, filter_mode=None
        )
        if settings.layout.beside:
            setting("tune")
            st.button(words("stage.one_map"), on_click=lambda: act(change, beside=()))
    if not settings.layout.beside:
        say(words("compare.intro"), "note")
    elif shows(settings, "scores") and shows(settings, "test"):
        name = (
            "comparison",
            settings.model.k,
            settings.layout,
            settings.view.score,
            settings.view.recall,
            words.language,
        )
        rows = result_of(results, name, lambda: [_row(each, results, words) for each in every.values()])
        header = [words(f"compare.{column}") for column in ("model", "on_test", "against")]
        show(table(words("compare.caption"), header[: len(rows[0])], rows))


def _row(own: Results, main: Results, words: Words) -> list[str]:
    scored_model, settings = own.scored_model(), own.settings
    right, experiment = scored_model.right, scored_model.experiment
    name, heading = score_name(settings, experiment), words(scored_model.description)
    if scored_model.is_tuned:
        heading = words("compare.tuned", model=heading, score=name)
    if experiment.is_regression:
        error = score_of(scored_model.predicted, experiment.labels[experiment.test], scoring_of(settings))
        return [heading, f"{words(name)} {readable(error)}"]
    outcome = words("compare.result", correct=right.sum(), total=len(right), accuracy=right.mean())
    share = score_of(scored_model.predicted, experiment.labels[experiment.test], scoring_of(settings))
    if settings.view.score != "accuracy" and not np.isnan(share):
        outcome = words("compare.with_score", result=outcome, score=name, share=as_shown(share, settings))
    if own is main:
        return [heading, outcome, "–"]
    found = disagreement(own, main)
    against = words("compare.disagree", count=found.rows, own=found.right[0], main=found.right[1])
    return [
        heading,
        outcome,
        against if found.area is None else f"{against} {words('compare.area', share=found.area)}",
    ]
