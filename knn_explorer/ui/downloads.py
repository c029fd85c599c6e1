"""The files that a visitor has asked for: each is built by a job, and held until the browser fetches it."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from knn_explorer.runtime import Job
from knn_explorer.stage.visit import Visit
from knn_explorer.state.settings import Settings
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import InputError

QUIET_SECONDS = 0.4  # a file that takes longer gets a notice that it is on its way
Build = Callable[[], bytes]
_numbers = count(1)


@dataclass
class Download:
    build: Build
    drawn_from: Workspace  # as it was when the pressed button was drawn
    job: Job | None = None
    number: int = field(default_factory=lambda: next(_numbers))
    asked_at: float = field(default_factory=time.monotonic)


class Downloads:
    """A press only asks. The run that follows has the press's own changes, and offers a fresh `build`."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self._client = visit, visit.new_client()
        self._by_name: dict[str, Download] = {}

    def ask(self, name: str, build: Build, drawn_from: Workspace) -> None:
        self._by_name[name] = Download(build, drawn_from)

    def offer(self, name: str, build: Build) -> None:
        """Starts to build the file, if it has been asked for."""
        download = self._by_name.get(name)
        if download and not download.job:
            download.job = self._client.want(name, download.number, build)

    def start_the_rest(self) -> None:
        """Deals with files whose button a whole run did not draw, as when the visitor has left its tab."""
        now = _content_of(self.visit.workspace)
        for name, download in list(self._by_name.items()):
            self.offer(name, download.build if _content_of(download.drawn_from) == now else _refuse)

    def describe(self) -> list[dict[str, Any]]:
        """Returns what the live host needs to know of each file."""
        described = []
        for name, download in list(self._by_name.items()):
            job, is_slow = download.job, time.monotonic() - download.asked_at > QUIET_SECONDS
            described.append(
                {
                    "name": name,
                    "number": download.number,
                    "isDone": bool(job and job.is_done),
                    "notice": self.visit.words("download.preparing", name=name) if is_slow else "",
                }
            )
        return described

    def take(self, number: int) -> bytes:
        """Returns a finished file and forgets it. If there is none, raises an InputError that says why."""
        for name, download in list(self._by_name.items()):
            if download.number == number and download.job and download.job.is_done:
                del self._by_name[name]
                self._client.release([name])
                return _result_of(download.job)
        raise InputError("host.interrupted")


def _result_of(job: Job) -> bytes:
    try:
        content = job.result()
    except InputError:
        raise
    except Exception as error:
        logging.getLogger("knn_explorer").exception("A download failed")
        raise InputError("failed") from error
    if content is None:
        raise InputError("host.interrupted")
    return content


def _content_of(workspace: Workspace) -> object:
    """Returns what a file can depend on."""
    return workspace.settings.changed(tab=Settings.layout.tab), workspace.course, workspace.rows_to_predict


def _refuse() -> bytes:
    raise InputError("download.withdrawn")
