"""A result that may take seconds, with a progress bar that leaves the rest of the page usable."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from knn_explorer import caches
from knn_explorer.background import Job
from knn_explorer.experiment.scores import Progress
from knn_explorer.ui.session import current_visit, current_words

Result = TypeVar("Result")
PATIENCE = 0.25


def _when_ready(purpose: str, key: Hashable, work: Callable[[Progress], Result], lane: str) -> Result | None:
    """The result, or None with a progress bar in its place. The page reruns once the work is done."""
    job = current_visit().jobs.ensure(purpose, key, lane, work)
    result = job.result(PATIENCE)
    if result is None:
        _progress_bar(job)
    return result


def shared_result(purpose: str, key: Hashable, work: Callable[[Progress], Result]) -> Result | None:
    """For work that gives every visitor the same result."""
    return caches.SHARED.peek(key) or _when_ready(
        purpose, key, lambda progress: caches.SHARED.get(key, lambda: work(progress)), "long"
    )


def experiment_study(name: Hashable, work: Callable[[Progress], Result]) -> Result | None:
    """For work on the current experiment, which others on the same link share."""
    results = current_visit().results
    return results.peek(name) or _when_ready(
        "study",
        (results.key, name),
        lambda progress: results.cached(name, lambda: work(progress)),
        "large" if results.is_large else "long",
    )


@st.fragment(run_every=0.3)
def _progress_bar(job: Job) -> None:
    if job.is_done:
        st.rerun()
    st.progress(job.progress, current_words()("tab.working"))
