"""The table of a map's parts: what each depends on, when it is needed, and how it is built."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from knn_explorer.experiment.results import Results
from knn_explorer.stage import answers, panels, parts, scoreboard
from knn_explorer.stage.requests import Request
from knn_explorer.state.settings import ViewSettings, shows
from knn_explorer.wording import Words


@dataclass(frozen=True)
class Part:
    build: Callable[[Results, Words], bytes]
    # Besides the experiment and the language. From the settings alone, so that it is quick.
    depends_on: Callable[[Results, ViewSettings], Hashable]
    after: str | None = "scene"  # the part that is built first
    applies: Callable[[Results], bool] = lambda results: True
    is_needed: Callable[[Results, Request], bool] = lambda results, request: True  # just now
    waits_for_rest: bool = False  # not begun while the visitor keeps changing things
    is_main_only: bool = False


def _has_pin(results: Results) -> bool:
    return not results.rival and shows(results.settings, "pin")


PARTS = {
    "scene": Part(
        parts.scene_part,
        lambda results, view: (results.projection_key, view.regions, view.layer, results.shows_pictures),
        after=None,
    ),
    "pin": Part(
        answers.pin_part,
        lambda results, view: (results.projection_key, results.pin_key, shows(results.settings, "test")),
        applies=_has_pin,
    ),
    "scores": Part(
        scoreboard.scores_part,
        lambda results, view: (
            results.projection_key,
            view.layer == "truth",
            view.score,
            view.recall,
            view.regions,
            results.shows_pictures,
        ),
        is_needed=lambda results, request: scoreboard.scores_are_quick(results) or not request.moving,
    ),
    "panel": Part(
        panels.panel_part,
        lambda results, view: panels.depends_on(results),
        applies=lambda results: (
            panels.panel_of(results.settings).has_part and panels.is_shown(results.settings)
        ),
        is_needed=lambda results, request: (
            panels.panel_of(results.settings).explains_pin or not request.moving
        ),
        is_main_only=True,
    ),
    "hover": Part(
        answers.hover_part,
        lambda results, view: (results.projection_key, view.zoom, answers.hover_depth(results)),
        applies=lambda results: _has_pin(results) and not results.shows_pictures,
        is_needed=lambda results, request: request.hovering,
    ),
    "crosscheck": Part(
        scoreboard.crosscheck_part,
        lambda results, view: (results.settings.model.k, view.score, view.recall),
        after="scores",
        applies=lambda results: not results.settings.lesson.id and not results.settings.layout.beside,
        is_needed=lambda results, request: not request.moving,
        waits_for_rest=True,
    ),
}
