"""The page, from top to bottom."""

from functools import cache
from pathlib import Path

import streamlit as st

from knn_explorer.course.lessons import LESSONS
from knn_explorer.stage.visit import shows
from knn_explorer.ui.lesson_card import show_lesson_card
from knn_explorer.ui.markup import class_styles
from knn_explorer.ui.regions import region, section
from knn_explorer.ui.session import current_session
from knn_explorer.ui.sidebar import show_sidebar
from knn_explorer.ui.stage_mount import show_stage
from knn_explorer.ui.tabs import show_lesson_panel, show_tabs
from knn_explorer.ui.tabs.preview import show_label_question


def show_page() -> None:
    st.set_page_config(
        "KNN Explorer", Path(__file__).with_name("icon.svg"), "wide", initial_sidebar_state=272
    )
    session = current_session()
    visit, words, settings = session.visit, session.visit.words, session.visit.settings
    lesson = LESSONS.get(settings.lesson.number)
    with region("page"):
        st.html(_styles(settings.page.present, words("section.sidebar")))
        # The container is there even when empty, so that the stage below keeps its place and is not rebuilt.
        with st.container(key="lesson"), section():
            show_label_question(visit.workspace, words)
            if lesson:
                show_lesson_card(visit, words)
                if lesson.panel and settings.lesson.revealed:
                    show_lesson_panel(lesson.panel)
        show_stage()
        if not settings.page.present:
            with st.sidebar, section():
                show_sidebar(visit, words)
        if lesson and lesson.footer and settings.lesson.revealed:
            show_lesson_panel(lesson.footer)
        elif shows(settings, "tabs"):
            show_tabs()
        if "panel" not in session.page.drawn:
            session.page.jobs["panel"].release()


@cache
def _styles(presenting: bool, sidebar_name: str) -> str:
    css = Path(__file__).with_name("page.css").read_text(encoding="utf-8") + class_styles()
    css += f':root {{ --knn-sidebar-name: "{sidebar_name}"; }}'
    return f"<style>{css}{'html { font-size: max(19px, 2.5vh) !important; }' if presenting else ''}</style>"
