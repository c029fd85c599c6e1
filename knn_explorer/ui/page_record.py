"""What Streamlit's part of the page shows, so that it is run again only when that is out of date."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from knn_explorer.data.drawing import Drawing
from knn_explorer.runtime import Job
from knn_explorer.stage.visit import Visit
from knn_explorer.state.settings import SLIDERS, Settings, shows
from knn_explorer.state.workspace import Workspace

SET_BY_SLIDERS_AND_MAP = {
    name: Settings()[name] for name in (*SLIDERS, "pin", "ink", "shift", "through", "zoom")
}


class PageRecord:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.client = visit, visit.new_client()
        self.run = 0  # the latest run's number, from the clock so that it keeps rising through a restart
        self.purposes: set[Hashable] = set()  # of the jobs that the latest run asked for
        self.awaited: list[Job] = []  # those for which it drew a progress bar
        self._drawn: object = None

    @contextmanager
    def running(self) -> Iterator[None]:
        """Records one run, unless it is cut short. Jobs that it no longer asks for are given up."""
        self.run, self.purposes, self.awaited = max(self.run + 1, time.time_ns()), set(), []
        self._drawn, drawn = None, _inputs_of(self.visit.workspace)
        yield
        self.client.keep_only(self.purposes)
        self._drawn = drawn
        self.visit.notify()

    @property
    def is_behind(self) -> bool:
        return self._drawn != _inputs_of(self.visit.workspace) or any(job.is_done for job in self.awaited)

    @property
    def progress(self) -> float | None:
        """Returns how far the slowest awaited job has got, if there is one."""
        return min((round(job.progress, 2) for job in self.awaited), default=None)


def has_tabs(settings: Settings) -> bool:
    return shows(settings, "tabs") and not settings.page.present


def _inputs_of(workspace: Workspace) -> object:
    """Returns what the sidebar and the open tab depend on."""
    settings, data = workspace.settings, workspace.settings.data
    tab = settings.layout.tab if has_tabs(settings) else None
    without_stage = settings.changed(**SET_BY_SLIDERS_AND_MAP)
    sidebar = replace(without_stage, data=replace(data, points=Drawing())), data.points.labels
    if tab is None:
        return sidebar
    if tab == "course":
        return sidebar, workspace.course
    # The tab that is open at first does not follow the sliders, so most visitors cost no run at all.
    shows_only_rows = tab == "data" and data.name not in workspace.rows_to_predict
    return sidebar, data if shows_only_rows else settings
