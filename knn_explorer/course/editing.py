"""What a teacher can do to a course of their own. Their browser tab backs it up."""

from dataclasses import replace
from itertools import count
from typing import Any

from knn_explorer.course.checks import load_course
from knn_explorer.course.course_file import (
    built_in_course,
    read_course,
    write_course,
)
from knn_explorer.course.lesson import Lesson, Text, in_language
from knn_explorer.course.lessons import Course
from knn_explorer.data import typed
from knn_explorer.data.catalogue import TYPED, UPLOADS
from knn_explorer.data.drawing import Drawing
from knn_explorer.state.link import write_link
from knn_explorer.state.settings import LAYERS, PageSettings, Settings
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables import ReadOptions
from knn_explorer.wording import InputError


def course_of(workspace: Workspace) -> Course:
    assert isinstance(workspace.course, Course)
    return workspace.course


def own_course(workspace: Workspace) -> Course:
    """Empty until they add a lesson. It then takes the place of the server's."""
    course = course_of(workspace)
    return course if course.is_own else Course(behind=course, is_own=True)


def _with_lessons(workspace: Workspace, lessons: list[Lesson], **changes: Any) -> Workspace:
    course = replace(own_course(workspace), lessons=tuple(lessons), **changes)
    # What could not be read again could not be kept through a reload either.
    read_course(write_course(course).encode(), built_in_course())
    return replace(workspace, course=course if lessons or not course.behind else course.behind, notices=())


def screen_link(workspace: Workspace) -> str:
    """It names its data, so that it means the same on any server. A small upload goes in as a typed table."""
    settings = workspace.settings
    settings = replace(
        settings, page=PageSettings(hide=tuple(name for name in settings.page.hide if name in LAYERS))
    )
    if settings.data.name in UPLOADS:
        settings = _as_typed(settings, workspace)
    link = write_link(workspace, settings.changed(tab=Settings.layout.tab), whole=True)
    return link if link.startswith("data=") else f"data={settings.data.name}&{link}".rstrip("&")


def _as_typed(settings: Settings, workspace: Workspace) -> Settings:
    data, base = settings.data, workspace.base
    if len(base.labels) > typed.MOST_ROWS or base.features.shape[1] >= typed.MOST_COLUMNS or data.points:
        raise InputError("course.upload_too_large", rows=typed.MOST_ROWS, features=typed.MOST_COLUMNS - 1)
    pin = settings.view.pin
    return settings.changed(
        data=TYPED,
        table=ReadOptions(),
        points=Drawing(),
        rows=typed.text_of(typed.rows_in(base)),
        task="regression" if base.is_regression else "classification",
        pin=base.row_numbers.tolist().index(pin) + 1 if isinstance(pin, int) else pin,
        through=0,
    )


def _free_id(taken: list[str], wanted: str) -> str:
    return next(name for name in (f"{wanted[:34]}-{number}" for number in count(1)) if name not in taken)


def add_screen(workspace: Workspace) -> Workspace:
    course = own_course(workspace)
    return _with_lessons(
        workspace, [*course.lessons, Lesson(_free_id(course.ids, "own"), screen=screen_link(workspace))]
    )


def add_lessons(workspace: Workspace, lessons: tuple[Lesson, ...], **changes: Any) -> Workspace:
    """After those that are there, so that nothing written is lost."""
    every = list(own_course(workspace).lessons)
    for lesson in (each for each in lessons if each not in every):
        ids = [other.id for other in every]
        every.append(replace(lesson, id=_free_id(ids, lesson.id)) if lesson.id in ids else lesson)
    return _with_lessons(workspace, every, **changes)


def add_built_in(workspace: Workspace, name: str | None) -> Workspace:
    lesson = built_in_course().find(name or "")
    return add_lessons(workspace, (replace(lesson, part=""),)) if lesson else workspace


def upload_course(workspace: Workspace, content: bytes) -> Workspace:
    given = load_course(content, workspace)
    return add_lessons(workspace, given.lessons, title=own_course(workspace).title or given.title)


def restore_course(workspace: Workspace, text: str) -> Workspace:
    """From the browser tab. Its lessons may be unfinished."""
    held = read_course(text.encode(errors="replace"), built_in_course())
    return _with_lessons(workspace, list(held.lessons), title=held.title)


def retitle(workspace: Workspace, title: str) -> Workspace:
    return _with_lessons(workspace, list(own_course(workspace).lessons), title=title)


def edit_lesson(workspace: Workspace, name: str, **changes: Any) -> Workspace:
    lessons = own_course(workspace).lessons
    return _with_lessons(
        workspace, [replace(each, **changes) if each.id == name else each for each in lessons]
    )


def reworded(old: Text, new: str, language: str) -> Text:
    return new if isinstance(old, str) else {**old, language: new}


def rewrite_lines(workspace: Workspace, name: str, key: str, text: str, language: str) -> Workspace:
    """Sets the choices or their feedback, one from each line. What belongs to a choice moves with it."""
    lesson = own_course(workspace).find(name)
    if lesson is None:
        return workspace
    lines = [line.strip() for line in text.splitlines()]
    old_feedback = dict(enumerate(lesson.feedback))
    if key == "feedback":
        given = dict(enumerate(lines))
        feedback = tuple(
            reworded(old_feedback.get(place, ""), given.get(place, ""), language)
            for place in range(len(lesson.choices))
        )
        return edit_lesson(workspace, name, feedback=feedback if any(feedback) else ())
    lines, before = [*filter(None, lines)], [in_language(choice, language) for choice in lesson.choices]
    # Where each line was: a new one rewords the choice whose place it takes, if that is gone.
    origins = [
        before.index(line)
        if line in before
        else place
        if place < len(before) and before[place] not in lines
        else -1
        for place, line in enumerate(lines)
    ]
    return edit_lesson(
        workspace,
        name,
        choices=tuple(
            line if origin < 0 else reworded(lesson.choices[origin], line, language)
            for origin, line in zip(origins, lines, strict=True)
        ),
        feedback=tuple(old_feedback.get(origin, "") for origin in origins) if old_feedback else (),
        answer=origins.index(lesson.answer - 1) + 1 if lesson.answer and lesson.answer - 1 in origins else 0,
    )


def use_screen(workspace: Workspace, name: str, key: str) -> Workspace:
    return edit_lesson(workspace, name, **{key: screen_link(workspace)})


def move_lesson(workspace: Workspace, name: str, by: int | None) -> Workspace:
    """None removes it."""
    course = own_course(workspace)
    if name not in course.ids:
        return workspace
    lessons, place = list(course.lessons), course.ids.index(name)
    lesson = lessons.pop(place)
    if by is not None:
        lessons.insert(max(0, place + by), lesson)
    return _with_lessons(workspace, lessons)
