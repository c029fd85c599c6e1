"""The Studies tab, whose panels the lessons also open."""

import inspect
from collections.abc import Callable

import numpy as np
import streamlit as st

from knn_core import textbook
from knn_explorer.experiment import search_race, studies
from knn_explorer.experiment.fitted import scikit_learn_can
from knn_explorer.experiment.report import scikit_learn_predictions
from knn_explorer.experiment.results import Results
from knn_explorer.output.figures.studies import distance_histogram, race_chart, split_histogram
from knn_explorer.output.figures.style import Figure
from knn_explorer.output.script import LIBRARIES, Script
from knn_explorer.state.settings import STUDIES
from knn_explorer.ui.charts import chart
from knn_explorer.ui.controls import bound, changing
from knn_explorer.ui.markup import class_tag, paragraph, say, show, side_by_side, table
from knn_explorer.ui.regions import result_of, shared_result
from knn_explorer.ui.session import current_visit
from knn_explorer.ui.tabs.neighbours import neighbour_table, row_cells
from knn_explorer.wording import Words

MOST_MEASURED_ROWS_LISTED = 200
TEXTBOOK_RULES = {"metric": "euclidean", "weighting": 0.0, "balance": False, "ties": "nearest"}


def show_studies_tab(results: Results, words: Words) -> None:
    study = results.settings.panel.study
    st.segmented_control(
        words("control.study.label"),
        STUDIES,
        default=study,
        required=True,
        format_func=lambda name: words(f"control.study.{name}"),
        label_visibility="collapsed",
        **bound("study", study, changing("study")),
    )
    STUDY_PANELS[study](results, words)
    if study == "steps":
        show_source(results, words)


def _splits(results: Results, words: Words) -> None:
    experiment, k = results.experiment, results.k
    scores = result_of(results, ("splits", k), lambda: studies.accuracy_over_splits(experiment, k))
    report = result_of(results, ("report", k), lambda: results.report)
    if scores:
        spread = {"worst": min(scores), "best": max(scores), "mean": np.mean(scores)}
        summary = words("study.splits.summary", count=len(scores), k=k, **spread)
        _histogram(results, split_histogram(np.array(scores), report.accuracy, words), summary)
        if len(experiment.test) > studies.MOST_TESTED:
            say(words("study.splits.sampled", rows=studies.MOST_TESTED), "note")


def _distances(results: Results, words: Words) -> None:
    experiment, junk = results.experiment, results.settings.data.junk
    spread = result_of(results, ("distances",), lambda: studies.distance_spread(experiment))
    clean = result_of(
        results, ("clean distances",), lambda: studies.distance_spread(experiment.with_settings(junk=0))
    )
    named = {words("study.distances.without"): clean.relative}
    if junk:
        named[words("study.distances.with", count=junk)] = spread.relative
    features = experiment.data.features.shape[1]
    summary = words("study.distances.summary", features=features, ratio=spread.nearest_to_farthest)
    _histogram(
        results,
        distance_histogram(named, words),
        summary if junk else f"{summary} {words('study.distances.hint')}",
    )


def _histogram(results: Results, figure: Figure, summary: str) -> None:
    """In a lesson the card does the talking, and the map below needs the room."""
    if results.settings.lesson.number:
        figure["layout"]["height"] = 230 if results.settings.page.present else 190
    else:
        say(summary)
    chart(figure, "histogram", summary)


def _search(results: Results, words: Words) -> None:
    # A class that opens this together shares one run; asking again starts a run of one's own.
    attempt = st.session_state.get("race_attempt", 0)
    race = shared_result(("race", attempt and (current_visit().id, attempt)), search_race.run_race)
    by_rows = words("study.search.rows", features=search_race.FEATURES_AS_ROWS_GROW)
    by_features = words("study.search.features", rows=search_race.ROWS_AS_FEATURES_GROW)
    left, right = st.columns(2)
    with left:
        chart(race_chart(search_race.ROWS, race.by_rows, by_rows, words), "race-rows", by_rows)
    with right:
        chart(
            race_chart(search_race.FEATURES, race.by_features, by_features, words),
            "race-features",
            by_features,
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        say(words("study.search.summary", k=search_race.K, queries=search_race.QUERIES), "note")
        st.button(
            words("study.search.again"),
            on_click=lambda: st.session_state.update(race_attempt=attempt + 1),
        )


def _steps(results: Results, words: Words) -> None:
    experiment, pin = results.experiment, results.pinned
    vote = pin.explain(results.k)
    distances, nearest = experiment.model.kneighbors(pin.query[None], len(experiment.train))
    in_training_order = distances[0, np.argsort(nearest[0])][:MOST_MEASURED_ROWS_LISTED]
    measured = [
        [*row_cells(experiment, index, words), f"{distance:.4g}"]
        for index, distance in zip(experiment.train, in_training_order, strict=False)
    ]
    tally = [
        [class_tag(label, words.name(experiment.data.class_names[label])), f"{votes:.3g}"]
        for label, votes in zip(experiment.model.classes_, vote.tally, strict=True)
    ]
    columns = [words(f"neighbours.{name}") for name in ("row", "class", "distance")]
    show(
        *([] if results.settings.lesson.number else [paragraph(words(pin.title()), "question")]),
        side_by_side(
            table(words("study.steps.measure", rows=len(experiment.train)), columns, measured),
            neighbour_table(results, vote, words("study.steps.sort", k=results.k), words),
            table(words("study.steps.count"), [columns[1], words("study.steps.votes")], tally),
        ),
    )


def show_source(results: Results, words: Words) -> None:
    experiment, k, report = (
        results.experiment,
        results.k,
        result_of(results, ("report", results.k), lambda: results.report),
    )

    def note_other_score(code: str, predict: Callable[[], np.ndarray]) -> None:
        correct = result_of(results, (code, k), lambda: int(np.sum(predict() == report.truth)))
        if correct != report.correct:
            counts = {"correct": correct, "page": report.correct, "total": len(report.truth)}
            say(words(f"study.steps.{code}_differs", k=k, **counts))

    say(words("study.steps.ours"), "heading")
    note_other_score("ours", lambda: experiment.with_settings(**TEXTBOOK_RULES).predict(experiment.test, k))
    st.code(inspect.getsource(textbook.KNN))
    with_their_ties = results.settings.changed(ties="first_class")
    if scikit_learn_can(with_their_ties):
        say(words("study.steps.theirs"), "heading")
        note_other_score("theirs", lambda: scikit_learn_predictions(experiment, k, experiment.test))
        st.code(Script(experiment, with_their_ties, LIBRARIES[1], words).text(brief=True))


STUDY_PANELS = {"splits": _splits, "distances": _distances, "search": _search, "steps": _steps}
