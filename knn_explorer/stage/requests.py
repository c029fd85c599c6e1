"""What the browser says: what the visitor is doing, and numbered edits."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from knn_explorer.data.brushes import Dab
from knn_explorer.data.drawing import class_choices
from knn_explorer.state import changes, navigation
from knn_explorer.state.kinds import read_coordinates
from knn_explorer.state.settings import KINDS, SLIDERS
from knn_explorer.state.workspace import Workspace

SET_BY_STAGE = (*SLIDERS, "pin", "through", "zoom", "present")
WIDEST_MAP = 1920


@dataclass(frozen=True)
class Request:
    number: int = 0
    width: int = 0  # of the map in pixels; 0 until the browser has laid it out
    moving: bool = False  # a drag is under way
    hovering: bool = False

    @classmethod
    def read(cls, said: Mapping[str, Any]) -> "Request":
        width = min(WIDEST_MAP, max(0, int(said["width"])))
        return cls(int(said["number"]), width, bool(said["moving"]), bool(said["hovering"]))


def is_slow(edit: Mapping[str, Any]) -> bool:
    """Opening a link may mean reading the served file another way."""
    return "open" in edit


def apply_edit(workspace: Workspace, edit: Mapping[str, Any]) -> Workspace:
    if "set" in edit:
        values = {}
        for name in edit["set"].keys() & set(SET_BY_STAGE):
            with suppress(ValueError):  # such as a zoom past what floats can tell apart
                values[name] = KINDS[name].read(str(edit["set"][name]))
        return changes.change(workspace, **values)
    if "tool" in edit:
        x, y, reach_x, reach_y = read_coordinates(edit["brush"], 4)
        label = int(edit["label"]) % len(class_choices(workspace.base))
        dab = Dab(x, y, reach_x, reach_y, label, read_coordinates(edit["view"], 4))
        return changes.draw(workspace, edit["tool"], edit["stroke"], dab)
    if "step" in edit:
        return changes.step_drawing(workspace, edit["step"])
    if "bringBack" in edit:
        return changes.bring_back_drawing(workspace)
    if "open" in edit and "backup" in edit:
        return navigation.resume(workspace, edit["backup"], edit["lastScreen"], edit["open"])
    if "open" in edit:
        return navigation.open_link(workspace, edit["open"])
    return changes.with_notices(workspace) if "dismiss" in edit else workspace
