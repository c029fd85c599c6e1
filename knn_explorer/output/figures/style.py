"""What the figures have in common."""

import base64
import html
import io
from typing import Any

import numpy as np
from PIL import Image

from knn_explorer.data.dataset import Dataset

Figure = dict[str, Any]

# None of these is a class's colour, and each shows on light and dark.
ACCENT, ACCENT_WASH, GREY, TRUTH = "#8060f0", "rgba(128,96,240,0.18)", "#8b8f9a", "#e0457b"
GRID = "rgba(128,128,128,0.18)"


def plain(text: str) -> str:
    """Plotly reads tags and entities in text; users' names must show as typed."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def axis(title: str, **options: Any) -> dict[str, Any]:
    usual = {"title": {"text": plain(title), "standoff": 6}, "zeroline": False, "gridcolor": GRID}
    return usual | {"fixedrange": True} | options


def layout(xaxis: dict[str, Any], yaxis: dict[str, Any], **options: Any) -> dict[str, Any]:
    clear = "rgba(0,0,0,0)"
    legend = {
        "orientation": "h",
        "x": 0,
        "y": 1,
        "yanchor": "bottom",
        "bgcolor": clear,
        "traceorder": "normal",
    }
    usual = {"paper_bgcolor": clear, "plot_bgcolor": clear, "legend": legend}
    return usual | {"xaxis": xaxis, "yaxis": yaxis, "margin": {"l": 56, "r": 8, "t": 8, "b": 44}} | options


def row_picture(data: Dataset, index: int) -> str:
    """For data whose rows are pictures: dark ink on white."""
    shades = 255 - data.features[index].reshape(data.image_shape) / data.features.max() * 255
    return png_address(shades.astype(np.uint8))


def png_address(pixels: np.ndarray) -> str:
    """Grey or RGBA bytes as an address that carries the picture itself."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=3)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
