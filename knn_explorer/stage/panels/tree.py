"""The steps of a KD-tree's search for the pin's neighbours."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from knn_explorer.experiment.results import Results
from knn_explorer.experiment.tree_search import search_tree
from knn_explorer.wording import Words


def depends_on(results: Results) -> Hashable:
    return results.pin_key, results.settings.model.k


def build(results: Results, words: Words) -> dict[str, Any]:
    search = search_tree(results.pinned, results.k)
    rows = results.experiment.data.row_numbers[search.rows].astype(np.uint32)
    counts = {"k": results.k, "total": len(results.experiment.train)}
    return vars(search) | counts | {"rows": rows, "say": words.section("tree")}
