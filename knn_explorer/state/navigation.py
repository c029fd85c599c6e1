"""Arriving, Back and Forward, and picking up after a reload or a restart."""

from dataclasses import replace
from typing import TypedDict
from urllib.parse import parse_qsl, urlencode

from knn_explorer.data.catalogue import SERVED, SOURCES, UPLOADS
from knn_explorer.state.changes import MOST_SET_ASIDE, change, return_to, show, with_notices
from knn_explorer.state.link import PORTABLE, lesson_screen, read_link, write_link
from knn_explorer.state.settings import LAYERS, LessonSettings, shows
from knn_explorer.state.workspace import Snapshot, Syllabus, Workspace
from knn_explorer.tables.file import TableFile


class Backup(TypedDict):
    """What is out of sight, as whole links, for the browser tab to hold. Uploads are not in it."""

    snapshots: list[str]
    setAside: list[str]


def arrive(link: str, course: Syllabus, served: TableFile | None = None) -> Workspace:
    workspace, settings, notes = read_link(Workspace(course, files={SERVED: served} if served else {}), link)
    return replace(workspace, settings=settings, notices=tuple(notes))


def open_link(workspace: Workspace, link: str) -> Workspace:
    query = dict(parse_qsl(link, keep_blank_values=True))
    name = query.get("data", "")
    if name in UPLOADS and name in workspace.files:
        # A link says little about an upload, so the rest is as it was left.
        portable = urlencode({"scaling": "standard"} | {key: query[key] for key in PORTABLE if key in query})
        general = read_link(replace(workspace, files={}), portable)[1]
        return change(return_to(workspace, name), **{key: general[key] for key in PORTABLE})
    workspace, settings, notes = read_link(workspace, link)
    return with_notices(show(workspace, Snapshot(settings)), *notes)


def go_to_lesson(workspace: Workspace, name: str, revealed: bool = False, numbers: int = 0) -> Workspace:
    """Whatever was tried before, the screen is then the one that the lesson describes.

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
    left = (
        show(workspace, [*workspace.snapshots.values()][-1])
        if workspace.snapshots
        else open_link(workspace, "")
    )
    hide = left.settings.page.hide or page.hide
    return replace(left, settings=replace(left.settings, page=replace(page, hide=hide)))


def moves(workspace: Workspace) -> dict[str, LessonSettings | None]:
    """Returns where each navigation action leads from this screen, or None where it does nothing.

    A clicker's "forward" and "back" step through each lesson's question and then its answer. The card's
    "next" and "previous" go from an answer to another question. "leave" leads to no lesson.
    """
    lesson, ids = workspace.settings.lesson, workspace.course.ids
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


def advance(workspace: Workspace, by: int) -> Workspace:
    """Moves forward or back, by the sign of `by`."""
    return move(workspace, "forward" if by > 0 else "back")


def backup(workspace: Workspace) -> Backup:
    out_of_sight = [snapshot.settings for snapshot in workspace.snapshots.values()]
    snapshots, set_aside = (
        [write_link(workspace, each, whole=True) for each in screens if each.data.name not in UPLOADS]
        for screens in (out_of_sight, workspace.set_aside)
    )
    return {"snapshots": snapshots, "setAside": set_aside}


def resume(workspace: Workspace, held: Backup, last_screen: str, link: str) -> Workspace:
    """Visits each screen that the tab held, in turn, and then the address."""
    screens = [*held["setAside"][-MOST_SET_ASIDE:], *held["snapshots"][-len(SOURCES) - 1 :], last_screen]
    resumed = None
    for screen in screens:
        workspace, settings, notes = read_link(resumed or workspace, screen)
        if not notes:  # else it was of a table that is gone
            resumed = (
                show(workspace, Snapshot(settings)) if resumed else replace(workspace, settings=settings)
            )
    return open_link(resumed or workspace, link)
