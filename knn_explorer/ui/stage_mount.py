"""Puts the stage on the page."""

import json

import streamlit as st

from knn_explorer.state.link import OWN_NAMES
from knn_explorer.ui.browser_files import ROUTE, edition
from knn_explorer.ui.session import current_visit

LOADER = """
const root = new URL(%s, location.origin + location.pathname.replace(/\\/?$/, "/"));
const host = import(new URL("%s/hosts/live/live_host.js", root));
export default async (component) => (await host).mount(component, root);
"""


def show_stage() -> None:
    script = LOADER % (json.dumps(f"{ROUTE}/"), edition())
    component = st.components.v2.component("knn_stage", js=script, isolate_styles=False)
    visit = current_visit()
    data = {"visit": visit.id, "linkNames": OWN_NAMES, "words": visit.words.section("host")}
    # After a restart, the live host changes `run` to have Streamlit start a new session.
    component(key="stage", data=data, on_run_change=lambda: None)
