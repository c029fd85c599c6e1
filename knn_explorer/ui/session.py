"""The visit behind the current run of the page."""

import logging
import os
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState

from knn_explorer.course.checks import COURSE_VARIABLE, course_at
from knn_explorer.course.lessons import Course
from knn_explorer.stage.visit import Visit
from knn_explorer.tables.file import SERVED_FILE_VARIABLE, SERVED_LANGUAGE_VARIABLE, TableFile
from knn_explorer.ui.markup import say
from knn_explorer.ui.page_record import PageRecord
from knn_explorer.wording import InputError, Words


class Session:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.page = visit, PageRecord(visit)
        run = get_script_run_ctx()
        assert run is not None
        self.streamlit_id, self._streamlit_state = run.session_id, run.session_state
        self.left_at: float | None = None
        self.has_uploaded = False

    def end(self) -> None:
        """Streamlit's main loop holds on to the last session that it served, so that is emptied."""
        del SESSIONS[self.visit.id]
        self.visit.leave()
        # Its `clear` would keep the widgets' callbacks, and the tables that they refer to.
        SessionState.__init__(self._streamlit_state._state)


# By the visit's id. The sweeper ends them.
SESSIONS: weakref.WeakValueDictionary[str, Session] = weakref.WeakValueDictionary()


def current_session() -> Session:
    if "session" not in st.session_state:
        visit = Visit(
            urlencode(st.query_params.to_dict()), served_file(), st.context.locale or "en", served_course()
        )
        st.session_state["session"] = SESSIONS[visit.id] = Session(visit)
    return st.session_state["session"]


def current_visit() -> Visit:
    return current_session().visit


def current_words() -> Words:
    return current_visit().words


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


def served_course() -> Course | None:
    path = os.environ.get(COURSE_VARIABLE)
    return _course_at(path) if path else None


@cache
def _course_at(path: str) -> Course:
    return course_at(Path(path), served_file())


@cache
def _file_at(path: str) -> TableFile:
    return TableFile.at(Path(path), os.environ.get(SERVED_LANGUAGE_VARIABLE))
