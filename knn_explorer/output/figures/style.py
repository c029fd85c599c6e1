"""What the figures have in common."""

import base64
import html
import io
import math
from typing import Any

import numpy as np
from PIL import Image

Figure = dict[str, Any]

# None of these is a class's colour, and each shows on light and dark.
ACCENT, ACCENT_WASH, GREY, TRUTH = "#8060f0", "rgba(128,96,240,0.18)", "#8b8f9a", "#e0457b"
STRONG_ACCENT = "#6645d9"  # behind white text
GRID = "rgba(128,128,128,0.18)"


def plain(text: str) -> str:
    """Plotly reads tags and entities in text; users' names must show as typed."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def axis(title: str, **options: Any) -> dict[str, Any]:
    usual = {"title": {"text": plain(title), "standoff": 6}, "zeroline": False, "gridcolor": GRID}
    return usual | {"fixedrange": True} | options


def layout(xaxis: dict[str, Any], yaxis: dict[str, Any], **options: Any) -> dict[str, Any]:
    clear = "rgba(0,0,0,0)"
    usual = {"paper_bgcolor": clear, "plot_bgcolor": clear, "showlegend": False}
    return usual | {"xaxis": xaxis, "yaxis": yaxis, "margin": {"l": 56, "r": 8, "t": 8, "b": 44}} | options


def line(xs: Any, ys: Any, label: str = "", layer: str | None = None, **style: object) -> dict[str, Any]:
    """The stage writes `label` at the line's end, and leaves the line out where `layer` is hidden.

    Without a colour, it takes that of the page's text.
    """
    values = [
        None if math.isnan(value) else float(f"{value:.5g}") for value in np.asarray(ys, float).tolist()
    ]
    trace = {"type": "scatter", "mode": "lines", "x": np.asarray(xs).tolist(), "y": values, "line": style}
    return trace | {"meta": {"label": plain(label), "layers": [layer] if layer else []}}


def note(text: str, colour: str | None = GREY, **place: object) -> dict[str, Any]:
    return {"text": plain(text), "showarrow": False, "font": {"color": colour}, **place}


def png_address(picture: Image.Image) -> str:
    """An address that carries the picture itself."""
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
