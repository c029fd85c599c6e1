"""The shortest script that gives the score on screen."""

from collections.abc import Hashable
from typing import Any

from knn_explorer.experiment.fitted import scikit_learn_can
from knn_explorer.experiment.results import Results
from knn_explorer.output.script import LIBRARIES, Script
from knn_explorer.wording import Words


def depends_on(results: Results) -> Hashable:
    return results.settings.model.k


def build(results: Results, words: Words) -> dict[str, Any]:
    settings = results.settings
    library = LIBRARIES[scikit_learn_can(results.experiment)]
    return {"blocks": [{"code": Script(results.experiment, settings, library, words).text(brief=True)}]}
