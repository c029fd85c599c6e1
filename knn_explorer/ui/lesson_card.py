"""The card at the top of a lesson: question, reveal, explanation and the lesson's few controls."""

from html import escape

import streamlit as st

from knn_explorer.facts import measure
from knn_explorer.lessons import LESSONS
from knn_explorer.settings import SLIDERS
from knn_explorer.ui.controls import act, setting
from knn_explorer.ui.markup import say
from knn_explorer.ui.waiting import shared_result
from knn_explorer.visit import Visit
from knn_explorer.wording import Words


def show_lesson_card(visit: Visit, words: Words) -> None:
    number = visit.settings.lesson
    with st.container(key="lesson-card", border=True, gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            title = words("control.lesson.numbered", number=number, title=words(f"lesson.{number}.title"))
            st.html(f'<p class="knn-lesson-title" role="heading" aria-level="2">{escape(title)}</p>')
            if visit.shows("lessons"):
                with st.container(horizontal=True, gap="xsmall", width="content"):
                    _navigation(visit, words)
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(gap="xxsmall", key="lesson-text"):
                say(words(f"lesson.{number}.question"), "question")
                if visit.settings.reveal:
                    _explanation(visit, words)
            if not visit.settings.reveal:
                st.button(words("lesson.reveal"), type="primary", on_click=act, args=(visit.reveal,))
            for name in LESSONS[number].controls:
                if name not in SLIDERS:
                    setting(name, width=260 if visit.settings.present else 200)


def _navigation(visit: Visit, words: Words) -> None:
    number = visit.settings.lesson
    for name, target in (("previous", number - 1), ("next", number + 1), ("leave", 0)):
        st.button(
            words(f"lesson.{name}"),
            key=f"lesson-{name}",
            on_click=act,
            args=(visit.open_lesson, target),
            disabled=name != "leave" and target not in LESSONS,
            size="small",
        )


def _explanation(visit: Visit, words: Words) -> None:
    number = visit.settings.lesson
    numbers = shared_result("lesson", ("lesson", number), lambda progress: measure(LESSONS[number], progress))
    if numbers:
        say(words(f"lesson.{number}.explanation", **numbers))
        for name, value in LESSONS[number].settings().values("seed", "sample").items():
            if getattr(visit.settings, name) != value:
                say(words(f"lesson.other_{name}", value=value), "note")
