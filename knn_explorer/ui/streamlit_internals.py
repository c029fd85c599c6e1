"""Every private name of Streamlit's that we use, and why. test_page_internals.py checks each."""

from collections.abc import Callable

from streamlit import config, runtime
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.web.server.starlette import starlette_websocket

# What page.css and the live host's scripts select by. Its theme and its API reach none of these.
MARKUP_NAMES = {
    "stApp": "makes our rules outweigh Streamlit's own",
    "stAppHeader": "lies over the masthead, whose buttons must stay clickable",
    "stMainBlockContainer": "has margins that would push the stage off a projector",
    "stSidebar": "stays within the keyboard's reach while it is closed",
    "data-collapsed": "tells that the sidebar is closed",
    "stSidebarHeader": "takes a line of its own for one button",
    "stSidebarUserContent": "has wide margins",
    "stExpandSidebarButton": "has no visible name",
    "stStatusWidgetRunning": "flickers at every run",
    "data-stale": "fades what a run has yet to redraw",
}


class StreamlitSession:
    """The session of the run in progress, for use after that run. Its methods belong on the event loop."""

    def __init__(self) -> None:
        run = get_script_run_ctx()
        assert run is not None
        self._id, self._state = run.session_id, run.session_state

    @property
    def is_connected(self) -> bool:
        """Tells whether the visitor is still there. No public hook tells of their coming back."""
        return runtime.get_instance().is_active_session(self._id)

    async def run_when_idle(self, is_wanted: Callable[[], bool]) -> None:
        """Runs the page. In public, only the browser can ask for that, which costs a round trip."""
        if session := runtime.get_instance().get_app_session(self._id):
            # A request that found one from the browser still waiting would replace its widgets' values.
            session.track_settling()
            await session.wait_until_settled()
            if self.is_connected and is_wanted():
                session.request_rerun(ClientState())
                await session.wait_until_settled()

    def close(self) -> None:
        """Frees the session. Streamlit would wait until another visitor happened to come or go."""
        runtime.get_instance().close_session(self._id)
        # Its main loop holds on to the last session served, and `clear` would keep the widgets' callbacks.
        SessionState.__init__(self._state._state)


def release_upload(file_id: str) -> None:
    """Frees a file that an uploader took. Streamlit would keep every one until the visitor leaves."""
    run = get_script_run_ctx()
    assert run is not None
    run.uploaded_file_mgr.remove_file(run.session_id, file_id)  # type: ignore[attr-defined]


def allow_hosts(names: list[str]) -> None:
    """Sets the host names that are answered. `st.set_option` refuses the server's options."""
    config.set_option("server.allowedHosts", names)


def is_host_allowed(host: str | None) -> bool:
    """Applies Streamlit's own rule, so that our routes and its WebSocket never disagree."""
    return starlette_websocket.is_host_allowed(host)
