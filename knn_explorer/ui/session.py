"""The visit and the language behind the current run of the page."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from knn_explorer.table_file import SERVED_FILE_VARIABLE, SERVED_LANGUAGE_VARIABLE, TableFile
from knn_explorer.ui.markup import say
from knn_explorer.ui.stage.requests import Conversation
from knn_explorer.visit import Visit
from knn_explorer.wording import InputError, Words


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        path = os.environ.get(SERVED_FILE_VARIABLE)
        served = _served_file(path) if path else None
        st.session_state["visit"] = Visit(st.query_params.to_dict(), served, st.context.locale or "en")
    return st.session_state["visit"]


@st.cache_resource(scope="session", on_release=Visit.leave, show_spinner=False)
def watch_for_leaving() -> Visit:
    """Streamlit releases this when the visitor's connection ends."""
    return current_visit()


def current_conversation() -> Conversation:
    return st.session_state.setdefault("conversation", Conversation())


def current_words() -> Words:
    chosen = st.session_state["visit"].settings.lang if "visit" in st.session_state else ""
    return Words.nearest(chosen or st.context.locale or "en")


@contextmanager
def guarded() -> Iterator[None]:
    """A fault shows as a sentence in its own part of the page, and the traceback goes to the log."""
    try:
        yield
    except InputError as error:
        say(current_words()(error.message), "problem")
    except Exception:
        logging.getLogger("knn_explorer").exception("A part of the page failed")
        say(current_words()("failed"), "problem")


@st.cache_resource(show_spinner=False)
def _served_file(path: str) -> TableFile:
    return TableFile.at(Path(path), os.environ.get(SERVED_LANGUAGE_VARIABLE))
