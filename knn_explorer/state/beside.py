"""Maps that stand beside the main one. Each is the same data under a few other settings."""

from dataclasses import replace
from typing import Any, NamedTuple

from knn_explorer.state.changes import change
from knn_explorer.state.datasets import query_pin
from knn_explorer.state.settings import MOST_BESIDE, Settings, Side
from knn_explorer.state.workspace import Workspace


class MapSettings(NamedTuple):
    number: int  # 0 for the main map, which the sliders drive
    settings: Settings
    rival: str | None = None  # another kind of model
    has_own_k: bool = False


def maps_of(settings: Settings) -> list[MapSettings]:
    """Returns the maps from left to right: the first map that was kept, the main one, and the rest."""
    others = []
    for number, side in enumerate(settings.layout.beside, 1):
        given = dict(side)
        rival = given.pop("rival", None)
        others.append(MapSettings(number, _side_settings(settings, given), rival, "k" in given))
    left = others[:1] if others and not others[0].rival else []
    return [*left, MapSettings(0, settings), *others[len(left) :]]


def _side_settings(settings: Settings, given: dict[str, Any]) -> Settings:
    """Returns a side map's settings. A pin that gives every feature gains or loses noise features to suit."""
    side, pin = settings.changed(**given), settings.view.pin
    if not isinstance(pin, tuple) or len(pin) == 2:
        return side
    width = len(pin) - settings.data.junk + side.data.junk
    return side.changed(pin=query_pin((*pin, *[0.0] * width)[:width], side.data))


def keep_map(workspace: Workspace) -> Workspace:
    """Adds a side map with the main map's present model."""
    return _with_side(workspace, tuple(vars(workspace.settings.model).items()))


def choose_rival(workspace: Workspace, rival: str | None) -> Workspace:
    """Puts another kind of model beside the main map, instead of any earlier one. None removes it."""
    layout = workspace.settings.layout
    kept = tuple(side for side in layout.beside if "rival" not in dict(side))
    without = replace(workspace, settings=workspace.settings.changed(beside=kept))
    return _with_side(without, (("rival", rival),)) if rival else without


def _with_side(workspace: Workspace, side: Side) -> Workspace:
    return change(workspace, beside=(*workspace.settings.layout.beside, side)[-MOST_BESIDE:])
