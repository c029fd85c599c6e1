"""The card at the top of a lesson: question, reveal, explanation and the lesson's few controls."""

from html import escape

import streamlit as st

from knn_explorer.course.lessons import LESSONS
from knn_explorer.course.measures import measure
from knn_explorer.stage.visit import Visit, shows
from knn_explorer.state.changes import open_lesson
from knn_explorer.state.navigation import go_to_lesson
from knn_explorer.state.settings import SLIDERS
from knn_explorer.ui.controls import act, setting
from knn_explorer.ui.markup import say
from knn_explorer.ui.regions import section, shared_result
from knn_explorer.wording import Words


def show_lesson_card(visit: Visit, words: Words) -> None:
    number = visit.settings.lesson.number
    with st.container(key="lesson-card", border=True, gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            title = words("control.lesson.numbered", number=number, title=words(f"lesson.{number}.title"))
            st.html(f'<p class="knn-lesson-title" role="heading" aria-level="2">{escape(title)}</p>')
            if shows(visit.settings, "lessons"):
                with st.container(horizontal=True, gap="xsmall", width="content"):
                    _navigation(visit, words)
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(gap="xxsmall", key="lesson-text"):
                say(words(f"lesson.{number}.question"), "question")
                if visit.settings.lesson.revealed:
                    with section():
                        _explanation(visit, words)
            if not visit.settings.lesson.revealed:
                st.button(
                    words("lesson.reveal"), type="primary", on_click=act, args=(open_lesson, number, True)
                )
            for name in LESSONS[number].controls:
                if name not in SLIDERS:
                    setting(name, width=260 if visit.settings.page.present else 200)


def _navigation(visit: Visit, words: Words) -> None:
    number = visit.settings.lesson.number
    for name, target in (("previous", number - 1), ("next", number + 1), ("leave", 0)):
        st.button(
            words(f"lesson.{name}"),
            key=f"lesson-{name}",
            on_click=act,
            args=(go_to_lesson, target),
            disabled=name != "leave" and target not in LESSONS,
            size="small",
        )


def _explanation(visit: Visit, words: Words) -> None:
    number = visit.settings.lesson.number
    numbers = shared_result(("lesson", number), lambda: measure(LESSONS[number]))
    say(words(f"lesson.{number}.explanation", **numbers))
    for name in ("seed", "sample"):
        value = LESSONS[number].settings()[name]
        if visit.settings[name] != value:
            say(words(f"lesson.other_{name}", value=value), "note")
