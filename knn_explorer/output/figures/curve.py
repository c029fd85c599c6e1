"""The score against k."""

import math
from typing import Any

import numpy as np

from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.scores import CrossValidation, Scores
from knn_explorer.experiment.truth import TrueAccuracy
from knn_explorer.output.figures.style import ACCENT, ACCENT_WASH, GREY, TRUTH, Figure, axis, layout
from knn_explorer.wording import Words

TICKS = (1, 2, 3, 5, 10, 20, 50, 100, 200)


def score_curve(
    experiment: Experiment, scores: Scores, truth: TrueAccuracy | None, score_name: str, words: Words
) -> Figure:
    """k runs on a log scale, because most of what happens, happens at small k."""
    train = "curve.train" if len(experiment.shown) == len(experiment.labels) else "curve.train_sample"
    traces = [
        # The stage draws an "ink" trace in the theme's text colour.
        _line(scores.test, words("curve.test"), width=2.2) | {"meta": "ink"},
        _line(scores.train, words(train), color=GREY, width=2, dash="dot"),
    ]
    if scores.validation:
        traces += _validation_traces(scores.validation, words)
    labels = []
    if truth:
        bayes = np.full(experiment.k_max, truth.bayes)
        traces.append(_line(truth.by_k, words("curve.true"), color=TRUTH, width=2.5))
        traces.append(_line(bayes, "", color=TRUTH, width=1.5, dash="dash") | {"showlegend": False})
        label = {
            "text": words("curve.bayes", accuracy=truth.bayes),
            "font": {"color": TRUTH},
            "showarrow": False,
        }
        labels.append(label | {"xref": "paper", "x": 1, "y": truth.bayes, "yanchor": "bottom"})
    lowest = min((value for trace in traces for value in trace["y"] if value is not None), default=0)
    reach = np.log10(max(2, experiment.k_max))
    xaxis = axis("k", type="log", tickvals=TICKS, range=[-0.03 * reach, 1.03 * reach], showgrid=False)
    floor = min(0.9, lowest)
    yaxis = axis(
        score_name, tickformat=".0%", range=[floor - (1 - floor) / 25, 1 + (1 - floor) / 25], nticks=6
    )
    margin = {"l": 62, "r": 8, "t": 8, "b": 38}
    return {
        "data": traces,
        "layout": layout(xaxis, yaxis, margin=margin, showlegend=True, annotations=labels),
    }


def _validation_traces(validation: CrossValidation, words: Words) -> list[dict[str, Any]]:
    name = words("curve.validation_sample" if validation.sampled else "curve.validation")
    unlisted = {"showlegend": False}
    low, high = (np.clip(validation.mean + side * validation.error, 0, 1) for side in (-1, 1))
    best = {"x": [validation.best_k], "y": [float(validation.mean.max())], "name": words("curve.best")}
    return [
        _line(low, "", width=0) | unlisted,
        _line(high, words("curve.error"), width=0) | unlisted | {"fill": "tonexty", "fillcolor": ACCENT_WASH},
        _line(validation.mean, name, color=ACCENT, width=2.5),
        best | unlisted | {"type": "scatter", "mode": "markers", "cliponaxis": False}
        | {"marker": {"symbol": "star", "size": 15, "color": ACCENT}},
    ]  # fmt: skip


def _line(by_k: np.ndarray, name: str, **style: object) -> dict[str, Any]:
    ks = list(range(1, len(by_k) + 1))
    values = [None if math.isnan(value) else value for value in by_k.round(4).tolist()]
    return {"type": "scatter", "mode": "lines", "x": ks, "y": values, "name": name, "line": style}
