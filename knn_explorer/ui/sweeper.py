"""Stops a visitor's work when they leave, and frees what they left. Streamlit does neither of itself."""

import asyncio
import ctypes
import gc
import logging
import sys
import time
from contextlib import suppress

import pyarrow

from knn_explorer.ui.session import SESSIONS, Session

SWEEP_SECONDS = 0.25
# For a visitor whose connection broke. The docs promise that an upload is gone within a minute.
KEPT_SECONDS = 50


async def sweep_for_ever() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        # A session refers to itself, so only a full collection frees it. That stalls the class for a moment.
        if _sweep():
            gc.collect()
            _return_memory()


def _sweep() -> bool:
    """Looks at every session. Returns whether one that held an upload has ended."""
    ended_uploads = False
    for session in list(SESSIONS.values()):
        try:
            ended_uploads |= _end_if_gone(session) and session.has_uploaded
        except Exception:
            logging.getLogger("knn_explorer").exception("A session could not be swept")
    return ended_uploads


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


def _return_memory() -> None:
    pyarrow.default_memory_pool().release_unused()
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it, and only glibc needs it
            ctypes.CDLL(None).malloc_trim(0)
