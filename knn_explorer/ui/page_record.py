"""What Streamlit's part of the page shows, so that the stage can tell when it is behind."""

from dataclasses import replace
from typing import Any

from knn_explorer.data.drawing import Drawing
from knn_explorer.runtime import Job
from knn_explorer.stage.visit import Visit
from knn_explorer.state.settings import SLIDERS, Settings

SET_BY_SLIDERS_AND_MAP = {
    name: Settings()[name] for name in (*SLIDERS, "pin", "ink", "shift", "through", "zoom")
}


class PageRecord:
    """A region is the "page", or the "panel" within it that a run can redraw alone."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.drawn: dict[str, Settings] = {}
        self.awaited: dict[str, Job] = {}  # by region, where a progress bar stands in for a result
        self.jobs = {region: visit.new_client() for region in ("page", "panel")}
        self._runs = 0
        self._unfinished: set[str] = set()
        self._course = visit.workspace.course  # as the panel drew it

    def begin(self, region: str) -> None:
        if region == "page":
            self.drawn, self.awaited, self._unfinished = {}, {}, set()
        self._unfinished.add(region)
        self.drawn[region] = self.visit.settings
        self._course = self.visit.workspace.course
        self.awaited.pop(region, None)
        self.visit.notify()  # or the browser would ask again, and cut a slow run short

    def end(self, region: str) -> None:
        self._unfinished.discard(region)
        self._runs += 1
        self.visit.notify()

    @property
    def is_waiting(self) -> bool:
        return bool(self.awaited)

    @property
    def region_behind(self) -> str | None:
        now, drawn = self.visit.settings, dict(self.drawn)
        arrived = {region for region, job in list(self.awaited.items()) if job.is_done}
        if "page" in arrived or _seen_by_sidebar(drawn.get("page", now)) != _seen_by_sidebar(now):
            return "page"
        if now.layout.tab == "course" and self._course is not self.visit.workspace.course:
            return "page"
        # The tab that is open at first does not follow the sliders, so most visitors cost no run at all.
        seen = _seen_by_data_tab if self._shows_only_rows else lambda settings: settings
        return "panel" if arrived or seen(drawn.get("panel", now)) != seen(now) else None

    @property
    def region_to_draw(self) -> str | None:
        """A request for a run stops the run in progress, so it has to take over that one's region."""
        due = {self.region_behind, *self._unfinished}
        return next((region for region in ("page", "panel") if region in due), None)

    @property
    def _shows_only_rows(self) -> bool:
        workspace, settings = self.visit.workspace, self.visit.settings
        has_predictions = settings.data.name in workspace.rows_to_predict
        return settings.layout.tab == "course" or (settings.layout.tab == "data" and not has_predictions)

    def describe(self) -> dict[str, Any]:
        """For the stage's header. The browser asks for one run for each value of `pageIsBehind`."""
        progress = {region: round(job.progress, 2) for region, job in list(self.awaited.items())}
        return {"pageIsBehind": self.region_behind and self._runs + 1, "pageProgress": progress}


def _seen_by_sidebar(settings: Settings) -> object:
    without_stage = settings.changed(**SET_BY_SLIDERS_AND_MAP)
    return replace(without_stage, data=replace(settings.data, points=Drawing())), settings.data.points.labels


def _seen_by_data_tab(settings: Settings) -> object:
    return settings.data
