"""The algorithm as code to read, with a word where that code would score differently."""

import inspect
from collections.abc import Callable

import numpy as np
import streamlit as st

from knn_core import textbook
from knn_explorer.experiment.report import scikit_learn_predictions
from knn_explorer.experiment.results import Results
from knn_explorer.output.script import LIBRARIES, Script
from knn_explorer.ui.markup import say
from knn_explorer.ui.sections import result_of
from knn_explorer.wording import Words

TEXTBOOK_RULES = {"metric": "euclidean", "weighting": 0.0, "balance": False, "ties": "nearest"}


def show_source(results: Results, words: Words) -> None:
    experiment, k, report = (
        results.experiment,
        results.k,
        result_of(results, ("report", results.k), lambda: results.report),
    )

    page_correct = int(np.sum(report.predicted == report.truth))

    def note_other_score(code: str, predict: Callable[[], np.ndarray]) -> None:
        correct = result_of(results, (code, k), lambda: int(np.sum(predict() == report.truth)))
        if correct != page_correct:
            counts = {"correct": correct, "page": page_correct, "total": len(report.truth)}
            say(words(f"study.steps.{code}_differs", k=k, **counts))

    say(words("study.steps.ours"), "heading")
    note_other_score("ours", lambda: experiment.with_settings(**TEXTBOOK_RULES).predict(experiment.test, k))
    st.code(inspect.getsource(textbook.KNN))
    with_their_ties = results.settings.changed(ties="first_class")
    if not with_their_ties.model.balance:
        say(words("study.steps.theirs"), "heading")
        note_other_score("theirs", lambda: scikit_learn_predictions(experiment, k, experiment.test))
        st.code(Script(experiment, with_their_ties, LIBRARIES[1], words).text(brief=True))
