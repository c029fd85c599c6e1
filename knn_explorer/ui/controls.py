"""Widgets that show a setting and change it, built from the setting's kind."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from knn_explorer.state.changes import change
from knn_explorer.state.datasets import options_for
from knn_explorer.state.kinds import Choice, Flag, Number
from knn_explorer.state.panels import PANELS
from knn_explorer.state.settings import KINDS, MAX_SEED, Settings
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables import MAX_MEGABYTES
from knn_explorer.tables.file import TableFile
from knn_explorer.ui.markup import say
from knn_explorer.ui.session import current_session, current_visit, current_words

Change = Callable[[Workspace, Any], Workspace]  # given a widget's new value


@dataclass
class _Widget:
    edition: int
    value: object  # what the browser shows
    context: object


def act(change: Callable[..., Workspace], *arguments: Any, **named: Any) -> None:
    """For callbacks: make the change, then redraw the whole page, whichever fragment the widget is in."""
    visit = current_visit()
    before = visit.settings
    visit.do(change, *arguments, **named)
    after = visit.settings
    # A new picture goes first, since redrawing the page would hold it up. The stage then asks for the rest.
    is_new_picture = after.of_experiment() != before.of_experiment()
    if is_new_picture and visit.listeners:
        st.rerun("nothing")
    st.rerun()


def slow(change: Callable[..., Workspace]) -> Callable[..., Workspace]:
    """For a change that may read a file: it takes its turn in the scheduler."""

    def scheduled(workspace: Workspace, *arguments: Any, **named: Any) -> Workspace:
        jobs = current_visit().new_client()
        job = jobs.want("table", object(), lambda: change(workspace, *arguments, **named))
        try:
            return job.result(patience=None) or workspace
        finally:
            jobs.release()

    return scheduled


def changing(name: str) -> Change:
    return lambda workspace, value: change(workspace, **{name: value})


def bound(name: str, value: object, apply: Change, context: object = None) -> dict[str, Any]:
    """The key and callback for a widget that shows `value`. `context` is what its options depend on.

    When the value changes elsewhere, the widget is replaced rather than updated. Every request from the
    stage carries all widgets' values, so one already on its way would otherwise undo the change.
    `stage/browser/focus.js` hands the keyboard's focus on to the new widget, which it knows by this key.
    """
    widgets: dict[str, _Widget] = st.session_state.setdefault("widgets", {})
    context = (context, current_words().language)
    widget = widgets.get(name)
    if widget is None or (widget.value, widget.context) != (value, context):
        widget = widgets[name] = _Widget(widget.edition + 1 if widget else 0, value, context)
    key = f"{name}-{widget.edition}"

    def on_change() -> None:
        # Streamlit also calls this for a widget that has left the page, if a late request still names it.
        new = st.session_state.get(key, widget.value)
        if widgets[name] is widget and new != widget.value:
            widget.value = new
            act(apply, new)

    return {"key": key, "on_change": on_change}


def choose(name: str, label: str, value: Any, options: dict[Any, str], apply: Change, **more: Any) -> None:
    """One of `options`, which maps each value to its name."""
    values = list(options)
    binding = bound(name, value, apply, tuple(options.items()))
    st.selectbox(label, values, values.index(value), options.__getitem__, **binding, **more)


def setting(name: str, **more: Any) -> None:
    """The usual widget for a setting."""
    visit, words = current_visit(), current_words()
    kind, value, label = KINDS[name], visit.settings[name], words(f"control.{name}.label")
    more = {"help": words(f"control.{name}.help")} | more
    apply = changing(name)

    if isinstance(kind, Flag):
        st.toggle(label, value, **bound(name, value, apply), **more)
    elif isinstance(kind, Choice):
        names = {
            option: words(f"control.{name}.{option}")
            for option in options_for(name, visit.settings, visit.workspace.base)
        }
        choose(name, label, value, names, apply, filter_mode=None, **more)
    elif isinstance(kind, Number):
        number = int if kind.step == 1 else float
        widget = st.number_input if kind.high == MAX_SEED else st.slider
        binding = bound(name, value, lambda workspace, new: apply(workspace, kind.read(str(new))))
        widget(
            label, number(kind.low), number(kind.high), number(value), number(kind.step), **binding, **more
        )


def panel_switches(section: str) -> None:
    """Draws a switch for each panel that belongs in this section and suits the data."""
    visit = current_visit()

    def switch(name: str, workspace: Workspace, is_on: bool) -> Workspace:
        return change(workspace, show=name if is_on else Settings.view.panel)

    for name in options_for("show", visit.settings, visit.workspace.base):
        if PANELS[name].switch_in == section:
            is_on = visit.settings.view.panel == name
            binding = bound(f"show-{name}", is_on, partial(switch, name))
            st.toggle(current_words()(f"study.{name}.switch"), is_on, **binding)


def download(label: str, file_name: str, build: Callable[[], bytes]) -> None:
    """The file is built only when the button is pressed."""
    kind = "text/csv" if file_name.endswith(".csv") else "text/plain"
    st.download_button(label, build, file_name, kind, on_click="ignore", icon=":material/download:")


def uploader(name: str, label: str, receive: Change, **more: Any) -> None:
    """Hands each file over once and starts empty again, ready for the next."""
    editions = st.session_state.setdefault("uploaders", {})
    key = f"{name}-{editions.setdefault(name, 0)}"

    def on_change() -> None:
        file = st.session_state.get(key)
        if file and key == f"{name}-{editions[name]}":
            editions[name] += 1
            _release(file.file_id)
            current_session().has_uploaded = True
            act(receive, TableFile(file.name, file.getvalue(), current_visit().language))

    with st.container(key=f"uploader-{name}", gap="xsmall"):
        st.file_uploader(label, key=key, on_change=on_change, **more)
        # The browser turns a large file away without telling us, so the page's CSS shows this when it does.
        say(current_words()("preview.too_large", limit=MAX_MEGABYTES), "too-large")


def _release(file_id: str) -> None:
    """Streamlit would keep every file that a replaced uploader took until the visitor leaves."""
    run = get_script_run_ctx()
    if run and hasattr(run.uploaded_file_mgr, "remove_file"):
        run.uploaded_file_mgr.remove_file(run.session_id, file_id)
