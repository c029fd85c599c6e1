"""The test score over 100 other splits of the same rows."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from knn_explorer.experiment import studies
from knn_explorer.experiment.results import Results
from knn_explorer.output.figures.studies import split_histogram
from knn_explorer.state.settings import shows
from knn_explorer.wording import Words

# One search serves every k up to its depth, and a shallow one is several times quicker.
USUAL_DEPTH = 25


def depends_on(results: Results) -> Hashable:
    return results.settings.model.k, shows(results.settings, "test")


def build(results: Results, words: Words) -> dict[str, Any]:
    experiment, k = results.experiment, results.k
    depth = experiment.usable_k(USUAL_DEPTH) if k <= USUAL_DEPTH else experiment.k_max
    scores = results.cached(("splits", depth), lambda: studies.accuracy_over_splits(experiment, depth))[
        :, k - 1
    ]
    if not len(scores):
        return {"blocks": [{"text": words("tab.needs_test")}]}
    spread = {"worst": scores.min(), "best": scores.max(), "mean": scores.mean()}
    text = words("study.splits.summary", count=len(scores), k=k, **spread)
    if len(experiment.test) > studies.MOST_TESTED:
        text += " " + words("study.splits.sampled", rows=studies.MOST_TESTED)
    # Among the other splits, this one's score cannot be picked out unless it is marked.
    ours = None
    if shows(results.settings, "test"):
        ours = float(np.mean(results.report.predicted == results.report.truth))
    return {"blocks": [{"chart": split_histogram(scores, ours, words)}, {"text": text}]}
