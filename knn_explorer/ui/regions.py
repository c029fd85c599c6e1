"""A region of the page, and the slow results that it waits for without holding the rest up."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from html import escape
from typing import TypeVar

import streamlit as st

from knn_explorer.experiment.results import Results
from knn_explorer.ui.session import current_session, current_words, guarded

Result = TypeVar("Result")
PATIENCE_SECONDS = 0.25
_region: ContextVar[tuple[str, set[Hashable]]] = ContextVar("region")


class StillWorking(BaseException):
    """Ends the drawing of a section. It is drawn again when its result has come."""


@contextmanager
def region(name: str) -> Iterator[None]:
    """Work that it wanted last time, and does not ask for now, is given up."""
    session, asked = current_session(), set[Hashable]()
    session.page.begin(name)
    token = _region.set((name, asked))
    try:
        yield
    finally:
        _region.reset(token)
    session.page.jobs[name].keep_only(asked)
    session.page.end(name)


@contextmanager
def section() -> Iterator[None]:
    """A fault, or a result that is not ready, stops only this much of the page."""
    with guarded():
        try:
            yield
        except StillWorking:
            name, text = _region.get()[0], escape(current_words()("tab.working"))
            # The stage keeps the bar up to date.
            st.html(
                f'<label class="knn-working">{text}<progress class="knn-progress-{name}"></progress></label>'
            )


def result_of(results: Results, name: tuple[Hashable, ...], work: Callable[[], Result]) -> Result:
    """For work on an experiment. `name` starts with what it is, and holds what else it depends on."""
    return awaited(name[0], results.job_key(name), lambda: results.cached(name, work), results.peek(name))


def await_experiment(results: Results) -> None:
    """After this, the experiment, its map and its pin are at hand."""
    if not results.is_small:
        awaited("experiment", results, lambda: results.experiment.k_max and results.pinned)


def awaited(
    purpose: Hashable, key: Hashable, work: Callable[[], Result], cached: Result | None = None
) -> Result:
    """The job holds its result for as long as it is on screen, even if the cache lets it go."""
    session, (name, asked) = current_session(), _region.get()
    asked.add(purpose)
    client = session.page.jobs[name]
    held = client.jobs.get(purpose)
    if cached is not None and (held is None or held.key != key):
        client.release([purpose])
        return cached
    job = client.want(purpose, key, work)
    job.result(PATIENCE_SECONDS)
    if not job.is_done or job.is_cancelled:
        session.page.awaited[name] = job
        raise StillWorking
    return job.result()
