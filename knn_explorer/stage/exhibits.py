"""What can take the curve's place beside the map. An exhibit is a list of blocks: charts, text and code."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from knn_explorer.experiment import search_counts, studies
from knn_explorer.experiment.fitted import scikit_learn_can
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.scores import printed_score
from knn_explorer.output.figures.studies import (
    distance_histogram,
    fold_diagram,
    search_chart,
    split_histogram,
)
from knn_explorer.output.script import LIBRARIES, Script
from knn_explorer.runtime import CACHE
from knn_explorer.stage.wire import pack_part
from knn_explorer.state.settings import shows
from knn_explorer.wording import Words

Block = dict[str, Any]


@dataclass(frozen=True)
class Exhibit:
    build: Callable[[Results, Words], list[Block]]
    depends_on: Callable[[Results], Hashable] = lambda results: None  # besides the experiment


def _splits(results: Results, words: Words) -> list[Block]:
    experiment, k = results.experiment, results.k
    scores = studies.accuracy_over_splits(experiment, k)
    spread = {"worst": min(scores), "best": max(scores), "mean": np.mean(scores)}
    text = words("study.splits.summary", count=len(scores), k=k, **spread)
    if len(experiment.test) > studies.MOST_TESTED:
        text += " " + words("study.splits.sampled", rows=studies.MOST_TESTED)
    return [
        {"chart": split_histogram(np.array(scores), float(results.contender().right.mean()), words)},
        {"text": text},
    ]


def _distances(results: Results, words: Words) -> list[Block]:
    experiment, junk = results.experiment, results.settings.data.junk
    spread = studies.distance_spread(experiment)
    named = {
        words("study.distances.without"): studies.distance_spread(experiment.with_settings(junk=0)).relative
    }
    if junk:
        named[words("study.distances.with", count=junk)] = spread.relative
    features = experiment.data.features.shape[1]
    text = words("study.distances.summary", features=features, ratio=spread.nearest_to_farthest)
    return [{"chart": distance_histogram(named, words)}, {"text": text}]


def _search(results: Results, words: Words) -> list[Block]:
    shares = CACHE.get("search counts", search_counts.shares_measured)
    text = words("study.search.summary", k=search_counts.K, rows=search_counts.ROWS)
    return [{"chart": search_chart(shares, words)}, {"text": text}]


def _folds(results: Results, words: Words) -> list[Block]:
    validation, k = results.scores().validation, results.k
    if not validation or k > len(validation.mean):
        return [{"text": words("study.folds.too_few")}]
    *scores, mean = (
        printed_score(each, results.settings, results.base)
        for each in (*validation.by_fold[k - 1], validation.mean[k - 1])
    )
    return [{"chart": fold_diagram(scores, mean, not shows(results.settings, "test"), words)}]


def _code(results: Results, words: Words) -> list[Block]:
    settings = results.settings
    library = LIBRARIES[scikit_learn_can(results.experiment)]
    return [{"code": Script(results.experiment, settings, library, words).text(brief=True)}]


EXHIBITS = {
    "folds": Exhibit(
        _folds,
        lambda results: (results.settings.model.k, results.settings.view, shows(results.settings, "test")),
    ),
    "code": Exhibit(_code, lambda results: results.settings.model.k),
    "splits": Exhibit(_splits, lambda results: results.settings.model.k),
    "distances": Exhibit(_distances),
    "search": Exhibit(_search),
}


def exhibit_part(results: Results, words: Words) -> bytes:
    if not len(results.experiment.test) and results.settings.view.show != "search":
        return pack_part(blocks=[{"text": words("tab.needs_test")}])
    return pack_part(blocks=EXHIBITS[results.settings.view.show].build(results, words))
