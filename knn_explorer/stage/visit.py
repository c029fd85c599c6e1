"""One open page: its workspace, what follows from it, and its jobs."""

import secrets
import weakref
from collections.abc import Callable
from typing import Any

from knn_explorer.course.course_file import built_in_course
from knn_explorer.course.lessons import Course
from knn_explorer.experiment.results import Results
from knn_explorer.runtime import CACHE, SCHEDULER, Client, SharedValue
from knn_explorer.state.beside import maps_of
from knn_explorer.state.changes import with_notices
from knn_explorer.state.navigation import arrive
from knn_explorer.state.settings import Settings
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import InputError, Words


class Visit:
    def __init__(
        self,
        link: str = "",
        served: TableFile | None = None,
        language: str = "en",
        course: Course | None = None,
    ) -> None:
        self.id = secrets.token_hex(16)  # whoever knows it can see and change this visit
        self.language = language  # the browser's
        self.listeners: list[Callable[[], None]] = []  # told of each change and each finished job
        self.edits_applied = 0
        self._clients = weakref.WeakSet[Client]()
        self._workspace = SharedValue(arrive(link, course or built_in_course(), served))
        self._results: tuple[Settings | None, dict[int, Results]] = None, {}
        weakref.finalize(self, CACHE.forget, self.id)

    @property
    def workspace(self) -> Workspace:
        return self._workspace.value

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    @property
    def words(self) -> Words:
        return Words.nearest(self.settings.page.lang or self.language)

    @property
    def results(self) -> Results:
        """Returns the main map's results."""
        return self.results_of(self.workspace)[0]

    def results_of(self, workspace: Workspace) -> dict[int, Results]:
        """Returns each map's results, by its number."""
        settings, results = self._results
        if settings is not workspace.settings:
            maps, base = maps_of(workspace.settings), workspace.base
            results = {each.number: Results(each, base, self.id, results.get(each.number)) for each in maps}
            self._results = workspace.settings, results
        return results

    def do(self, change: Callable[..., Workspace], *arguments: Any, **named: Any) -> None:
        """Applies one of the changes in `state`. A refusal becomes a notice."""

        def attempt(workspace: Workspace) -> Workspace:
            try:
                return change(workspace, *arguments, **named)
            except InputError as error:
                return with_notices(workspace, error.message)

        self._workspace.update(attempt)
        self.notify()

    def new_client(self) -> Client:
        client = Client(SCHEDULER, self.id, self.notify)
        self._clients.add(client)
        return client

    def notify(self) -> None:
        for listener in list(self.listeners):
            listener()

    def leave(self) -> None:
        """Drops the visitor's jobs and cached results. If they come back, those are worked out again."""
        for client in list(self._clients):
            client.release()
        self._results = None, {}
        CACHE.forget(self.id)
