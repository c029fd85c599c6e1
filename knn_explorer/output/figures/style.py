"""What the figures have in common."""

import base64
import html
import io
import math
from typing import Any

import numpy as np
from PIL import Image

Figure = dict[str, Any]
Trace = dict[str, Any]

# None of these is a class's colour, and each shows on light and dark.
ACCENT, ACCENT_WASH, GREY, TRUTH = "#8060f0", "rgba(128,96,240,0.18)", "#8b8f9a", "#e0457b"
STRONG_ACCENT = "#6645d9"  # behind white text
GRID = "rgba(128,128,128,0.18)"


def plain(text: str) -> str:
    """Escapes text, since Plotly reads tags and entities and users' names must show as typed."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def axis(title: str, **options: Any) -> dict[str, Any]:
    usual = {"title": {"text": plain(title), "standoff": 6}, "zeroline": False, "gridcolor": GRID}
    return usual | {"fixedrange": True} | options


def layout(xaxis: dict[str, Any], yaxis: dict[str, Any], **options: Any) -> dict[str, Any]:
    clear = "rgba(0,0,0,0)"
    usual = {"paper_bgcolor": clear, "plot_bgcolor": clear, "showlegend": False, "dragmode": False}
    usual |= {"hovermode": "x unified" if "unifiedhovertitle" in xaxis else False}
    return usual | {"xaxis": xaxis, "yaxis": yaxis, "margin": {"l": 56, "r": 8, "t": 8, "b": 44}} | options


def line(xs: Any, ys: Any, label: str = "", layer: str | None = None, **style: object) -> Trace:
    """Returns a line that hovering passes over. Without a colour, it takes that of the page's text.

    The stage writes `label` at the line's end, and leaves the line out where `layer` is hidden.
    """
    values = [
        None if math.isnan(value) else float(f"{value:.5g}") for value in np.asarray(ys, float).tolist()
    ]
    trace = {"type": "scatter", "mode": "lines", "x": np.asarray(xs).tolist(), "y": values, "line": style}
    return trace | {"hoverinfo": "skip", "meta": {"label": plain(label), "layers": [layer] if layer else []}}


def with_hover(trace: Trace, name: str, y_format: str) -> Trace:
    """Makes hovering give the trace's name and its value, in a d3 format such as `.1%`."""
    # Plotly would fill in a %{...} in the template, so the name is not written into it.
    template = f"%{{fullData.name}}: <b>%{{y:{y_format}}}</b><extra></extra>"
    return trace | {"name": plain(name), "hoverinfo": "all", "hovertemplate": template}


def hover_title(text: str) -> dict[str, Any]:
    """Returns the axis options that head the hover box. In our own `text`, %{x} stands for the value."""
    # Plotly's upright line gets a white border on a clear ground, which glares in the dark theme.
    return {"unifiedhovertitle": {"text": text}, "showspikes": False}


def note(text: str, colour: str | None = GREY, **position: object) -> dict[str, Any]:
    return {"text": plain(text), "showarrow": False, "font": {"color": colour}, **position}


def png_address(image: Image.Image) -> str:
    """Returns a data address that holds the image."""
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
