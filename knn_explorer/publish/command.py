"""What `knn-explorer publish` does."""

import sys
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from knn_explorer.course.course_file import built_in_course
from knn_explorer.course.lessons import Course
from knn_explorer.data.catalogue import SERVED
from knn_explorer.publish.page import FOLDER_BYTES, check_target, page_of, room_in_file, write_folder
from knn_explorer.publish.recorder import Recording
from knn_explorer.publish.screens import (
    Screen,
    dataset_screens,
    lesson_screens,
    linked_screens,
    require_as_asked,
)
from knn_explorer.publish.site import MEGABYTE, record_site
from knn_explorer.state.navigation import arrive
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import InputError, Message


def choose_screens(table: TableFile | None, course: Course | None, link: str | None) -> list[Screen]:
    """What was named, or else everything that is built in."""
    workspace = arrive((link or "").rpartition("?")[2], course or built_in_course(), table)
    if workspace.draft:
        raise InputError(workspace.draft.problem.key, **workspace.draft.problem.values)
    require_as_asked(workspace)
    if link is not None:
        return linked_screens(workspace)
    lessons = lesson_screens(workspace, workspace.course.ids) if course or not table else []
    return (dataset_screens(workspace) if table or not course else []) + lessons


def publish(out: Path, screens: list[Screen]) -> list[Message]:
    """Returns what its user should be told."""

    def progress(done: Iterable[Recording], total: int) -> Iterable[Recording]:
        return tqdm(
            done,
            total=total,
            file=sys.stderr,
            leave=False,
            bar_format="{percentage:3.0f}% {bar} {n}/{total} {remaining}",
        )

    is_file = out.suffix.lower() == ".html"
    try:
        check_target(out)
        site = record_site(screens, room_in_file(screens) if is_file else FOLDER_BYTES, progress)
        if is_file:
            out.write_text(page_of(site, holds_parts=True), encoding="utf-8")
        else:
            write_folder(site, out)
    except OSError as error:
        raise InputError("published.cannot_write", path=out, reason=error.strerror) from error
    size = out.stat().st_size if is_file else sum(map(len, site.files.values()))
    tables = {
        screen.workspace.files[SERVED].name
        for screen in screens
        if screen.workspace.settings.data.name == SERVED
    }
    done = Message("published.file" if is_file else "published.folder", path=out, megabytes=size / MEGABYTE)
    return [*(Message("published.holds_rows", name=name) for name in tables), *site.notes, done]
