"""Widgets that show a setting and change it, built from the setting's kind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from knn_explorer.data.tables import MAX_MEGABYTES
from knn_explorer.kinds import Choice, Choices, Flag, Number
from knn_explorer.settings import EXPERIMENT, KINDS, MAX_SEED
from knn_explorer.ui.markup import say
from knn_explorer.ui.session import current_conversation, current_visit, current_words
from knn_explorer.wording import InputError


@dataclass
class _Widget:
    edition: int
    value: object  # what the browser shows
    context: object


def act(action: Callable[..., object], *arguments: Any, **named: Any) -> None:
    """For callbacks: do it, then redraw the whole page, whichever fragment the widget is in."""
    visit, conversation = current_visit(), current_conversation()
    before = visit.settings
    try:
        action(*arguments, **named)
    except InputError as error:
        visit.notices = [error.message]
    is_new_picture = visit.settings.values(*EXPERIMENT) != before.values(*EXPERIMENT)
    # Only a stage that has spoken will ask for the rest.
    if is_new_picture and conversation.request.number and not (before.lesson or visit.settings.lesson):
        conversation.due = "page"
        st.rerun("stage")
    st.rerun()


def bound(name: str, value: object, apply: Callable[[Any], object], context: object = None) -> dict[str, Any]:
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


def choose(
    name: str, label: str, value: Any, options: dict[Any, str], apply: Callable[[Any], object], **more: Any
) -> None:
    """One of `options`, which maps each value to its name."""
    values = list(options)
    binding = bound(name, value, apply, tuple(options.items()))
    st.selectbox(label, values, values.index(value), options.__getitem__, **binding, **more)


def setting(name: str, options: Sequence[str] | None = None, **more: Any) -> None:
    """The usual widget for a setting. `options` narrows a choice."""
    visit, words = current_visit(), current_words()
    kind, value, label = KINDS[name], getattr(visit.settings, name), words(f"control.{name}.label")
    more = {"help": words(f"control.{name}.help")} | more

    def apply(new: object) -> None:
        visit.change(**{name: new})

    if isinstance(kind, Flag):
        st.toggle(label, value, **bound(name, value, apply), **more)
    elif isinstance(kind, Choice):
        names = {option: words(f"control.{name}.{option}") for option in options or kind.options}
        choose(name, label, value, names, apply, filter_mode=None, **more)
    elif isinstance(kind, Choices):
        names = {option: words(f"control.{name}.{option}") for option in kind.options}
        binding = bound(name, list(value), lambda chosen: apply(tuple(chosen)))
        st.multiselect(label, kind.options, value, names.__getitem__, placeholder="", **binding, **more)
    elif isinstance(kind, Number):
        number = int if kind.step == 1 else float
        widget = st.number_input if kind.high == MAX_SEED else st.slider
        binding = bound(name, value, lambda new: apply(kind.read(str(new))))
        widget(
            label, number(kind.low), number(kind.high), number(value), number(kind.step), **binding, **more
        )


def download(label: str, file_name: str, build: Callable[[], bytes]) -> None:
    """The file is built only when the button is pressed."""
    kind = "text/csv" if file_name.endswith(".csv") else "text/x-python"
    st.download_button(label, build, file_name, kind, on_click="ignore", icon=":material/download:")


def uploader(name: str, label: str, receive: Callable[[str, bytes], object], **more: Any) -> None:
    """Hands each file over once and starts empty again, ready for the next."""
    editions = st.session_state.setdefault("uploaders", {})
    key = f"{name}-{editions.setdefault(name, 0)}"

    def on_change() -> None:
        file = st.session_state.get(key)
        if file and key == f"{name}-{editions[name]}":
            editions[name] += 1
            _release(file.file_id)
            act(receive, file.name, file.getvalue())

    with st.container(key=f"uploader-{name}", gap="xsmall"):
        st.file_uploader(label, key=key, on_change=on_change, **more)
        # The browser turns a large file away without telling us, so the page's CSS shows this when it does.
        say(current_words()("preview.too_large", limit=MAX_MEGABYTES), "too-large")


def _release(file_id: str) -> None:
    """Streamlit would keep every file that a replaced uploader took until the visitor leaves."""
    run = get_script_run_ctx()
    if run and hasattr(run.uploaded_file_mgr, "remove_file"):
        run.uploaded_file_mgr.remove_file(run.session_id, file_id)
