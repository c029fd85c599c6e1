"""The figures of the studies."""

from typing import Any

import numpy as np

from knn_explorer.experiment.search_counts import FEATURES
from knn_explorer.output.figures.style import (
    ACCENT,
    ACCENT_WASH,
    GREY,
    GRID,
    STRONG_ACCENT,
    TRUTH,
    Figure,
    axis,
    hover_title,
    layout,
    line,
    note,
    plain,
    with_hover,
)
from knn_explorer.wording import Words


def split_histogram(accuracies: np.ndarray, ours: float | None, words: Words) -> Figure:
    """Draws how often each accuracy came up, and marks `ours` while the test rows are shown."""
    values, counts = np.unique(accuracies.round(6), return_counts=True)
    if len(values) > 25:
        counts, edges = np.histogram(accuracies, 20)
        values = (edges[:-1] + edges[1:]) / 2
    bars = {"type": "bar", "x": values.tolist(), "y": counts.tolist(), "marker": {"color": ACCENT}}
    if len(values) == 1:
        bars["width"] = 0.01
    top = 1.08 * float(counts.max())
    traces = [with_hover(bars, words("study.splits.count"), "d")]
    if ours is not None:
        marker = line([ours, ours], [0, top], layer="test", color=TRUTH, dash="dash", width=3)
        label = {"text": ["", plain(words("study.splits.ours"))], "textfont": {"color": TRUTH}}
        traces.append(
            marker | label | {"mode": "lines+text", "textposition": "top center", "cliponaxis": False}
        )
    ticks = values.tolist() if len(values) <= 7 else None
    title = hover_title(words("study.splits.hover", value="%{x:.1%}"))
    axes = (
        axis(words("study.splits.axis"), tickformat=".1~%", tickvals=ticks, **title),
        axis(words("study.splits.count"), range=[0, 1.12 * top]),
    )
    return {"data": traces, "layout": layout(*axes)}


def distance_histogram(named_distances: dict[str, np.ndarray], words: Words) -> Figure:
    """Draws the distances on a fixed axis, so that narrowing shows. The last entry is the current one."""
    edges = np.linspace(0, 2.6, 66)
    middles = ((edges[:-1] + edges[1:]) / 2).tolist()
    colours = [GREY, ACCENT][-len(named_distances) :]
    traces, labels = [], []
    for (name, distances), colour in zip(named_distances.items(), colours, strict=True):
        shares = np.histogram(distances, edges)[0] / len(distances)
        heap = line(middles, shares, color=colour, shape="hvh") | {"fill": "tozeroy"}
        traces.append(with_hover(heap, name, ".1%"))
        # A wide heap is named at its right shoulder, where a narrow one does not stand.
        x, y = (middles[-1], shares.max()) if colour == GREY else (middles[shares.argmax()], shares.max())
        labels.append(
            note(name, colour, x=x, y=y, yanchor="bottom", xanchor="right" if colour == GREY else "center")
        )
    title = hover_title(words("study.distances.hover", value="%{x:.2f}"))
    axes = (
        axis(words("study.distances.axis"), **title),
        axis(words("study.distances.count"), tickformat=".0%"),
    )
    return {"data": traces, "layout": layout(*axes, annotations=labels)}


def search_chart(shares: dict[str, list[float]], words: Words) -> Figure:
    styles: list[dict[str, Any]] = [
        {"color": GREY, "dash": "dot", "width": 2},
        *({"color": colour, "width": 2.5} for colour in (ACCENT, TRUTH)),
    ]
    traces = []
    for (search, measured), style in zip(
        ({"brute": [1.0] * len(FEATURES)} | shares).items(), styles, strict=True
    ):
        name = words(f"control.algorithm.{search}")
        traces.append(with_hover(line(FEATURES, measured, name, **style), name, ".1%"))
    title = hover_title(words("study.search.hover", value="%{x:d}"))
    across = axis(words("study.search.features"), type="log", tickvals=FEATURES, **title)
    return {"data": traces, "layout": layout(across, axis(words("study.search.share"), tickformat=".0%"))}


def predicted_against_true(truth: np.ndarray, predicted: np.ndarray, words: Words) -> Figure:
    """Draws a regressor's test rows around the diagonal of perfect predictions."""
    ends = [min(truth.min(), predicted.min()), max(truth.max(), predicted.max())]
    points = line(truth, predicted) | {"mode": "markers", "marker": {"color": ACCENT, "opacity": 0.6}}
    axes = axis(words("report.true")), axis(words("report.predicted"))
    return {"data": [line(ends, ends, color=GREY, dash="dash"), points], "layout": layout(*axes, height=340)}


def fold_diagram(scores: list[str], mean: str, is_sealed: bool, words: Words) -> Figure:
    """Draws a row for each round. One fold judges, the others train, and the test rows take no part."""
    count = len(scores)

    def block(left: float, right: float, top: float, bottom: float, colour: str) -> Figure:
        return {
            "type": "rect",
            "x0": left + 0.04,
            "x1": right - 0.04,
            "y0": top + 0.08,
            "y1": bottom - 0.08,
        } | {"fillcolor": colour, "line": {"width": 0}}

    blocks = [
        block(fold, fold + 1, turn, turn + 1, ACCENT_WASH if fold != turn else STRONG_ACCENT)
        for turn in range(count)
        for fold in range(count)
    ]
    notes = [note(score, "#ffffff", x=turn + 0.5, y=turn + 0.5) for turn, score in enumerate(scores)]
    notes += [
        note(words("study.folds.training"), None, x=count / 2, y=-0.45),
        note(words("study.folds.mean", mean=mean), None, x=count / 2, y=count + 0.5),
        note(words("study.folds.test"), None, x=count + 0.95, y=-0.45),
        note(
            words("study.folds.sealed" if is_sealed else "study.folds.unused"),
            None,
            x=count + 0.95,
            y=count / 2,
        ),
    ]
    axes = (
        axis(words("study.folds.name"), visible=False, range=[0, count + 1.7]),
        axis("", visible=False, range=[count + 1, -1]),
    )
    shapes = [*blocks, block(count + 0.2, count + 1.7, 0, count, GRID)]
    return {
        "data": [],
        "layout": layout(*axes, shapes=shapes, annotations=notes, margin=dict.fromkeys("lrtb", 0)),
    }
