"""What the browser says: what it holds, and numbered edits that it repeats until they are confirmed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from knn_explorer.data.brushes import Dab
from knn_explorer.data.drawing import class_choices
from knn_explorer.kinds import read_coordinates
from knn_explorer.lessons import LESSONS
from knn_explorer.settings import KINDS, MAX_K, SLIDERS
from knn_explorer.visit import Visit
from knn_explorer.wording import InputError

SET_BY_STAGE = (*SLIDERS, "pin", "zoom", "present")
WIDEST_MAP = 1920


@dataclass(frozen=True)
class Request:
    number: int = 0
    width: int = 0  # of the map in pixels; 0 until the browser has laid it out
    moving: bool = False  # a drag is under way
    idle: bool = False  # nothing has happened for a moment
    hovering: bool = False
    held: Mapping[str, str] = field(default_factory=dict)  # the key of each part that the browser holds
    frames: frozenset[int] = frozenset()  # the values of k that it holds a map for


@dataclass
class Conversation:
    """One visitor's side of the exchange."""

    request: Request = field(default_factory=Request)
    applied: int = 0
    # A new picture goes out alone, since redrawing anything with it would hold it up in the browser.
    # This names what then still shows an earlier setting, "tabs" or "page", until the browser asks again.
    due: str | None = None

    def receive(self, visit: Visit, said: Mapping[str, Any]) -> None:
        self.request = Request(
            number=int(said["number"]),
            width=min(WIDEST_MAP, max(0, int(said["width"]))),
            moving=bool(said["moving"]),
            idle=bool(said["idle"]),
            hovering=bool(said["hovering"]),
            held=dict(said["held"]),
            frames=frozenset(
                k for first, count in said["frames"] for k in range(first, first + min(count, MAX_K))
            ),
        )
        # After a restart, edits wait until the browser has noticed and put its state in front of them.
        if said["visit"] != visit.id:
            return
        for edit in said["edits"]:
            if edit["number"] > self.applied:
                self.applied = edit["number"]
                try:
                    _apply(visit, edit)
                except InputError as error:
                    visit.notices = [error.message]


def _apply(visit: Visit, edit: Mapping[str, Any]) -> None:
    if "set" in edit:
        changes = {}
        for name in edit["set"].keys() & set(SET_BY_STAGE):
            with suppress(ValueError):  # such as a zoom past what floats can tell apart
                changes[name] = KINDS[name].read(str(edit["set"][name]))
        visit.change(**changes)
    elif "tool" in edit:
        x, y, reach_x, reach_y = read_coordinates(edit["brush"], 4)
        label = int(edit["label"]) % len(class_choices(visit.results.base))
        visit.draw(edit["tool"], edit["stroke"], Dab(x, y, reach_x, reach_y, label, visit.results.bounds))
    elif "step" in edit:
        visit.step_drawing(edit["step"])
    elif "mistake" in edit:
        visit.step_through_mistakes(1)
    elif edit.get("lesson") in (0, *LESSONS):
        if edit["lesson"] != visit.settings.lesson:
            visit.open_lesson(edit["lesson"])
    elif "restore" in edit:
        visit.restore(edit["restore"])
    elif "dismiss" in edit:
        visit.notices = []
