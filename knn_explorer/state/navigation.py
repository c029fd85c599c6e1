"""Arriving, Back and Forward, and picking up after a reload or a restart."""

from dataclasses import replace
from typing import TypedDict
from urllib.parse import parse_qsl, urlencode

from knn_explorer.data.catalogue import SERVED, SOURCES, UPLOADS
from knn_explorer.state.changes import MOST_SET_ASIDE, change, open_lesson, return_to, show, with_notices
from knn_explorer.state.link import PORTABLE, read_link, write_link
from knn_explorer.state.workspace import Desk, Presets, Workspace
from knn_explorer.tables.file import TableFile


class Backup(TypedDict):
    """What is out of sight, as whole links, for the browser tab to hold. Uploads are not in it."""

    shelf: list[str]
    setAside: list[str]


def arrive(link: str, presets: Presets, served: TableFile | None = None) -> Workspace:
    workspace, settings, notes = read_link(Workspace(presets, files={SERVED: served} if served else {}), link)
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
    return with_notices(show(workspace, Desk(settings)), *notes)


def go_to_lesson(workspace: Workspace, number: int) -> Workspace:
    """Lesson 0 is free exploring, as it was before the first lesson was opened."""
    if number:
        return open_lesson(workspace, number)
    if not workspace.settings.lesson.number:
        return workspace
    page = workspace.settings.page
    left = show(workspace, [*workspace.shelf.values()][-1]) if workspace.shelf else open_link(workspace, "")
    return replace(left, settings=replace(left.settings, page=page))


def advance(workspace: Workspace, by: int) -> Workspace:
    """One step through the lessons, each of which is a question and then its answer."""
    steps, lesson = list(workspace.presets), workspace.settings.lesson
    if not lesson.number:
        return workspace
    number, revealed = steps[min(max(0, steps.index((lesson.number, lesson.revealed)) + by), len(steps) - 1)]
    if number != lesson.number and "lessons" in workspace.settings.page.hide:
        return workspace
    return open_lesson(workspace, number, revealed)


def backup(workspace: Workspace) -> Backup:
    shelved = [desk.settings for desk in workspace.shelf.values()]
    shelf, set_aside = (
        [write_link(workspace, each, whole=True) for each in screens if each.data.name not in UPLOADS]
        for screens in (shelved, workspace.set_aside)
    )
    return {"shelf": shelf, "setAside": set_aside}


def resume(workspace: Workspace, held: Backup, last_screen: str, link: str) -> Workspace:
    """Visits each screen that the tab held, in turn, and then the address."""
    screens = [*held["setAside"][-MOST_SET_ASIDE:], *held["shelf"][-len(SOURCES) - 1 :], last_screen]
    resumed = None
    for screen in screens:
        workspace, settings, notes = read_link(resumed or workspace, screen)
        if not notes:  # else it was of a table that is gone
            resumed = show(workspace, Desk(settings)) if resumed else replace(workspace, settings=settings)
    return open_link(resumed or workspace, link)
