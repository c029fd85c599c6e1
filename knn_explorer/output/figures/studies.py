"""The figures of the studies."""

import numpy as np

from knn_explorer.experiment.search_counts import FEATURES
from knn_explorer.output.figures.style import ACCENT, GREY, TRUTH, Figure, axis, layout, line, note
from knn_explorer.wording import Words


def split_histogram(accuracies: np.ndarray, ours: float, words: Words) -> Figure:
    values, counts = np.unique(accuracies.round(6), return_counts=True)
    if len(values) > 25:
        counts, edges = np.histogram(accuracies, 20)
        values = (edges[:-1] + edges[1:]) / 2
    bars = {"type": "bar", "x": values.tolist(), "y": counts.tolist(), "marker": {"color": ACCENT}}
    if len(values) == 1:
        bars["width"] = 0.01
    top = 1.08 * float(counts.max())
    marker = line([ours, ours], [0, top], color=TRUTH, dash="dash", width=3)
    label = note(words("study.splits.ours"), TRUTH, x=ours, y=top, yanchor="bottom")
    ticks = values.tolist() if len(values) <= 7 else None
    axes = (
        axis(words("study.splits.axis"), tickformat=".1~%", tickvals=ticks),
        axis(words("study.splits.count")),
    )
    return {"data": [bars, marker], "layout": layout(*axes, annotations=[label])}


def distance_histogram(named_distances: dict[str, np.ndarray], words: Words) -> Figure:
    """On a fixed axis, so that narrowing shows. The last entry is the current one."""
    edges = np.linspace(0, 2.6, 66)
    middles = ((edges[:-1] + edges[1:]) / 2).tolist()
    colours = [GREY, ACCENT][-len(named_distances) :]
    traces, labels = [], []
    for (name, distances), colour in zip(named_distances.items(), colours, strict=True):
        shares = np.histogram(distances, edges)[0] / len(distances)
        traces.append(line(middles, shares, color=colour, shape="hvh") | {"fill": "tozeroy"})
        # A wide heap is named at its right shoulder, where a narrow one does not stand.
        x, y = (middles[-1], shares.max()) if colour == GREY else (middles[shares.argmax()], shares.max())
        labels.append(
            note(name, colour, x=x, y=y, yanchor="bottom", xanchor="right" if colour == GREY else "center")
        )
    axes = axis(words("study.distances.axis")), axis(words("study.distances.count"), tickformat=".0%")
    return {"data": traces, "layout": layout(*axes, annotations=labels)}


def search_chart(shares: dict[str, list[float]], words: Words) -> Figure:
    traces = [
        line(
            FEATURES,
            np.ones(len(FEATURES)),
            words("control.algorithm.brute"),
            color=GREY,
            dash="dot",
            width=2,
        )
    ]
    for (search, measured), colour in zip(shares.items(), (ACCENT, TRUTH), strict=True):
        traces.append(line(FEATURES, measured, words(f"control.algorithm.{search}"), color=colour, width=2.5))
    across = axis(words("study.search.features"), type="log", tickvals=FEATURES)
    return {"data": traces, "layout": layout(across, axis(words("study.search.share"), tickformat=".0%"))}


def predicted_against_true(truth: np.ndarray, predicted: np.ndarray, words: Words) -> Figure:
    ends = [min(truth.min(), predicted.min()), max(truth.max(), predicted.max())]
    points = line(truth, predicted) | {"mode": "markers", "marker": {"color": ACCENT, "opacity": 0.6}}
    axes = axis(words("report.true")), axis(words("report.predicted"))
    return {"data": [line(ends, ends, color=GREY, dash="dash"), points], "layout": layout(*axes, height=340)}
