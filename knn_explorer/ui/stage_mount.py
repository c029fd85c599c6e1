"""Puts the stage on the page, and redraws Streamlit's part when the stage has moved on."""

import json

import streamlit as st

from knn_explorer.ui.browser_files import ROUTE, edition
from knn_explorer.ui.session import current_session

LOADER = """
const root = new URL(%s, location.origin + location.pathname.replace(/\\/?$/, "/"));
const host = import(new URL("%s/hosts/live/live_host.js", root));
export default async (component) => (await host).mount(component, root);
"""


def show_stage() -> None:
    script = LOADER % (json.dumps(f"{ROUTE}/"), edition())
    component = st.components.v2.component("knn_stage", js=script, isolate_styles=False)
    component(key="stage", data={"visit": current_session().visit.id}, on_run_change=_catch_up)
    _nothing()


@st.fragment(key="nothing")
def _nothing() -> None:
    """What to run where a run is due but nothing needs drawing."""


def _catch_up() -> None:
    if "session" not in st.session_state:  # the server has restarted, and the whole page is due
        return
    region = current_session().page.region_to_draw
    if region != "page":
        st.rerun(region or "nothing")
