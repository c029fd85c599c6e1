"""Makes an upload go when its visitor has. Streamlit notices an expired session only when it next looks."""

import asyncio
import ctypes
import gc
import sys
import time
from contextlib import suppress

import pyarrow
from streamlit import config, runtime

from knn_explorer.ui.session import SESSIONS

SWEEP_SECONDS = 2


async def sweep_for_ever() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        runtime.get_instance()._session_mgr.list_sessions()
        # A session refers to itself, so only a full collection frees it. That stalls the class for a moment.
        if _an_expired_session_holds_files():
            gc.collect()
            _return_memory()


def _an_expired_session_holds_files() -> bool:
    expired_before = time.monotonic() - config.get_option("server.disconnectedSessionTTL")
    return any(
        session.has_uploaded and session.left_at is not None and session.left_at < expired_before
        for session in list(SESSIONS.values())
    )


def _return_memory() -> None:
    pyarrow.default_memory_pool().release_unused()
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it, and only glibc needs it
            ctypes.CDLL(None).malloc_trim(0)
