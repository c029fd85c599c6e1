"""The figures of the studies."""

import numpy as np

from knn_explorer.output.figures.style import ACCENT, GREY, TRUTH, Figure, axis, layout
from knn_explorer.wording import Words

HEIGHT = 290


def split_histogram(accuracies: np.ndarray, ours: float, words: Words) -> Figure:
    values, counts = np.unique(accuracies.round(6), return_counts=True)
    if len(values) > 25:
        counts, edges = np.histogram(accuracies, 20)
        values = (edges[:-1] + edges[1:]) / 2
    bars = {"type": "bar", "x": values.tolist(), "y": counts.tolist(), "marker": {"color": ACCENT}}
    if len(values) == 1:
        bars["width"] = 0.01
    marker: Figure = {
        "type": "scatter",
        "mode": "lines",
        "x": [ours, ours],
        "y": [0, 1.08 * float(counts.max())],
    }
    marker |= {"name": words("study.splits.ours"), "line": {"color": TRUTH, "dash": "dash", "width": 3}}
    ticks = values.tolist() if len(values) <= 12 else None
    axes = (
        axis(words("study.splits.axis"), tickformat=".1~%", tickvals=ticks),
        axis(words("study.splits.count")),
    )
    return {
        "data": [bars | {"showlegend": False}, marker],
        "layout": layout(*axes, height=HEIGHT, showlegend=True),
    }


def distance_histogram(named_distances: dict[str, np.ndarray], words: Words) -> Figure:
    """On a fixed axis, so that narrowing shows. The last entry is the current one."""
    edges = np.linspace(0, 2.6, 66)
    middles = ((edges[:-1] + edges[1:]) / 2).tolist()
    colours = [GREY, ACCENT][-len(named_distances) :]
    traces = [
        {"type": "scatter", "mode": "lines", "fill": "tozeroy", "name": name, "x": middles}
        | {"y": (np.histogram(distances, edges)[0] / len(distances)).tolist()}
        | {"line": {"color": colour, "shape": "hvh", "dash": "dot" if colour == GREY else "solid"}}
        for (name, distances), colour in zip(named_distances.items(), colours, strict=True)
    ]
    axes = axis(words("study.distances.axis")), axis(words("study.distances.count"), tickformat=".0%")
    return {"data": traces, "layout": layout(*axes, height=HEIGHT, showlegend=True)}


def race_chart(sizes: tuple[int, ...], times: dict[str, list[float]], title: str, words: Words) -> Figure:
    looks = zip((GREY, ACCENT, TRUTH), ("square", "circle", "diamond"), strict=True)
    traces = [
        {"type": "scatter", "mode": "lines+markers", "x": sizes, "y": taken}
        | {
            "name": words(f"control.algorithm.{search}"),
            "marker": {"color": colour, "symbol": symbol, "size": 9},
        }
        for (search, taken), (colour, symbol) in zip(times.items(), looks, strict=True)
    ]
    axes = axis(title, type="log", tickvals=sizes), axis(words("study.search.time"), type="log", dtick=1)
    return {"data": traces, "layout": layout(*axes, height=HEIGHT)}
