"""The Lessons tab, where a teacher turns screens into a course."""

from functools import partial
from typing import Any

import streamlit as st

from knn_explorer.course import editing
from knn_explorer.course.checks import check_course
from knn_explorer.course.course_file import LONGEST_TEXT, MOST_CHOICES, built_in_course, write_course
from knn_explorer.course.lesson import Lesson, in_language
from knn_explorer.course.measures import MEASURES
from knn_explorer.course.questions import QUESTIONS
from knn_explorer.experiment.results import Results
from knn_explorer.publish.screens import lesson_screens
from knn_explorer.stage.card import title_of
from knn_explorer.state.navigation import go_to_lesson
from knn_explorer.state.workspace import Workspace
from knn_explorer.ui.controls import act, bound, choose, download, slow, uploader
from knn_explorer.ui.markup import say
from knn_explorer.ui.session import current_visit
from knn_explorer.ui.web_page import web_page_button
from knn_explorer.wording import InputError, Words


def show_course(_: Results, words: Words) -> None:
    workspace = current_visit().workspace
    course = editing.own_course(workspace)
    say(words("course.intro"), "note")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(words("course.add"), type="primary", on_click=_add_screen)
        offered = {
            each.id: title_of(each, words) for each in built_in_course().lessons if each.id not in course.ids
        }
        choose(
            "built-in",
            words("course.add_built_in"),
            None,
            {None: "–", **offered},
            editing.add_built_in,
            width=300,
        )
    if course.lessons:
        title = in_language(course.title, words.language)
        st.text_input(
            words("course.title"),
            title,
            LONGEST_TEXT,
            width=560,
            **bound("course-title", title, editing.retitle),
        )
        for place, lesson in enumerate(course.lessons):
            _entry(lesson, place, len(course.lessons), words)
        try:
            check_course(course, workspace)
            download(words("course.download"), "course.toml", write_course(course).encode)
            web_page_button(
                words("export.course_page"), "course.html", lambda now: lesson_screens(now, now.course.ids)
            )
        except InputError as error:
            say(words("course.unfinished", cause=error.message), "question")
    receive = slow(lambda workspace, file: editing.upload_course(workspace, file.content))
    uploader("course", words("course.upload"), receive, width=560)


def _add_screen() -> None:
    def add_and_open(workspace: Workspace) -> Workspace:
        added = editing.add_screen(workspace)
        st.session_state["open_lesson"] = editing.own_course(added).ids[-1]
        return added

    act(add_and_open)


def _entry(lesson: Lesson, place: int, count: int, words: Words) -> None:
    is_open = st.session_state.get("open_lesson") == lesson.id
    with st.container(border=True, width=900, key=f"lesson-{lesson.id}"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            say(f"{place + 1}. {title_of(lesson, words)}", "heading")

            def button(name: str, *change: Any, **more: Any) -> None:
                st.button(
                    words(f"course.{name}"),
                    f"{name}:{lesson.id}",
                    on_click=act,
                    args=change,
                    size="small",
                    **more,
                )

            opening = partial(st.session_state.update, open_lesson=None if is_open else lesson.id)
            st.button(
                words("course.close" if is_open else "course.edit"),
                f"edit:{lesson.id}",
                on_click=opening,
                size="small",
            )
            button("try", go_to_lesson, lesson.id)
            button("up", editing.move_lesson, lesson.id, -1, disabled=place == 0)
            button("down", editing.move_lesson, lesson.id, 1, disabled=place == count - 1)
            button("remove", editing.move_lesson, lesson.id, None)
        if is_open:
            _fields(lesson, words)
            say(words("course.has_reveal" if lesson.reveal else "course.no_reveal"), "note")
            with st.container(horizontal=True, gap="xsmall"):
                for key in ("reveal", "screen"):
                    button(f"use_as_{key}", editing.use_screen, lesson.id, key)


def _fields(lesson: Lesson, words: Words) -> None:
    def edit(key: str, workspace: Workspace, value: object) -> Workspace:
        return editing.edit_lesson(workspace, lesson.id, **{key: value})

    def text_field(key: str) -> None:
        old = getattr(lesson, key)
        text = in_language(old, words.language)
        binding = bound(
            f"lesson-{key}",
            text,
            lambda workspace, new: edit(key, workspace, editing.reworded(old, new, words.language)),
            lesson.id,
        )
        st.text_input(words(f"course.field.{key}"), text, LONGEST_TEXT, **binding)

    def pick(key: str, options: dict[Any, str]) -> None:
        value = getattr(lesson, key)
        choose(
            f"lesson-{key}-{lesson.id}",
            words(f"course.field.{key}"),
            value,
            {value: str(value or "–")} | options,
            partial(edit, key),
            filter_mode=None,
        )

    def lines_field(key: str) -> None:
        def rewrite(workspace: Workspace, new: str) -> Workspace:
            return editing.rewrite_lines(workspace, lesson.id, key, new, words.language)

        text = "\n".join(in_language(line, words.language) for line in getattr(lesson, key)).rstrip()
        label = words(f"course.field.{key}", most=MOST_CHOICES)
        st.text_area(label, text, **bound(f"lesson-{key}", text, rewrite, lesson.id))

    text_field("title")
    text_field("story")
    text_field("question")
    pick("ask", {kind: words(f"course.ask.{kind or 'none'}") for kind in QUESTIONS})
    if lesson.ask == "choice":
        choices = [in_language(choice, words.language) for choice in lesson.choices]
        lines_field("choices")
        pick("answer", dict(enumerate(choices, 1)))
        lines_field("feedback")
    elif lesson.ask == "number":
        pick(
            "measure",
            {name: words(f"course.measure.{name}") for name, each in MEASURES.items() if each.unit},
        )
    text_field("explanation")
