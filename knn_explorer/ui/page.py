"""The page, from top to bottom."""

from functools import cache
from pathlib import Path

import streamlit as st

from knn_explorer.data.drawing import class_choices
from knn_explorer.state.settings import shows
from knn_explorer.ui.markup import class_styles
from knn_explorer.ui.regions import region, section
from knn_explorer.ui.session import current_session
from knn_explorer.ui.sidebar import show_sidebar
from knn_explorer.ui.stage_mount import show_stage
from knn_explorer.ui.tabs import show_tabs
from knn_explorer.ui.tabs.preview import show_label_question

PRESENTING = """
html { font-size: clamp(15px, min(2.6vh, 1.6vw), 40px) !important; }
[data-testid="stHeader"] { display: none; }
[data-testid="stMainBlockContainer"] { padding: 0.3rem 0.8rem 0 !important; }
"""


def show_page() -> None:
    session = current_session()
    visit, words, settings = session.visit, session.visit.words, session.visit.settings
    icon = Path(__file__).with_name("icon.svg")
    st.set_page_config(words("title"), icon, "wide", initial_sidebar_state="collapsed")
    with region("page"):
        classes = class_styles(class_choices(visit.workspace.base))
        st.html(f"<style>{_styles(settings.page.present, words('section.sidebar'))}{classes}</style>")
        # The container is there even when empty, so that the stage below keeps its place and is not rebuilt.
        with st.container(key="above-stage"), section():
            show_label_question(visit.workspace, words)
        show_stage()
        if not settings.page.present and not settings.lesson.id:
            with st.sidebar, section():
                show_sidebar(visit, words)
        if shows(settings, "tabs") and not settings.page.present:
            with st.container(key="tabs"):
                show_tabs()
        else:
            session.page.jobs["panel"].release()


@cache
def _styles(presenting: bool, sidebar_name: str) -> str:
    css = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    css += f':root {{ --knn-sidebar-name: "{sidebar_name}"; }}'
    return css + (PRESENTING if presenting else "")
