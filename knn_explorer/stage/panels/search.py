"""The share of rows that a KD-tree measures, as dimensions grow."""

from typing import Any

from knn_explorer.experiment import search_counts
from knn_explorer.experiment.results import Results
from knn_explorer.output.figures.studies import search_chart
from knn_explorer.runtime import CACHE
from knn_explorer.wording import Words


def build(results: Results, words: Words) -> dict[str, Any]:
    shares = CACHE.get("search counts", search_counts.shares_measured)
    text = words("study.search.summary", k=search_counts.K, rows=search_counts.ROWS)
    return {"blocks": [{"chart": search_chart(shares, words)}, {"text": text}]}
