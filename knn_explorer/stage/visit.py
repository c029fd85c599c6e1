"""One open page: its workspace, what follows from it, and its place in the scheduler."""

import secrets
import weakref
from collections.abc import Callable
from typing import Any

from knn_explorer.course.lessons import LESSONS, presets
from knn_explorer.experiment.results import Results
from knn_explorer.runtime import CACHE, SCHEDULER, Client, SharedValue
from knn_explorer.state.changes import with_notices
from knn_explorer.state.navigation import arrive
from knn_explorer.state.settings import Settings
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import InputError, Words


class Visit:
    def __init__(self, link: str = "", served: TableFile | None = None, language: str = "en") -> None:
        self.id = secrets.token_hex(16)  # whoever knows it can see and change this visit
        self.language = language  # the browser's
        self.listeners: list[Callable[[], None]] = []  # told of each change and each finished job
        self.edits_applied = 0
        self._clients = weakref.WeakSet[Client]()
        self._workspace = SharedValue(arrive(link, presets(), served))
        self._results: Results | None = None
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
        return self.results_of(self.workspace)

    def results_of(self, workspace: Workspace) -> Results:
        results = self._results
        if results is None or results.settings is not workspace.settings:
            results = self._results = Results(workspace.settings, workspace.base, self.id, results)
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
        """Nothing of theirs stays in the cache or the scheduler. Coming back works it out again."""
        for client in list(self._clients):
            client.release()
        self._results = None
        CACHE.forget(self.id)


def shows(settings: Settings, control: str) -> bool:
    """Whether the teacher's link and the lesson leave this control on the page."""
    lesson = LESSONS.get(settings.lesson.number)
    in_lesson = lesson is None or control in (*lesson.controls, "lessons", "curve")
    return in_lesson and control not in settings.page.hide
