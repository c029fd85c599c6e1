"""The server around the page: which host names it answers to, and what it does on starting."""

import asyncio
import gc
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from knn_explorer.runtime.memory import use_one_heap
from knn_explorer.tables import MAX_BYTES
from knn_explorer.ui.browser_files import ROUTE, serve_file
from knn_explorer.ui.stage_socket import send_download, talk
from knn_explorer.ui.streamlit_internals import allow_hosts, is_host_allowed
from knn_explorer.ui.sweeper import sweep_for_ever
from knn_explorer.wording import Words

LOOPBACK = ("localhost", "127.0.0.1", "::1")


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    address, public_name = st.get_option("server.address"), st.get_option("browser.serverAddress")
    if address in (None, "", "0.0.0.0", "::"):
        address = "localhost"
    # Any other name may be a stranger's that was pointed at this machine (DNS rebinding).
    allow_hosts(list(dict.fromkeys([*st.get_option("server.allowedHosts"), *LOOPBACK, address, public_name])))
    # Otherwise an upload of more than 1 MB passes through a temporary file.
    MultiPartParser.spool_max_size = 2 * MAX_BYTES
    # The libraries' objects live for ever; looking them over at every collection would stall the class.
    gc.freeze()
    use_one_heap()
    # A thread that wants the interpreter waits this long for one that is computing. The default is 5 ms.
    sys.setswitchinterval(0.001)

    url = _url_of(address if public_name == "localhost" else public_name)
    print(Words("en")("command.address", url=url), flush=True)
    if not st.get_option("server.headless"):
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)
    sweeper = asyncio.create_task(sweep_for_ever())
    yield
    sweeper.cancel()


def _url_of(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    name = f"[{host}]" if ":" in host else host
    return f"{scheme}://{name}:{st.get_option('browser.serverPort')}{_base_path()}"


def _base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def only_known_hosts(app: ASGIApp) -> ASGIApp:
    """Refuses other host names. Streamlit refuses only its WebSocket, which leaves the page waiting."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        # A load balancer checks the health of a replica by its address.
        is_open = scope["type"] == "lifespan" or scope["path"].endswith("/_stcore/health")
        if is_open or is_host_allowed(Headers(scope=scope).get("host")):
            await app(scope, receive, send)
        elif scope["type"] == "http":
            await PlainTextResponse(Words("en")("command.unknown_host"), 403)(scope, receive, send)
        else:
            await WebSocketClose()(scope, receive, send)

    return guarded


def routes() -> list[BaseRoute]:
    base = f"{_base_path()}/{ROUTE}"
    return [
        WebSocketRoute(f"{base}/stage", talk),
        Route(f"{base}/download/{{number:int}}", send_download, methods=["POST"]),
        Route(f"{base}/{{edition}}/{{name:path}}", serve_file),
    ]


MIDDLEWARE = [Middleware(only_known_hosts)]
