"""Which screens a page holds, and the values at which each one's controls are recorded."""

import math
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from knn_explorer.data.catalogue import CANVAS, SOURCES, TYPED
from knn_explorer.state.changes import change
from knn_explorer.state.datasets import options_for, shows_pictures
from knn_explorer.state.kinds import Choice, Flag
from knn_explorer.state.navigation import go_to_lesson
from knn_explorer.state.settings import KINDS, LessonSettings, shows
from knn_explorer.state.table_changes import choose_data
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import InputError, Message

# From the most values to the fewest. A screen's own value is always recorded too.
SLIDER_VALUES: list[dict[str, list[float]]] = [
    {"weighting": [0, 1, 2], "train": [25, 50, 75]},
    {"weighting": [0, 1], "train": [25, 50, 75]},
    {"weighting": [0, 1], "train": [50, 75]},
    {"weighting": [0, 1], "train": []},
    {"weighting": [], "train": []},
]
# A lesson's words invite the student to move its sliders, so each keeps at least two values.
LESSON_SLIDER_VALUES = SLIDER_VALUES[:3]
EXERCISES = 6
MOST_VARIANTS = 30  # of one lesson's screen
# These stand in for the pad: a 2 and a 7, as `data.ink` writes them.
DRAWN_DIGITS = ["QSVKfHqKuSqdfoR2v2", "PLvLleb3"]
SHIFTS = [(0, 0), (1, 0), (2, 0)]
Variant = tuple[tuple[str, Any], ...]  # one recorded value for each of a screen's recorded settings


@dataclass(frozen=True, eq=False)
class Screen:
    """A dataset, or a lesson's question or answer. Each combination of its recorded values is a variant."""

    workspace: Workspace
    recorded_values: dict[str, list[Any]]  # by setting, the screen's own value first

    @property
    def name(self) -> str:
        """Returns the shortest link to this screen."""
        lesson = self.workspace.settings.lesson
        return lesson_name(lesson) if lesson.id else f"data={self.workspace.settings.data.name}"

    @property
    def is_lesson(self) -> bool:
        return bool(self.workspace.settings.lesson.id)

    def variants(self) -> list[Variant]:
        """Returns every variant, the screen's own first and the last setting changing fastest."""
        names = self.recorded_values
        return [tuple(zip(names, values, strict=True)) for values in product(*names.values())]

    def at(self, variant: Variant) -> Workspace:
        """Returns the workspace with these values set."""
        workspace, lesson, values = self.workspace, self.workspace.settings.lesson, dict(variant)
        if values.get("numbers", lesson.numbers) != lesson.numbers:
            workspace = go_to_lesson(workspace, lesson.id, lesson.revealed, values["numbers"])
        return change(
            workspace, **{name: value for name, value in values.items() if value != workspace.settings[name]}
        )

    def reductions(self) -> list["Screen"]:
        """Returns this screen with ever fewer values on its sliders, starting with all of them."""
        found = [self]
        for allowed in LESSON_SLIDER_VALUES if self.is_lesson else SLIDER_VALUES:
            fewer = {
                name: [own, *(value for value in others if value in allowed.get(name, others))]
                for name, (own, *others) in self.recorded_values.items()
            }
            if fewer != found[-1].recorded_values:
                found.append(Screen(self.workspace, fewer))
        return found


def lesson_name(lesson: LessonSettings) -> str:
    """Returns the name of the screen that shows this lesson's question or answer."""
    return f"lesson={lesson.id}" + "&reveal=1" * lesson.revealed


def screen_of(workspace: Workspace) -> Screen:
    """Returns the screen that is open, with values to record for each control that it shows."""
    settings, sliders = workspace.settings, SLIDER_VALUES[0]
    wanted: dict[str, list[Any]] = {name: values for name, values in sliders.items() if shows(settings, name)}
    if lesson := workspace.course.screen_of(settings.lesson):
        with_new_numbers = replace(settings.lesson, numbers=settings.lesson.numbers + 1)
        if workspace.course.screen_of(with_new_numbers) != lesson:
            wanted = {"numbers": list(range(EXERCISES))} | wanted
        others = [name for name in lesson[1] if name in KINDS and name not in ("k", *sliders)]
        wanted |= {name: _values_of(name, workspace) for name in others}
        if settings.lesson.revealed and shows_pictures(settings, workspace.base):
            wanted |= {"ink": DRAWN_DIGITS, "shift": SHIFTS}
    recorded = {name: list(dict.fromkeys([settings[name], *values])) for name, values in wanted.items()}
    while math.prod(map(len, recorded.values())) > MOST_VARIANTS:
        max((values for name, values in recorded.items() if name != "numbers"), key=len).pop()
    return Screen(workspace, recorded)


def _values_of(name: str, workspace: Workspace) -> list[Any]:
    """Returns the values to record for one of a lesson's own controls."""
    settings, kind = workspace.settings, KINDS[name]
    if isinstance(kind, Choice):
        return options_for(name, settings, workspace.base)
    if isinstance(kind, Flag):
        return [False, True]
    return [0, 10, 100] if name == "junk" else [0, 1, 2]


def dataset_screens(workspace: Workspace) -> list[Screen]:
    """Returns the served table if there is one, or else the built-in data that needs no drawing or typing."""
    if workspace.files:
        return [screen_of(workspace)]
    return [screen_of(choose_data(workspace, name)) for name in SOURCES if name not in (CANVAS, TYPED)]


def lesson_screens(workspace: Workspace, ids: list[str]) -> list[Screen]:
    """Returns the question and the answer of each of these lessons."""
    return [screen_of(go_to_lesson(workspace, name, revealed)) for name in ids for revealed in (False, True)]


def linked_screens(workspace: Workspace) -> list[Screen]:
    """Returns the screen that is open, and for a lesson its other half: the question or the answer."""
    lesson = workspace.settings.lesson
    other = [go_to_lesson(workspace, lesson.id, not lesson.revealed, lesson.numbers)] if lesson.id else []
    return [screen_of(each) for each in (workspace, *other)]


def require_as_asked(workspace: Workspace) -> None:
    """Refuses a link that fell back on a default, which a recording would keep unnoticed."""
    if workspace.notices:
        cause = workspace.notices[0]
        if cause.key == "link.bad_value":
            cause = Message("published.bad_value", **cause.values)
        raise InputError("published.bad_link", cause=cause)
