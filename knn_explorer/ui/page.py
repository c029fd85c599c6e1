"""The page, from top to bottom."""

from functools import cache
from pathlib import Path

import streamlit as st

from knn_explorer.data.drawing import class_choices
from knn_explorer.ui.markup import class_styles
from knn_explorer.ui.page_record import has_tabs
from knn_explorer.ui.sections import section
from knn_explorer.ui.session import Session, current_session, guarded
from knn_explorer.ui.sidebar import show_sidebar
from knn_explorer.ui.stage_mount import show_stage
from knn_explorer.ui.tabs import show_tabs
from knn_explorer.ui.tabs.preview import show_label_question
from knn_explorer.ui.widget_values import show_run_number

PRESENTING = """
html { font-size: clamp(15px, min(2.6vh, 1.6vw), 40px) !important; }
.stAppHeader { display: none; }
.stMainBlockContainer { padding: 0.3rem 0.8rem 0 !important; }
"""


def show_page() -> None:
    session = current_session()
    with session.page.running(), guarded():
        with st.container(key="page", gap=None):
            _show_sections(session)
            show_run_number()
        if not session.page.awaited:
            session.downloads.start_the_rest()


def _show_sections(session: Session) -> None:
    visit, words, settings = session.visit, session.visit.words, session.visit.settings
    icon = Path(__file__).with_name("icon.svg")
    st.set_page_config(words("title"), icon, "wide", initial_sidebar_state="collapsed")
    classes = class_styles(class_choices(visit.workspace.base))
    st.html(f"<style>{_styles(settings.page.present, words('section.sidebar'))}{classes}</style>")
    # The container is there even when empty, so that the stage below keeps its position and is not rebuilt.
    with st.container(key="above-stage"), section():
        show_label_question(visit.workspace, words)
    show_stage()
    if not settings.page.present and not settings.lesson.id:
        with st.sidebar, st.container(key="sidebar"), section():
            show_sidebar(visit, words)
    if has_tabs(settings):
        with st.container(key="tabs"):
            show_tabs()


@cache
def _styles(presenting: bool, sidebar_name: str) -> str:
    css = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    css += f':root {{ --knn-sidebar-name: "{sidebar_name}"; }}'
    return css + (PRESENTING if presenting else "")
