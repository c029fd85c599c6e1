"""Stops a visitor's work when they leave, and frees what they left. Streamlit does neither of itself."""

import asyncio
import ctypes
import gc
import sys
import time
from contextlib import suppress

import pyarrow
from streamlit import runtime

from knn_explorer.ui.session import SESSIONS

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
    """Returns whether a session that held an upload has ended."""
    server, now, ended_uploads = runtime.get_instance(), time.monotonic(), False
    for session in list(SESSIONS.values()):
        if server.is_active_session(session.streamlit_id):
            session.left_at = None
        elif session.left_at is None:
            session.left_at = now
            session.visit.leave()
        elif now - session.left_at > KEPT_SECONDS:
            server.close_session(session.streamlit_id)
            session.end()
            ended_uploads |= session.has_uploaded
    return ended_uploads


def _return_memory() -> None:
    pyarrow.default_memory_pool().release_unused()
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it, and only glibc needs it
            ctypes.CDLL(None).malloc_trim(0)
