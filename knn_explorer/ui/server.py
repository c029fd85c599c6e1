"""The server around the page: which host names it answers to, and what it does on starting."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import cli_util, config
from streamlit.web.server.server_util import get_display_address, get_url
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from knn_explorer.tables import MAX_BYTES
from knn_explorer.ui.browser_files import ROUTE, serve_file
from knn_explorer.ui.stage_socket import talk
from knn_explorer.ui.sweeper import sweep_for_ever
from knn_explorer.wording import Words

LOOPBACK = ("localhost", "127.0.0.1", "::1")


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    address = get_display_address(config.get_option("server.address") or "localhost")
    public_name = config.get_option("browser.serverAddress")
    # Any other name may be a stranger's that was pointed at this machine (DNS rebinding).
    hosts = [*config.get_option("server.allowedHosts"), *LOOPBACK, address, public_name]
    config.set_option("server.allowedHosts", list(dict.fromkeys(hosts)))
    # Otherwise an upload of more than 1 MB passes through a temporary file.
    MultiPartParser.spool_max_size = 2 * MAX_BYTES
    # The libraries' objects live for ever; looking them over at every collection would stall the class.
    gc.freeze()
    # A thread that wants the interpreter waits this long for one that is computing. The default is 5 ms.
    sys.setswitchinterval(0.001)

    host = public_name if config.is_manually_set("browser.serverAddress") else address
    url = get_url(f"[{host}]" if ":" in host else host)
    print(Words("en")("command.address", url=url), flush=True)
    if not config.get_option("server.headless"):
        cli_util.open_browser(url)
    sweeper = asyncio.create_task(sweep_for_ever())
    yield
    sweeper.cancel()


def only_known_hosts(app: ASGIApp) -> ASGIApp:
    """Streamlit refuses only its own WebSocket, which would leave the page waiting without a word."""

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
    base = "/".join(filter(None, [config.get_option("server.baseUrlPath").strip("/"), ROUTE]))
    return [WebSocketRoute(f"/{base}/stage", talk), Route(f"/{base}/{{edition}}/{{name:path}}", serve_file)]


MIDDLEWARE = [Middleware(only_known_hosts)]
