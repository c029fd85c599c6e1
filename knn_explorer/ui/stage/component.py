"""Mounts the stage on the page, and decides how much of the page each request reruns."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component

from knn_explorer.data.drawing import Drawing
from knn_explorer.results import digest
from knn_explorer.settings import EXPERIMENT, SLIDERS, Settings
from knn_explorer.ui.session import current_conversation, current_visit, current_words, guarded
from knn_explorer.ui.stage.reply import Reply

BROWSER_CODE = Path(__file__).parent / "browser"

LOADER = """
const page = location.origin + location.pathname.replace(/\\/?$/, "/");
const folder = (name) => new URL(`component/${name}/`, page);
const stage = import(new URL("stage.js", folder("%s")));
export default async (component) => (await stage).mount(component, new URL("plotly.min.js", folder("%s")));
"""


def show_stage() -> None:
    component = _component()
    _stage(component)
    # A restarted server knows no fragment, so the stage needs one way to ask for a whole run.
    component(key="wake", data=None, on_call_change=lambda: None)


def _component() -> Callable[..., object]:
    # Streamlit serves a declared component's folder, so the browser can load modules and Plotly by address.
    folders = [declare_component(name, path=path).name for name, path in _folders().items()]
    return st.components.v2.component("knn_stage", js=LOADER % tuple(folders), isolate_styles=False)


@cache
def _folders() -> dict[str, Path]:
    plotly = find_spec("plotly")
    assert plotly is not None and plotly.origin is not None
    edition = digest([path.read_bytes() for path in sorted(BROWSER_CODE.iterdir())])
    return {f"stage_{edition}": BROWSER_CODE, "plotly": Path(plotly.origin).parent / "package_data"}


@st.fragment(key="stage")
def _stage(component: Callable[..., object]) -> None:
    with guarded():
        reply = Reply(current_visit(), current_conversation(), current_words())
        component(key="stage", data=reply.to_bytes(), on_request_change=_receive)


def _receive() -> None:
    visit, conversation = current_visit(), current_conversation()
    before = visit.settings
    conversation.receive(visit, st.session_state["stage"]["request"])
    due, conversation.due = conversation.due, None
    if due == "page" or _seen_by_sidebar(visit.settings) != _seen_by_sidebar(before):
        st.rerun()
    if st.session_state.get("tabs_show") in (None, visit.settings) or conversation.request.moving:
        return
    if visit.settings.values(*EXPERIMENT) == before.values(*EXPERIMENT):
        st.rerun(["stage", "tabs"])
    conversation.due = "tabs"


def _seen_by_sidebar(settings: Settings) -> object:
    on_stage = Settings().values(*SLIDERS, "pin", "through", "zoom")
    drawn_classes = {point.label for point in settings.points.points}
    return replace(settings, **on_stage, points=Drawing()), drawn_classes
