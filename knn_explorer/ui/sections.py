"""A section of the page, and the slow results that it waits for without holding the rest up."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from html import escape
from typing import TypeVar

import streamlit as st

from knn_explorer.experiment.results import Results
from knn_explorer.tables.file import TableFile
from knn_explorer.ui.session import current_session, current_words, guarded

Result = TypeVar("Result")
PATIENCE_SECONDS = 0.25


class StillComputing(BaseException):
    """Ends the drawing of a section. It is drawn again when its result has come."""


@contextmanager
def section() -> Iterator[None]:
    """Confines a fault, or a result that is not ready, to this much of the page."""
    with guarded():
        try:
            yield
        except StillComputing:
            # The live host keeps the bar up to date.
            text = escape(current_words()("tab.computing"))
            st.html(f'<label class="knn-computing">{text}<progress></progress></label>')


def result_of(results: Results, name: tuple[Hashable, ...], work: Callable[[], Result]) -> Result:
    """Returns a result of the experiment. `name` starts with what it is, then what else it depends on."""
    return awaited(name[0], results.job_key(name), lambda: results.cached(name, work), results.peek(name))


def await_experiment(results: Results) -> None:
    """Ends the section unless the experiment, its map and its pin are ready."""
    if not results.is_small:
        awaited("experiment", results, lambda: results.experiment.k_max and results.pinned)


def sheets_of(file: TableFile) -> tuple[str, ...]:
    """Returns a file's sheet names. The first time, that means opening the workbook, so a job does it."""
    return current_session().visit.new_client().run(file.sheets) or ()


def awaited(
    purpose: Hashable, key: Hashable, work: Callable[[], Result], cached: Result | None = None
) -> Result:
    """Runs `work` as a job and returns its result. If it is slow, the section is left for later.

    The job holds its result for as long as it is on screen, even if the cache lets it go.
    """
    page = current_session().page
    page.purposes.add(purpose)
    client = page.client
    held = client.jobs.get(purpose)
    if cached is not None and (held is None or held.key != key):
        client.release([purpose])
        return cached
    job = client.want(purpose, key, work)
    job.result(PATIENCE_SECONDS)
    if not job.is_done or job.is_cancelled:
        page.awaited.append(job)
        raise StillComputing
    return job.result()
