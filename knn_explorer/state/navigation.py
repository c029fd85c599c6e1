"""Arriving, Back and Forward, moving through lessons, and picking up after a reload or a restart."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypedDict

from knn_explorer.data.catalogue import SERVED, SOURCES, UPLOADS
from knn_explorer.state.changes import (
    MOST_SET_ASIDE,
    change,
    return_to,
    show,
    with_hidden_layers,
    with_notices,
)
from knn_explorer.state.link import (
    PORTABLE,
    UPLOAD_DEFAULTS,
    lesson_screen,
    query_of,
    read_link,
    read_values,
    write_link,
)
from knn_explorer.state.settings import LAYERS, SLIDERS, LessonSettings, Settings, shows
from knn_explorer.state.upload_backup import UploadRecord, record_upload, record_waiting, restore_upload
from knn_explorer.state.workspace import Snapshot, Syllabus, Workspace
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import Message

MOST_SNAPSHOTS = len((*SOURCES, SERVED, *UPLOADS))


class Backup(TypedDict):
    """What the browser tab keeps besides the screen's link. Each entry is a whole link or a record."""

    snapshots: list[str | UploadRecord]
    setAside: list[str | UploadRecord]
    waiting: list[UploadRecord]


def arrive(link: str, course: Syllabus, served: TableFile | None = None) -> Workspace:
    """Returns a new visitor's workspace, showing their link."""
    workspace, settings, notes = _read(Workspace(course, files={SERVED: served} if served else {}), link)
    return replace(workspace, settings=settings, notices=tuple(notes))


def open_link(workspace: Workspace, link: str) -> Workspace:
    """Shows the screen of a link, as after Back or Forward."""
    query = query_of(link)
    name = query.get("data", "")
    if name in UPLOADS and name in workspace.files:
        # A link says little about an upload, so the rest is as it was left.
        given, notes = read_values({key: query[key] for key in PORTABLE if key in query})
        values = {key: UPLOAD_DEFAULTS[key] for key in PORTABLE} | given
        return with_notices(change(return_to(workspace, name), **values), *notes)
    workspace, settings, notes = _read(workspace, link)
    return with_notices(show(workspace, Snapshot(settings)), *notes)


def _read(workspace: Workspace, link: str) -> tuple[Workspace, Settings, list[Message]]:
    """Reads a link that the visitor is about to see, and notes whether it hides the regions."""
    workspace, settings, notes = read_link(workspace, link)
    hides = "regions" in query_of(link) and not settings.view.regions
    hides = hides or (workspace.hides_regions and bool(settings.lesson.id))
    return replace(workspace, hides_regions=hides), settings, notes


def go_to_lesson(workspace: Workspace, name: str, revealed: bool = False, numbers: int = 0) -> Workspace:
    """Shows the screen that a lesson describes, whatever was tried before.

    No name means free exploring, as it was before the first lesson was opened.
    """
    page, lesson = workspace.settings.page, LessonSettings(name, revealed, numbers)
    if workspace.course.screen_of(lesson):
        workspace, settings = lesson_screen(workspace, lesson)
        # A lesson says which layers it needs. Hidden controls stay hidden.
        page = replace(page, hide=tuple(each for each in page.hide if each not in LAYERS))
        return show(workspace, Snapshot(replace(settings, page=page)))
    if not workspace.settings.lesson.id:
        return workspace
    snapshot = workspace.last_snapshot
    if snapshot is None:
        workspace, settings, _ = read_link(workspace, "")
        snapshot = Snapshot(settings)
    return show(workspace, snapshot._replace(settings=with_hidden_layers(snapshot.settings, workspace)))


def moves(workspace: Workspace) -> dict[str, LessonSettings | None]:
    """Returns where each navigation action leads from this screen, or None where it does nothing.

    A clicker's "forward" and "back" step through each lesson's question and then its answer. The card's
    "next" and "previous" go from an answer to another question. "leave" leads to no lesson.
    """
    lesson = workspace.settings.lesson
    ids = workspace.course.ids_around(lesson.id)
    may_leave = bool(lesson.id) and shows(workspace.settings, "lessons")

    def neighbour(by: int, revealed: bool = False) -> LessonSettings | None:
        index = ids.index(lesson.id) + by if may_leave and lesson.id in ids else -1
        return LessonSettings(ids[index], revealed) if index in range(len(ids)) else None

    other_half = LessonSettings(lesson.id, not lesson.revealed, lesson.numbers) if lesson.id else None
    return {
        "forward": neighbour(1) if lesson.revealed else other_half,
        "back": other_half if lesson.revealed else neighbour(-1, revealed=True),
        "next": neighbour(1) if lesson.revealed else None,
        "previous": neighbour(-1) if lesson.revealed else None,
        "leave": LessonSettings() if may_leave else None,
    }


def move(workspace: Workspace, action: str) -> Workspace:
    """Applies one of the actions that `moves` lists."""
    target = moves(workspace).get(action)
    return go_to_lesson(workspace, target.id, target.revealed, target.numbers) if target else workspace


def backup(workspace: Workspace) -> Backup:
    """Returns what the browser tab has to hold, besides the screen's whole link, for `resume`."""

    def recorded(screens: list[Settings]) -> list[str | UploadRecord]:
        records = (
            record_upload(workspace, each)
            if each.data.name in UPLOADS
            else write_link(workspace, each, whole=True)
            for each in screens
        )
        return [record for record in records if record is not None]

    snapshots = [snapshot.settings for snapshot in workspace.snapshots.values()]
    return {
        "snapshots": recorded([*snapshots, *_upload_on_screen(workspace)]),
        "setAside": recorded([*workspace.set_aside]),
        "waiting": [*map(record_waiting, workspace.waiting)],
    }


def backup_key(workspace: Workspace) -> object:
    """Returns a value that is quick to compare, and differs whenever the backup must be sent again."""
    on_screen = _upload_on_screen(workspace)
    files = [id(file) for file in workspace.files.values()]
    return (
        workspace.snapshots,
        workspace.set_aside,
        workspace.waiting,
        workspace.hides_regions,
        on_screen,
        files,
    )


def _upload_on_screen(workspace: Workspace) -> list[Settings]:
    """Returns its settings, if there is one. The link holds the sliders, so a drag changes no backup."""
    settings = workspace.settings
    if settings.data.name not in UPLOADS:
        return []
    return [settings.changed(**{name: UPLOAD_DEFAULTS[name] for name in SLIDERS})]


def resume(workspace: Workspace, held: object, last_screen: object, link: object) -> Workspace:
    """Visits each screen that the tab held, in turn, and then the address. Skips whatever it cannot read."""
    lists = held if isinstance(held, Mapping) else {}

    def listed(key: str, most: int) -> list[Any]:
        return lists[key][-most:] if isinstance(lists.get(key), list) else []

    # The screen of arrival is not to be kept, and `show` keeps no snapshot of a lesson.
    workspace = replace(workspace, settings=Settings(LessonSettings("-")))
    for screen in listed("waiting", MOST_SET_ASIDE):
        workspace = _visit(workspace, screen)
    already_waiting = len(workspace.waiting)
    # The snapshots' key was once "shelf".
    snapshots = listed("snapshots", MOST_SNAPSHOTS) or listed("shelf", MOST_SNAPSHOTS)
    for screen in [*listed("setAside", MOST_SET_ASIDE), *snapshots, last_screen]:
        workspace = _visit(workspace, screen)
    workspace = open_link(workspace, link if isinstance(link, str) else "")
    names = dict.fromkeys(each.file_name for each in workspace.waiting[already_waiting:])
    notes = [*workspace.notices, *(Message("drawing.waits", name=name) for name in names)]
    return replace(workspace, waiting=workspace.waiting[-MOST_SET_ASIDE:], notices=tuple(notes))


def _visit(workspace: Workspace, screen: object) -> Workspace:
    """Shows one screen of a backup, unless it is of a table or a lesson that is gone."""
    if isinstance(screen, Mapping):
        return restore_upload(workspace, screen)
    if not isinstance(screen, str):
        return workspace
    shown = open_link(workspace, screen)
    holds_work = shown.settings.data.points or shown.settings.data.rows
    return shown if holds_work or not shown.notices else workspace
