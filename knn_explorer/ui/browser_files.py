"""The stage's scripts and Plotly, at addresses that change with their content, so a browser can keep them."""

import gzip
import hashlib
from functools import cache

from starlette.requests import Request
from starlette.responses import Response

from knn_explorer.stage.browser_code import plotly_script, scripts, styles

ROUTE = "knn"
MEDIA_TYPES = {"js": "text/javascript", "css": "text/css"}


@cache
def _contents() -> dict[str, bytes]:
    own = scripts() | {"styles.css": styles()}
    return {name: text.encode() for name, text in own.items()} | {"plotly.min.js": plotly_script()}


@cache
def edition() -> str:
    return hashlib.blake2b(
        b"".join(content for _, content in sorted(_contents().items())), digest_size=8
    ).hexdigest()


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_contents()[name])


def serve_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _contents() or request.path_params["edition"] != edition():
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    content = _contents()[name]
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = _compressed(name), "gzip"
    return Response(content, headers=headers, media_type=MEDIA_TYPES[name.rpartition(".")[2]])
