"""The map's axes, and the small maps of a comparison."""

import numpy as np
from PIL import ImageColor

from knn_explorer.experiment.projection import PrincipalPlane, Projection
from knn_explorer.experiment.split import sample_of
from knn_explorer.output.figures.style import GREY, Figure, axis, layout, plain, png_address
from knn_explorer.output.palette import COLOURS, STYLES
from knn_explorer.wording import Words

MOST_COMPARED_POINTS = 600


def axis_titles(projection: Projection, words: Words) -> list[str]:
    if isinstance(projection, PrincipalPlane):
        shares = projection.variance_shares
        return [words("map.component", number=index + 1, share=shares[index]) for index in range(2)]
    return [
        words.short_name(projection.experiment.data.feature_names[index], 40)
        for index in projection.experiment.axes
    ]


def map_frame(projection: Projection, words: Words) -> Figure:
    """Axes with nothing between them: cells and points change too often for Plotly to redraw."""
    across, up = axis_titles(projection, words)
    ticks = {
        "showgrid": False,
        "ticks": "outside",
        "tickcolor": GREY,
        "type": "linear",
        "exponentformat": "SI",
    }
    xaxis = axis(across, range=projection.home[:2], **ticks)
    yaxis = axis(up, range=projection.home[2:], visible=not projection.is_strip, **ticks)
    figure: Figure = {"data": [], "layout": layout(xaxis, yaxis)}
    # The stage lays its canvases out by these margins, so Plotly may not widen them for long ticks itself.
    size = max(map(abs, projection.home[2:]))
    extra_letters = projection.digits(1) - 4 + (0 if 0.1 < size < 1e15 else 3 if 1e-4 < size < 1 else 5)
    figure["layout"]["margin"]["l"] += 8 * extra_letters
    return figure


def small_map(projection: Projection, cells: np.ndarray | None, ringed: np.ndarray, words: Words) -> Figure:
    """The test rows over `cells`, which hold classes or booleans. `ringed` are indices of rows."""
    experiment = projection.experiment
    shown = sample_of(experiment.test, MOST_COMPARED_POINTS)
    figure = map_frame(projection, words)

    def add_points(rows: np.ndarray, name: str, **marker: object) -> None:
        x, y = projection.positions[rows].T.tolist()
        trace = {
            "type": "scatter",
            "mode": "markers",
            "x": x,
            "y": y,
            "name": plain(name),
            "hoverinfo": "name",
        }
        figure["data"].append(trace | {"marker": marker})

    for label, name in enumerate(experiment.data.class_names):
        colour, symbol, _ = STYLES[label]
        rows = shown[experiment.labels[shown] == label]
        look = {"size": 7, "line": {"width": 1.5}, "opacity": 1 if len(shown) < 150 else 0.4}
        add_points(rows, words.name(name), color=colour, symbol=f"{symbol}-open", **look)
    add_points(
        np.intersect1d(ringed, shown), "", color="#e5484d", symbol="circle-open", size=16, line={"width": 2}
    )
    figure["layout"] |= {"showlegend": False, "height": 290}
    if cells is not None:
        left, right, bottom, top = projection.home
        place = {"xref": "x", "yref": "y", "x": left, "y": top, "sizex": right - left, "sizey": top - bottom}
        figure["layout"]["images"] = [
            place | {"source": _picture(cells), "sizing": "stretch", "layer": "below"}
        ]
    return figure


def _picture(cells: np.ndarray) -> str:
    colours = [(*ImageColor.getrgb(colour), 70) for colour in COLOURS]
    if cells.dtype == bool:
        colours = [(128, 128, 128, 15), (128, 128, 128, 170)]
    return png_address(np.array(colours, np.uint8)[cells[::-1].astype(np.uint8)])
