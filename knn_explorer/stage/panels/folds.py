"""The cross-validation folds and their scores."""

from collections.abc import Hashable
from typing import Any

from knn_explorer.experiment.results import Results
from knn_explorer.experiment.scores import printed_score
from knn_explorer.output.figures.studies import fold_diagram
from knn_explorer.state.settings import shows
from knn_explorer.wording import Words


def depends_on(results: Results) -> Hashable:
    return results.settings.model.k, results.settings.view, shows(results.settings, "test")


def build(results: Results, words: Words) -> dict[str, Any]:
    validation, k = results.scores().validation, results.k
    if not validation or k > len(validation.mean):
        return {"blocks": [{"text": words("study.folds.too_few")}]}
    *scores, mean = (
        printed_score(each, results.settings, results.base)
        for each in (*validation.by_fold[k - 1], validation.mean[k - 1])
    )
    return {"blocks": [{"chart": fold_diagram(scores, mean, not shows(results.settings, "test"), words)}]}
