"""The visit behind the current run of the page."""

import logging
import os
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from knn_explorer.stage.visit import Visit
from knn_explorer.tables.file import SERVED_FILE_VARIABLE, SERVED_LANGUAGE_VARIABLE, TableFile
from knn_explorer.ui.markup import say
from knn_explorer.ui.page_record import PageRecord
from knn_explorer.wording import InputError, Words


class Session:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.page = visit, PageRecord(visit)
        self.left_at: float | None = None
        self.has_uploaded = False

    def leave(self) -> None:
        self.left_at = time.monotonic()
        self.visit.leave()


# By the visit's id. Streamlit decides how long each one lives.
SESSIONS: weakref.WeakValueDictionary[str, Session] = weakref.WeakValueDictionary()


def current_session() -> Session:
    if "session" not in st.session_state:
        visit = Visit(urlencode(st.query_params.to_dict()), served_file(), st.context.locale or "en")
        st.session_state["session"] = SESSIONS[visit.id] = Session(visit)
    return st.session_state["session"]


def current_visit() -> Visit:
    return current_session().visit


def current_words() -> Words:
    return current_visit().words


@st.cache_resource(scope="session", on_release=Session.leave, show_spinner=False)
def watch_for_leaving() -> Session:
    """Streamlit releases this when the visitor's connection ends."""
    session = current_session()
    session.left_at = None
    return session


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


def served_file() -> TableFile | None:
    path = os.environ.get(SERVED_FILE_VARIABLE)
    return _file_at(path) if path else None


@cache
def _file_at(path: str) -> TableFile:
    return TableFile.at(Path(path), os.environ.get(SERVED_LANGUAGE_VARIABLE))
