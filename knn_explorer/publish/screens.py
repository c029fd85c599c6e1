"""Which screens a page holds, and the stops at which each one's controls are recorded."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from knn_explorer.data.catalogue import CANVAS, SOURCES, TYPED
from knn_explorer.state.changes import change
from knn_explorer.state.datasets import options_for, shows_pictures
from knn_explorer.state.kinds import Choice, Flag
from knn_explorer.state.navigation import go_to_lesson
from knn_explorer.state.settings import KINDS, shows
from knn_explorer.state.table_changes import choose_data
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import InputError, Message

# From the most stops to the fewest. A screen's own value is always among them.
SLIDER_STOPS: list[dict[str, list[float]]] = [
    {"weighting": [0, 1, 2], "train": [25, 50, 75]},
    {"weighting": [0, 1], "train": [25, 50, 75]},
    {"weighting": [0, 1], "train": [50, 75]},
    {"weighting": [0, 1], "train": []},
    {"weighting": [], "train": []},
]
EXERCISES = 6
MOST_VARIANTS = 30  # of one lesson's screen
# In place of the pad: a 2 and a 7, as `data.ink` writes them.
DRAWN_DIGITS = ["QSVKfHqKuSqdfoR2v2", "PLvLleb3"]
SHIFTS = [(0, 0), (1, 0), (2, 0)]
Stops = dict[str, list[Any]]


@dataclass(frozen=True, eq=False)
class Screen:
    workspace: Workspace
    stops: Stops  # by setting, its own value first

    @property
    def name(self) -> str:
        """As a link names it."""
        lesson, data = self.workspace.settings.lesson, self.workspace.settings.data
        return f"lesson={lesson.id}" + "&reveal=1" * lesson.revealed if lesson.id else f"data={data.name}"

    @property
    def count(self) -> int:
        return math.prod(map(len, self.stops.values()))

    def variants(self) -> Iterator[dict[str, Any]]:
        """Its own settings come first."""
        return (dict(zip(self.stops, values, strict=True)) for values in product(*self.stops.values()))

    def at(self, values: dict[str, Any]) -> Workspace:
        workspace, lesson = self.workspace, self.workspace.settings.lesson
        if values.get("numbers", lesson.numbers) != lesson.numbers:
            workspace = go_to_lesson(workspace, lesson.id, lesson.revealed, values["numbers"])
        return change(
            workspace, **{name: value for name, value in values.items() if value != workspace.settings[name]}
        )

    def within(self, most: int) -> "Screen":
        """With as many stops on its sliders as that many variants allow. A lesson keeps its controls."""
        settings = self.workspace.settings
        if settings.lesson.id:
            return self
        every = (screen_of(self.workspace, stops) for stops in SLIDER_STOPS)
        return next(
            (screen for screen in every if screen.count <= most), screen_of(self.workspace, SLIDER_STOPS[-1])
        )


def screen_of(workspace: Workspace, slider_stops: dict[str, list[float]] = SLIDER_STOPS[0]) -> Screen:
    settings = workspace.settings
    wanted: Stops = {name: stops for name, stops in slider_stops.items() if shows(settings, name)}
    if lesson := workspace.course.screen_of(settings.lesson):
        if (
            workspace.course.screen_of(replace(settings.lesson, numbers=settings.lesson.numbers + 1))
            != lesson
        ):
            wanted = {"numbers": list(range(EXERCISES))} | wanted
        others = [name for name in lesson[1] if name in KINDS and name not in ("k", *slider_stops)]
        wanted |= {name: _stops_of(name, workspace) for name in others}
        if settings.lesson.revealed and shows_pictures(settings, workspace.base):
            wanted |= {"ink": DRAWN_DIGITS, "shift": SHIFTS}
    stops = {name: list(dict.fromkeys([settings[name], *values])) for name, values in wanted.items()}
    while math.prod(map(len, stops.values())) > MOST_VARIANTS:
        max((values for name, values in stops.items() if name != "numbers"), key=len).pop()
    return Screen(workspace, stops)


def _stops_of(name: str, workspace: Workspace) -> list[Any]:
    settings, kind = workspace.settings, KINDS[name]
    if isinstance(kind, Choice):
        return options_for(name, settings, workspace.base)
    if isinstance(kind, Flag):
        return [False, True]
    return [0, 10, 100] if name == "junk" else [0, 1, 2]


def dataset_screens(workspace: Workspace) -> list[Screen]:
    """The served table if there is one; or else the built-in data that needs no drawing or typing."""
    if workspace.files:
        return [screen_of(workspace)]
    return [screen_of(choose_data(workspace, name)) for name in SOURCES if name not in (CANVAS, TYPED)]


def lesson_screens(workspace: Workspace, ids: list[str]) -> list[Screen]:
    return [screen_of(go_to_lesson(workspace, name, revealed)) for name in ids for revealed in (False, True)]


def linked_screens(workspace: Workspace) -> list[Screen]:
    """The one that is open. A lesson has two: its question and its answer."""
    lesson = workspace.settings.lesson
    other = [go_to_lesson(workspace, lesson.id, not lesson.revealed, lesson.numbers)] if lesson.id else []
    return [screen_of(each) for each in (workspace, *other)]


def require_as_asked(workspace: Workspace) -> None:
    """The live page would fall back on a default, with a note. A recording would keep it unnoticed."""
    if workspace.notices:
        cause = workspace.notices[0]
        if cause.key == "link.bad_value":
            cause = Message("published.bad_value", **cause.values)
        raise InputError("published.bad_link", cause=cause)
