"""The session behind the current run of the page: its visit, and what the server keeps beside it."""

import asyncio
import logging
import os
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from knn_explorer.course.checks import COURSE_VARIABLE, course_at
from knn_explorer.course.lessons import Course
from knn_explorer.runtime import SCHEDULER, Client, Signal
from knn_explorer.stage.visit import Visit
from knn_explorer.state.changes import with_notices
from knn_explorer.tables.file import SERVED_FILE_VARIABLE, SERVED_LANGUAGE_VARIABLE, TableFile
from knn_explorer.ui.downloads import Downloads
from knn_explorer.ui.markup import say
from knn_explorer.ui.page_record import PageRecord
from knn_explorer.ui.streamlit_internals import StreamlitSession
from knn_explorer.wording import InputError, Message, Words

MOST_FIELD_TEXTS = 16


class Session:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.streamlit = visit, StreamlitSession()
        self.page, self.downloads = PageRecord(visit), Downloads(visit)
        self.editing = asyncio.Lock()  # a new connection's edits wait for those of the one that broke
        self.has_replied = Signal()
        self.field_texts: dict[str, str] = {}  # what the course's latest text fields are known to hold
        self.left_at: float | None = None
        self.has_uploaded = False

    def confirm_text(self, key: str, text: str) -> None:
        """Notes what a field holds. Every reply carries these, so only the latest are kept."""
        others = [(name, held) for name, held in self.field_texts.items() if name != key]
        self.field_texts = dict([*others[-MOST_FIELD_TEXTS:], (key, text)])

    def attempt(self, change: Callable[[], None]) -> None:
        """Makes a change. A fault in it becomes a notice, and the traceback goes to the log."""
        try:
            change()
        except Exception:
            logging.getLogger("knn_explorer").exception("A change failed")
            self.visit.do(with_notices, Message("failed"))


# By the visit's id. The sweeper ends them.
SESSIONS: weakref.WeakValueDictionary[str, Session] = weakref.WeakValueDictionary()


def current_session() -> Session:
    if "session" not in st.session_state:
        link, language = urlencode(st.query_params.to_dict()), st.context.locale or "en"
        # Opening a link may mean reading the served table.
        visit = Client(SCHEDULER, "").run(lambda: Visit(link, served_file(), language, served_course()))
        st.session_state["session"] = SESSIONS[visit.id] = Session(visit)
    return st.session_state["session"]


def current_visit() -> Visit:
    return current_session().visit


def current_words() -> Words:
    return current_visit().words


@contextmanager
def guarded() -> Iterator[None]:
    """Shows a fault as a sentence in its own part of the page, and logs the traceback."""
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
