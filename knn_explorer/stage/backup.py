"""Puts back what a browser holds: after a reload, a restart, Back, or writing in another tab."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from knn_explorer.course import editing, text_fields
from knn_explorer.course.course_file import built_in_course, read_course, write_course
from knn_explorer.course.lessons import Course
from knn_explorer.experiment.results import digest
from knn_explorer.state import navigation
from knn_explorer.state.changes import with_notices
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import InputError

FIELD_PREFIX = "typed-in-"


def open_address(workspace: Workspace, held: Mapping[str, Any]) -> Workspace:
    """Applies the live host's `open` edit."""
    if "storedCourse" in held:
        return _merge_course(workspace, held["storedCourse"], held["lastSeen"])
    if "typed" in held:
        for key, text in held["typed"].items():
            lesson_id, name, language = json.loads(bytes.fromhex(key.removeprefix(FIELD_PREFIX)))
            workspace = text_fields.write_field(workspace, lesson_id, name, text, language)
        return workspace
    if "backup" not in held:
        return navigation.open_link(workspace, held["link"])
    refusals = []
    try:
        if text := held["backup"].get("course"):
            workspace = editing.restore_course(workspace, text)
    except InputError as error:  # the drawings still come back
        refusals.append(error.message)
    workspace = navigation.resume(workspace, held["backup"], held.get("lastScreen", ""), held["link"])
    return with_notices(workspace, *workspace.notices, *refusals)


def field_key(lesson_id: str, name: str, language: str) -> str:
    """Returns a text field's key, which is fit for a CSS class and enough to put typed text back."""
    return FIELD_PREFIX + json.dumps([lesson_id, name, language]).encode().hex()


def course_text(workspace: Workspace) -> str:
    """Returns the visitor's own course as the browser stores it, which is "" if they have none."""
    course = editing.own_course(workspace)
    return write_course(course) if course.lessons else ""


def _merge_course(workspace: Workspace, stored_text: str, last_seen_text: str) -> Workspace:
    """Takes up the browser's stored course, and keeps each lesson that only this tab has written."""
    stored, last_seen, own = map(_read, (stored_text, last_seen_text, course_text(workspace)))
    added = [
        replace(lesson, id=f"{lesson.id[:30]}-{digest(lesson)[:6]}") if lesson.id in stored.ids else lesson
        for lesson in own.lessons
        if lesson not in (*stored.lessons, *last_seen.lessons)
    ]
    title = stored.title if own.title == last_seen.title else own.title
    merged = replace(stored, title=title, lessons=(*stored.lessons, *added))
    if not merged.lessons:
        return replace(workspace, course=editing.own_course(workspace).behind or workspace.course)
    return editing.restore_course(workspace, write_course(merged))


def _read(text: str) -> Course:
    return read_course(text.encode(errors="replace"), built_in_course()) if text else Course()
