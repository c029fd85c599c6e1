"""The pieces of the page, in the order that `app.py` puts them together."""

from functools import cache
from pathlib import Path

import streamlit as st

from knn_explorer.lessons import LESSONS
from knn_explorer.ui.lesson_card import show_lesson_card
from knn_explorer.ui.markup import class_styles
from knn_explorer.ui.session import (
    current_conversation,
    current_visit,
    current_words,
    guarded,
    watch_for_leaving,
)
from knn_explorer.ui.sidebar import show_sidebar
from knn_explorer.ui.stage.component import show_stage
from knn_explorer.ui.tabs import show_lesson_panel, show_tabs
from knn_explorer.ui.tabs.preview import show_label_question


def set_up() -> None:
    st.set_page_config(
        "KNN Explorer", Path(__file__).with_name("icon.svg"), "wide", initial_sidebar_state=272
    )
    visit = current_visit()
    watch_for_leaving()
    st.html(_styles(visit.settings.present, current_words()("section.sidebar")))
    st.session_state.pop("tabs_show", None)
    current_conversation().due = None


def sidebar() -> None:
    visit = current_visit()
    if not visit.settings.present:
        with st.sidebar, guarded():
            show_sidebar(visit, current_words())


def lesson() -> None:
    visit = current_visit()
    # The container is there even when empty, so that the stage below keeps its place and is not rebuilt.
    with st.container(key="lesson"), guarded():
        show_label_question(visit, current_words())
        if visit.settings.lesson:
            show_lesson_card(visit, current_words())
            panel = LESSONS[visit.settings.lesson].panel
            if panel and visit.settings.reveal:
                show_lesson_panel(panel)


def stage() -> None:
    show_stage()


def tabs() -> None:
    visit = current_visit()
    footer = LESSONS[visit.settings.lesson].footer if visit.settings.lesson else None
    if footer and visit.settings.reveal:
        show_lesson_panel(footer)
    elif visit.shows("tabs"):
        show_tabs()


@cache
def _styles(presenting: bool, sidebar_name: str) -> str:
    css = Path(__file__).with_name("page.css").read_text(encoding="utf-8") + class_styles()
    css += f':root {{ --knn-sidebar-name: "{sidebar_name}"; }}'
    return f"<style>{css}{'html { font-size: max(19px, 2.5vh) !important; }' if presenting else ''}</style>"
