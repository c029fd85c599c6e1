"""The Compare tab: a kept setting beside the current one, or beside another kind of model."""

import numpy as np
import streamlit as st

from knn_explorer.experiment.comparison import Comparison, compare
from knn_explorer.experiment.contenders import Contender
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.scores import score_name, score_of, scoring_of
from knn_explorer.output.figures.maps import small_map
from knn_explorer.stage.visit import shows
from knn_explorer.state.changes import change
from knn_explorer.state.settings import Settings
from knn_explorer.ui.charts import chart
from knn_explorer.ui.controls import act, setting
from knn_explorer.ui.markup import Html, class_tag, paragraph, say, show
from knn_explorer.ui.regions import result_of
from knn_explorer.wording import Words


def show_compare_tab(results: Results, words: Words) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(words("compare.keep"), on_click=lambda: act(change, kept=results.settings.model))
        setting("rival", width=220)
        setting("tune")
        if (
            results.settings.panel.kept
            and results.settings.panel.rival == "knn"
            and not results.settings.panel.tune
            and shows(results.settings, "k")
        ):
            setting("k", width=260)  # the stage's slider is out of sight by now
    if results.settings.panel.kept or results.settings.panel.rival != "knn":
        show_comparison(results, words)
    else:
        say(words("compare.intro"), "note")


def show_comparison(results: Results, words: Words) -> None:
    settings, experiment = results.settings, results.experiment
    view = settings.view
    name = ("comparison", settings.model.k, settings.panel, view.score, view.recall, view.regions)
    comparison = result_of(results, name, lambda: compare(experiment, settings))
    maps = comparison.maps or (None, None)
    panels = [
        (*_side("A", comparison.a, settings, words), maps[0], ~comparison.a.right),
        (*_side("B", comparison.b, settings, words), maps[1], ~comparison.b.right),
        (
            words("compare.where"),
            _disagreement(comparison, words),
            comparison.cells_differ,
            comparison.differ,
        ),
    ]
    for index, (column, (heading, outcome, cells, ringed)) in enumerate(
        zip(st.columns(3), panels, strict=True)
    ):
        with column:
            figure = small_map(comparison.projection, cells, experiment.test[ringed], words)
            chart(figure, f"comparison-{index}", f"{heading}. {outcome}")
            show(paragraph(heading, "heading"), paragraph(outcome))
    tags = (class_tag(label, words.name(name)) for label, name in enumerate(experiment.data.class_names))
    note = words("compare.no_maps" if comparison.projection.kind != "flat" else "compare.rings")
    show(paragraph(Html("&emsp;".join(tags)), "note"), paragraph(note, "note"))


def _side(side: str, contender: Contender, settings: Settings, words: Words) -> tuple[str, str]:
    right, experiment = contender.right, contender.experiment
    name = score_name(settings, experiment)
    heading = words("compare.side", side=side, description=contender.description)
    if contender.is_tuned:
        heading = words("compare.tuned", model=heading, score=name)
    outcome = words("compare.result", correct=right.sum(), total=len(right), accuracy=right.mean())
    share = score_of(contender.predicted, experiment.labels[experiment.test], scoring_of(settings))
    if settings.view.score != "accuracy" and not np.isnan(share):
        outcome = words("compare.with_score", result=outcome, score=name, share=share)
    return heading, outcome


def _disagreement(comparison: Comparison, words: Words) -> str:
    differ, cells = comparison.differ, comparison.cells_differ
    a, b = (np.sum(side.right & differ) for side in (comparison.a, comparison.b))
    area = "" if cells is None else " " + words("compare.area", share=cells.mean())
    return words("compare.disagree", count=differ.sum(), a=a, b=b) + area
