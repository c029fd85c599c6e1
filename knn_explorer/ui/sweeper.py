"""Stops a visitor's work when they leave, and frees what they left. Streamlit does neither of itself."""

import asyncio
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from knn_explorer.runtime.memory import return_memory
from knn_explorer.ui.session import SESSIONS, Session

SWEEP_SECONDS = 0.25
# For a visitor whose connection broke. The docs promise that an upload is gone within a minute.
KEPT_SECONDS = 50
# Giving memory back stalls the class for a moment, so it waits, unless an upload or everyone has gone.
RETURN_SECONDS = 60


async def sweep_for_ever() -> None:
    return_at = math.inf
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        for has_uploaded in _sweep():
            wait = RETURN_SECONDS if SESSIONS and not has_uploaded else 0
            return_at = min(return_at, time.monotonic() + wait)
        if time.monotonic() >= return_at:
            return_at = math.inf
            with _logging_faults():
                return_memory()


def _sweep() -> list[bool]:
    """Looks at every session. Returns, for each that has ended, whether it held an upload."""
    ended = []
    for session in list(SESSIONS.values()):
        with _logging_faults():
            if _end_if_gone(session):
                ended.append(session.has_uploaded)
    return ended


def _end_if_gone(session: Session) -> bool:
    """Stops the work of a visitor who has left, and ends their session in time. Returns whether it ended."""
    if session.streamlit.is_connected:
        if session.left_at is not None:
            session.left_at = None
            session.visit.notify()  # the page may have fallen behind meanwhile
    elif session.left_at is None:
        session.left_at = time.monotonic()
        session.visit.leave()
    elif time.monotonic() - session.left_at > KEPT_SECONDS:
        del SESSIONS[session.visit.id]
        session.visit.leave()
        session.streamlit.close()
        return True
    return False


@contextmanager
def _logging_faults() -> Iterator[None]:
    try:
        yield
    except Exception:
        logging.getLogger("knn_explorer").exception("The sweeper failed, and goes on")
