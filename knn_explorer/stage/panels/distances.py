"""How far apart rows lie, with and without noise features."""

from typing import Any

from knn_explorer.experiment import studies
from knn_explorer.experiment.results import Results
from knn_explorer.output.figures.studies import distance_histogram
from knn_explorer.wording import Words


def build(results: Results, words: Words) -> dict[str, Any]:
    experiment, junk = results.experiment, results.settings.data.junk
    spread = studies.distance_spread(experiment)
    named = {
        words("study.distances.without"): studies.distance_spread(experiment.with_settings(junk=0)).relative
    }
    if junk:
        named[words("study.distances.with", count=junk)] = spread.relative
    features = experiment.data.features.shape[1]
    text = words("study.distances.summary", features=features, ratio=spread.nearest_to_farthest)
    return {"blocks": [{"chart": distance_histogram(named, words)}, {"text": text}]}
