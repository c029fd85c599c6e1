"""The test score over 100 other splits of the same rows."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from knn_explorer.experiment import studies
from knn_explorer.experiment.results import Results
from knn_explorer.output.figures.studies import split_histogram
from knn_explorer.state.settings import shows
from knn_explorer.wording import Words


def depends_on(results: Results) -> Hashable:
    return results.settings.model.k, shows(results.settings, "test")


def build(results: Results, words: Words) -> dict[str, Any]:
    experiment, k = results.experiment, results.k
    scores = studies.accuracy_over_splits(experiment, k)
    spread = {"worst": min(scores), "best": max(scores), "mean": np.mean(scores)}
    text = words("study.splits.summary", count=len(scores), k=k, **spread)
    if len(experiment.test) > studies.MOST_TESTED:
        text += " " + words("study.splits.sampled", rows=studies.MOST_TESTED)
    return {
        "blocks": [
            {"chart": split_histogram(np.array(scores), float(results.scored_model().right.mean()), words)},
            {"text": text},
        ]
    }
