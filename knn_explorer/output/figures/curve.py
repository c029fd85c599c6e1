"""The score against k."""

from typing import Any

import numpy as np

from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.scores import ERRORS, Scores, as_shown, score_name
from knn_explorer.experiment.truth import TrueAccuracy
from knn_explorer.output.figures.style import (
    ACCENT,
    ACCENT_WASH,
    GREY,
    TRUTH,
    Figure,
    Trace,
    axis,
    hover_title,
    layout,
    line,
    note,
    with_hover,
)
from knn_explorer.state.settings import Settings
from knn_explorer.wording import Words

TICKS = (1, 2, 5, 10, 20, 50, 100, 200)


def score_curve(
    experiment: Experiment, scores: Scores, truth: TrueAccuracy | None, settings: Settings, words: Words
) -> Figure:
    """Draws the scores against k, on a log scale because most of what happens, happens at small k."""

    def curve(by_k: np.ndarray, label: str, layer: str | None, **style: object) -> Trace:
        trace = line(range(1, len(by_k) + 1), as_shown(by_k, settings), label, layer, **style)
        return with_hover(trace, label, ".1%" if is_share else ",.4~g") if label else trace

    is_share, is_error = not experiment.is_regression, settings.view.score in ("error", *ERRORS)
    limits = (0, 1) if is_share else (0, np.inf) if is_error else (-np.inf, 1)
    train = "curve.train" if len(experiment.shown) == len(experiment.labels) else "curve.train_sample"
    traces = [curve(scores.train, words(train), "train_curve", color=GREY, width=2, dash="dot")]
    if len(experiment.test):
        traces.append(curve(scores.test, words("curve.test"), "test_curve", width=2))
    if validation := scores.validation:
        name = words("curve.validation_sample" if validation.sampled else "curve.validation")
        low, high = (np.clip(validation.mean + side * validation.error, *limits) for side in (-1, 1))
        best = line(
            [validation.best_k],
            [as_shown(validation.mean[validation.best_k - 1], settings)],
            layer="validation_curve",
        )
        best["meta"]["layers"].append("best")
        traces += [
            curve(low, "", "validation_curve", width=0),
            curve(high, "", "validation_curve", width=0) | {"fill": "tonexty", "fillcolor": ACCENT_WASH},
            curve(validation.mean, name, "validation_curve", color=ACCENT, width=2.5),
            best
            | {
                "mode": "markers",
                "cliponaxis": False,
                "marker": {"symbol": "star", "size": 15, "color": ACCENT},
            },
        ]
    if truth:
        bayes = np.full(experiment.k_max, truth.bayes)
        traces.append(curve(truth.by_k, words("curve.true"), "scores", color=TRUTH, width=2.5))
        traces.append(curve(bayes, words("curve.bayes"), None, color=TRUTH, width=1.5, dash="dash"))
    values = [value for trace in traces for value in trace["y"] if value is not None]
    bottom, top = (0, max([0.1 * is_share, *values]) or 1) if is_error else (max(-1, min([0.9, *values])), 1)
    reach, room = np.log10(max(2, experiment.k_max)), (top - bottom) / 25
    xaxis = axis(
        "k",
        type="log",
        tickvals=TICKS,
        tickangle=0,
        range=[-0.03 * reach, 1.02 * reach],
        showgrid=False,
        **hover_title("k = %{x:d}"),
    )
    yaxis = axis(
        words(score_name(settings, experiment)),
        tickformat=".0%" if is_share else "",
        range=[bottom - room, top + room],
        nticks=6,
    )
    above: dict[str, Any] = {"xref": "paper", "yref": "paper", "y": 1, "yanchor": "bottom"}
    ends = [
        note(words("curve.overfitting"), x=0, xanchor="left", **above),
        note(words("curve.underfitting"), x=1, xanchor="right", **above),
    ]
    margin = {"l": 62, "r": 8, "t": 22, "b": 38}
    return {"data": traces, "layout": layout(xaxis, yaxis, margin=margin, annotations=ends)}
