"""The server around the page: which host names it answers to, and what it does on starting."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import cli_util, config
from streamlit.web.server.server_util import get_display_address, get_url
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from knn_explorer.data.tables import MAX_BYTES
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

    host = public_name if config.is_manually_set("browser.serverAddress") else address
    url = get_url(f"[{host}]" if ":" in host else host)
    print(Words("en")("command.address", url=url), flush=True)
    if not config.get_option("server.headless"):
        cli_util.open_browser(url)
    yield


def only_known_hosts(app: ASGIApp) -> ASGIApp:
    """Streamlit refuses only the WebSocket, which would leave the page waiting without a word."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        # A load balancer checks the health of a replica by its address.
        is_page = scope["type"] == "http" and not scope["path"].endswith("/_stcore/health")
        if is_page and not is_host_allowed(Headers(scope=scope).get("host")):
            await PlainTextResponse(Words("en")("command.unknown_host"), 403)(scope, receive, send)
        else:
            await app(scope, receive, send)

    return guarded


MIDDLEWARE = [Middleware(only_known_hosts)]
