"""What the browser says that the visitor is doing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

WIDEST_MAP, MOST_DENSITY = 1920, 3


@dataclass(frozen=True)
class Request:
    number: int = 0
    width: int = 0  # of the map in pixels; 0 until the browser has laid it out
    moving: bool = False  # a drag is under way
    hovering: bool = False
    density: float = 1  # the screen's own pixels in each of those

    @classmethod
    def read(cls, said: Mapping[str, Any]) -> "Request":
        width = min(WIDEST_MAP, max(0, int(said["width"])))
        density = min(MOST_DENSITY, max(1, said.get("density", 1)))
        return cls(int(said["number"]), width, bool(said["moving"]), bool(said["hovering"]), density)
