"""The *Write lessons* tab, where a teacher turns screens into a course."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from knn_explorer.course import editing
from knn_explorer.course.capture import reveal_changes
from knn_explorer.course.checks import check_course, check_limits
from knn_explorer.course.course_file import MOST_BYTES, built_in_course, write_course
from knn_explorer.course.keys import MOST_CHOICES
from knn_explorer.course.lesson import Lesson, in_language
from knn_explorer.course.lessons import Course
from knn_explorer.course.measures import MEASURES
from knn_explorer.course.questions import QUESTIONS
from knn_explorer.experiment.results import Results
from knn_explorer.publish.screens import lesson_screens
from knn_explorer.stage.card import title_of
from knn_explorer.state.navigation import go_to_lesson
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables.file import TableFile
from knn_explorer.ui.controls import act, choose, course_field, download, uploader
from knn_explorer.ui.markup import say
from knn_explorer.ui.session import current_visit
from knn_explorer.ui.web_page import web_page_button
from knn_explorer.wording import InputError, Message, Words

WIDTH = 900
MOST_UNDO_ROWS = 3
# For each key that is picked from a list, its values and their names. Any other key is typed.
OPTIONS: dict[str, Callable[[Lesson, Words], dict[Any, str]]] = {
    "ask": lambda _, words: {kind: words(f"course.ask.{kind or 'none'}") for kind in QUESTIONS},
    "answer": lambda lesson, words: {
        number: in_language(choice, words.language) for number, choice in enumerate(lesson.choices, 1)
    },
    "measure": lambda _, words: {
        name: words(f"course.measure.{name}") for name, each in MEASURES.items() if each.unit
    },
}


@dataclass
class _Editor:
    """What the tab remembers besides the course. Changes run in another thread, so they are handed this."""

    open_id: str = ""
    # "removed" or "replaced", by the course that still had a lesson, and its id. The latest is last.
    undoable: dict[tuple[Course, str], str] = field(default_factory=dict)
    # Why a file was refused, for as long as the course stays the same.
    refusal: tuple[object, Message] | None = None

    def toggle(self, name: str) -> None:
        self.open_id = "" if self.open_id == name else name

    def add_screen(self, workspace: Workspace) -> Workspace:
        added = editing.add_screen(workspace)
        self.open_id = editing.own_course(added).ids[-1]
        return added

    def remove(self, workspace: Workspace, name: str) -> Workspace:
        if name in (course := editing.own_course(workspace)).ids:
            self.undoable[course, name] = "removed"
        return editing.move_lesson(workspace, name, None)

    def undo(self, workspace: Workspace, earlier: Course, name: str) -> Workspace:
        restored = editing.put_back(workspace, earlier, name)
        self.undoable.pop((earlier, name), None)
        return restored

    def open_file(self, workspace: Workspace, file: TableFile) -> Workspace:
        try:
            opened = editing.upload_course(workspace, file.content)
        except InputError as error:
            self.refusal = workspace.course, error.message
            return workspace
        course, now = editing.own_course(workspace), editing.own_course(opened).lessons
        self.undoable |= {(course, each.id): "replaced" for each in course.lessons if each not in now}
        return opened


def show_course(_: Results, words: Words) -> None:
    """Draws the tab. What typing makes come and go lies below the field, so that the field stays as it is."""
    workspace = current_visit().workspace
    course, editor = editing.own_course(workspace), st.session_state.setdefault("course_editor", _Editor())
    say(words("course.intro"), "note")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(words("course.add"), type="primary", on_click=act, args=(editor.add_screen,))
        offered = {
            each.id: title_of(each, words) for each in built_in_course().lessons if each.id not in course.ids
        }
        label = words("course.add_built_in")
        choose("built-in", label, None, {None: "–", **offered}, editing.add_built_in, width=300)
    if course.lessons:
        course_field("", "title", words("course.title"), width=560)
    for index in range(len(course.lessons) + 1):
        _show_undo(course, index, editor, words)
        if index < len(course.lessons):
            _show_lesson(course, index, editor, words)
    with st.container(width=WIDTH, key="course-outcome"):
        if course.lessons:
            _show_downloads(course, workspace, words)
        if editor.refusal and editor.refusal[0] is workspace.course:
            say(words("course.not_opened", cause=editor.refusal[1]), "problem")
    uploader("course", words("course.upload"), editor.open_file, MOST_BYTES // 10**6, width=560)


def _show_undo(course: Course, index: int, editor: _Editor, words: Words) -> None:
    """Offers back the lessons that were at this position."""
    for (earlier, name), fate in [*editor.undoable.items()][-MOST_UNDO_ROWS:]:
        old_index = earlier.ids.index(name)
        if min(old_index, len(course.lessons)) != index:
            continue
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", border=True, width=WIDTH
        ):
            say(words(f"course.{fate}", title=title_of(earlier.lessons[old_index], words)), "note")
            label = words("course.undo" if fate == "removed" else "course.keep_both")
            st.button(
                label,
                f"undo:{id(earlier)}:{name}",
                on_click=act,
                args=(editor.undo, earlier, name),
                size="small",
            )


def _show_downloads(course: Course, workspace: Workspace, words: Words) -> None:
    """Draws the warnings and the downloads, or else the first mistake."""
    visit, warnings, mistake = current_visit(), [*course.warnings], None
    try:
        warnings += check_course(editing.finished(course), workspace)
    except InputError as error:
        mistake = error.message
    # A file numbers its lessons from 1, and so would say the same thing in other words.
    for warning in {repr({**each.values, "number": 0}): each for each in warnings}.values():
        say(words(warning), "question")
    if mistake:
        say(words("course.unfinished", cause=_in_form_terms(mistake)), "question")
        return
    with st.container(horizontal=True):
        download(
            words("course.download"),
            "course.toml",
            lambda: write_course(editing.finished(editing.own_course(visit.workspace))).encode(),
        )
        web_page_button(
            words("export.course_page"), "course.html", lambda now: lesson_screens(now, now.course.ids)
        )


def _in_form_terms(mistake: Message) -> Message:
    """Names an empty field by its label, where a file's message would give its key and syntax."""
    if getattr(mistake.values.get("cause"), "key", "") != "course.missing":
        return mistake
    field = Message(f"course.field.{mistake.values['key']}", most=MOST_CHOICES)
    return Message("course.empty_field", number=mistake.values["number"], field=field)


def _show_lesson(course: Course, index: int, editor: _Editor, words: Words) -> None:
    lesson = course.lessons[index]
    is_open = editor.open_id == lesson.id

    def button(name: str, *change: Any, **more: Any) -> None:
        st.button(
            words(f"course.{name}"), f"{name}:{lesson.id}", on_click=act, args=change, size="small", **more
        )

    with st.container(border=True, width=WIDTH, key=f"lesson-{lesson.id}"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            say(f"{index + 1}. {title_of(lesson, words)}", "heading")
            label = words("course.close" if is_open else "course.edit")
            st.button(label, f"edit:{lesson.id}", on_click=editor.toggle, args=(lesson.id,), size="small")
            button("try", go_to_lesson, lesson.id)
            button("up", editing.move_lesson, lesson.id, -1, disabled=index == 0)
            button("down", editing.move_lesson, lesson.id, 1, disabled=index == len(course.lessons) - 1)
            button("remove", editor.remove, lesson.id)
        if not is_open:
            return
        for key in ("title", "story", "question", "ask", *QUESTIONS[lesson.ask].keys, "explanation"):
            _show_field(lesson, key, words)
        changes = reveal_changes(lesson, current_visit().workspace)
        say(words("course.has_reveal", changes=changes) if changes else words("course.no_reveal"), "note")
        with st.container(horizontal=True, gap="xsmall"):
            for key in ("reveal", "screen"):
                button(f"use_as_{key}", editing.use_screen, lesson.id, key)


def _show_field(lesson: Lesson, key: str, words: Words) -> None:
    """Draws the field for one key, and under it any limit that what was typed has passed."""
    label, value = words(f"course.field.{key}", most=MOST_CHOICES), getattr(lesson, key)
    with st.container(gap="xsmall", key=f"field-{key}"):
        if key in OPTIONS:
            options = OPTIONS[key](lesson, words)
            options = options if value in options else {value: str(value or "–")} | options
            choose(
                f"lesson-{key}-{lesson.id}",
                label,
                value,
                options,
                partial(_set, lesson.id, key),
                filter_mode=None,
            )
        elif isinstance(value, tuple):
            course_field(lesson.id, key, label, lines=True, height="content")
        else:
            course_field(lesson.id, key, label)
        if passed := next((each for each in check_limits(lesson) if each.key == key), None):
            say(words("course.over_limit", cause=passed.cause), "problem")


def _set(name: str, key: str, workspace: Workspace, value: object) -> Workspace:
    return editing.edit_lesson(workspace, name, **{key: value})
