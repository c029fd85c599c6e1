"""Keeps each widget's value in step with the workspace, without replacing the widget.

Every request from the browser carries every widget's value. One that was already on its way when the stage
changed a setting would change it back. So each run ends with its number, in a hidden field that the browser
sends back, and a value is ignored if the run that replaced it had not yet arrived.
"""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from knn_explorer.ui.session import current_session

RUN_KEY = "run-number"


@dataclass
class Widget:
    key: str
    value: Any  # what it shows, once the browser has caught up
    labels: object
    replaced: list[tuple[Any, int]] = field(default_factory=list)  # former values, with the run ending each

    def take_change(self) -> bool:
        """Reads the value that the browser sent. Returns whether it is the visitor's doing."""
        new, run_seen = st.session_state[self.key], int(st.session_state.get(RUN_KEY) or 0)
        if any(new == old and run_seen < run for old, run in self.replaced):
            return False
        # If a run that sets the former value is still on its way, the next has to set this one.
        latest = current_session().page.run
        self.replaced = [(self.value, latest + 1)] if self.replaced and run_seen < latest else []
        self.value = new
        return True


def widget_showing(key: str, value: object, labels: object = None) -> Widget:
    """Returns the record of a widget that is about to be drawn, and has the widget show `value`."""
    widgets: dict[str, Widget] = st.session_state.setdefault("widgets", {})
    widget = widgets.setdefault(key, Widget(key, value, labels))
    if (widget.value, widget.labels) != (value, labels):
        widget.replaced = [*widget.replaced[-9:], (widget.value, current_session().page.run)]
        widget.value, widget.labels = value, labels
    # At every run until the visitor changes it, since a run that is cut short may never reach the browser.
    if widget.replaced or key not in st.session_state:
        st.session_state[key] = value
    return widget


def show_run_number() -> None:
    """Draws the hidden field. It comes last, so a browser that has it has all of the run."""
    st.session_state[RUN_KEY] = str(current_session().page.run)
    st.text_input(RUN_KEY, key=RUN_KEY, label_visibility="collapsed")
