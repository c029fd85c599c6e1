"""Widgets that show a setting and change it, built from the setting's kind."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from knn_explorer.course import text_fields
from knn_explorer.experiment.results import digest
from knn_explorer.stage.backup import field_key
from knn_explorer.stage.conversation import PATIENCE_SECONDS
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
from knn_explorer.ui.streamlit_internals import release_upload
from knn_explorer.ui.widget_values import widget_showing

Change = Callable[[Workspace, Any], Workspace]  # given a widget's new value
NONE = ()  # stands in for an option of None, which Streamlit would take for no option at all


def act(change: Callable[..., Workspace], *arguments: Any, **named: Any) -> None:
    """Makes a change from a widget's callback. It runs as a job, so it cannot use Streamlit."""
    session = current_session()
    visit, before = session.visit, session.visit.settings.of_experiment()
    session.has_replied.clear()
    visit.new_client().run(lambda: session.attempt(lambda: visit.do(change, *arguments, **named)))
    # A new map goes first, since the run that follows would hold it up.
    if visit.listeners and visit.settings.of_experiment() != before:
        session.has_replied.wait(PATIENCE_SECONDS)


def changing(name: str) -> Change:
    return lambda workspace, value: change(workspace, **{name: value})


def bound(
    name: str, value: object, apply: Change, context: object = None, labels: object = None
) -> dict[str, Any]:
    """Returns the key and callback for a widget that shows `value`, and changes it with `apply`.

    With another `context` it is another widget. With other `labels` for its options it is the same one.
    """
    key = f"{name}-{digest((context, current_words().language))}"
    widget = widget_showing(key, value, labels)

    def on_change() -> None:
        # Streamlit also calls this for a widget that has left the page, if a late request still names it.
        if st.session_state.get(key, widget.value) != widget.value and widget.take_change():
            act(apply, widget.value)

    return {"key": key, "on_change": on_change}


def choose(name: str, label: str, value: Any, options: dict[Any, str], apply: Change, **more: Any) -> None:
    """Draws a list of `options`, which maps each value to its name."""
    names = {NONE if option is None else option: text for option, text in options.items()}

    def pick(workspace: Workspace, new: Any) -> Workspace:
        # The browser sends an option's name, which may be from before the options changed.
        is_offered = new in names or more.get("accept_new_options")
        return apply(workspace, None if new == NONE else new) if is_offered else workspace

    binding = bound(name, NONE if value is None else value, pick, labels=names)
    st.selectbox(label, list(names), list(options).index(value), names.__getitem__, **binding, **more)


def course_field(lesson_id: str, name: str, label: str, lines: bool = False, **more: Any) -> None:
    """Draws a text field of the visitor's course. The live host keeps what is typed until it has arrived."""
    session, language = current_session(), current_words().language
    key = field_key(lesson_id, name, language)

    def read() -> str:
        return text_fields.field_text(session.visit.workspace, lesson_id, name, language)

    def on_change() -> None:
        if (typed := st.session_state.get(key)) is None:
            return
        if widget.take_change():
            act(text_fields.write_field, lesson_id, name, typed, language)
            # The course may hold it tidied up, but the field stays as it is being typed.
            widget.value, widget.replaced = read(), []
        session.confirm_text(key, typed)

    widget = widget_showing(key, read())
    session.confirm_text(key, st.session_state[key])
    if lines:
        st.text_area(label, key=key, on_change=on_change, **more)
    else:
        st.text_input(label, key=key, on_change=on_change, live=True, **more)


def setting(name: str, **more: Any) -> None:
    """Draws the usual widget for a setting."""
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
    """Draws a button that saves a file. `build` runs as a job, once the button has been pressed."""
    downloads = current_session().downloads
    downloads.offer(file_name, build)
    ask = partial(downloads.ask, file_name, build, current_visit().workspace)
    st.button(label, f"download-{file_name}", on_click=ask, icon=":material/download:")


def uploader(name: str, label: str, receive: Change, megabytes: int = MAX_MEGABYTES, **more: Any) -> None:
    """Draws an upload box that hands each file over once. Only a new box is empty, so it is then replaced."""
    editions = st.session_state.setdefault("uploaders", {})
    key = f"{name}-{editions.setdefault(name, 0)}"

    def on_change() -> None:
        file = st.session_state.get(key)
        if file and key == f"{name}-{editions[name]}":
            editions[name] += 1
            release_upload(file.file_id)
            current_session().has_uploaded = True
            act(receive, TableFile(file.name, file.getvalue(), current_visit().language))

    with st.container(key=f"uploader-{name}", gap="xsmall"):
        st.file_uploader(label, key=key, max_upload_size=megabytes, on_change=on_change, **more)
        # The browser turns a large file away without telling us, so the page's CSS shows this when it does.
        say(current_words()("preview.too_large", limit=megabytes), "too-large")
