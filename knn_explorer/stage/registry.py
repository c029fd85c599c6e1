"""The table of parts: what each depends on, when it is needed, and how it is built."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from knn_explorer.experiment.results import Results
from knn_explorer.stage import parts, scoreboard
from knn_explorer.stage.requests import Request
from knn_explorer.state.settings import ViewSettings
from knn_explorer.wording import Words


@dataclass(frozen=True)
class Part:
    build: Callable[[Results, Words], bytes]
    # Besides the experiment and the language. From the settings alone, so that it is quick.
    depends_on: Callable[[Results, ViewSettings], Hashable]
    after: str | None = "scene"  # which builds what this one needs, or matters more
    is_needed: Callable[[Results, Request], bool] = lambda results, request: True
    waits_for_rest: bool = False  # not begun while the visitor keeps changing things


PARTS = {
    "scene": Part(
        parts.scene_part, lambda results, view: (results.cut, view.regions, view.layer), after=None
    ),
    "pin": Part(parts.pin_part, lambda results, view: (results.cut, view.pin)),
    "scores": Part(
        scoreboard.scores_part,
        lambda results, view: (results.cut, view.layer == "truth", view.score, view.recall, view.regions),
        is_needed=lambda results, request: scoreboard.scores_are_quick(results) or not request.moving,
    ),
    "hover": Part(
        parts.hover_part,
        lambda results, view: (results.cut, view.zoom, parts.hover_depth(results)),
        is_needed=lambda results, request: request.hovering,
    ),
    "opinion": Part(
        scoreboard.second_opinion_part,
        lambda results, view: (results.settings.model.k, view.score, view.recall),
        after="scores",
        waits_for_rest=True,
        is_needed=lambda results, request: not request.moving,
    ),
}
