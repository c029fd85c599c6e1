"""Each class's colour and marker. They go by its name or its index in the dataset, so they never shift."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

# The first eight follow Okabe and Ito's colour-blind safe hues, tuned to show on light and dark.
COLOURS = (
    *("#1f7fd1", "#e69500", "#00a078", "#d5489b", "#d9480f", "#56b4e9", "#a9a018", "#8a8f98"),
    *("#8c5bd6", "#a9714b", "#17a9b8", "#f07f86", "#5f9e2f", "#5c6bc0", "#c08fd8", "#b8405e"),
    *("#6f8f7f", "#d4b070", "#4f8aa3", "#74c69d"),
)


def _polygon(
    corners: int, turn: float = 0, size: float = 1, dent: float = 0, wide: float = 1
) -> list[list[float]]:
    """Returns corners on a circle from the top, as screen offsets. A dent between them makes a star."""
    radii = np.tile([1, dent] if dent else [1], corners) * size
    angles = 2 * np.pi * (np.arange(len(radii)) / len(radii) + turn)
    return np.column_stack([radii * np.sin(angles) * wide, -radii * np.cos(angles) / wide]).round(3).tolist()


def _cross() -> list[list[float]]:
    arm = np.array([-0.42 - 1.15j, 0.42 - 1.15j, 0.42 - 0.42j])
    corners = np.outer(np.exp(2j * np.pi * np.arange(4) / 4), arm).ravel()
    return np.column_stack([corners.real, corners.imag]).round(3).tolist()


# None is a slanted cross, which marks a mistake.
SHAPES: dict[str, list[list[float]]] = {
    "circle": _polygon(16),
    "square": _polygon(4, 1 / 8, 1.25),
    "triangle-up": _polygon(3, size=1.35),
    "diamond": _polygon(4, size=1.25),
    "triangle-down": _polygon(3, 1 / 2, 1.35),
    "cross": _cross(),
    "star": _polygon(5, size=1.4, dent=0.5),
    "hexagon": _polygon(6, 1 / 12, 1.1),
    "pentagon": _polygon(5, size=1.15),
    "triangle-left": _polygon(3, 3 / 4, 1.35),
    "triangle-right": _polygon(3, 1 / 4, 1.35),
    "diamond-tall": _polygon(4, size=1.1, wide=0.75),
    "diamond-wide": _polygon(4, size=1.1, wide=1.33),
    "hexagram": _polygon(6, size=1.3, dent=0.58),
    "half-moon": [[-1.2, 0.6], [-0.85, -0.3], [0, -0.7], [0.85, -0.3], [1.2, 0.6]],
    "star-diamond": _polygon(4, 0, 1.45, 0.45),
    "star-triangle-up": _polygon(3, 0, 1.45, 0.33),
    "star-triangle-down": _polygon(3, 1 / 2, 1.45, 0.33),
    "hourglass": [[-1, -1], [1, -1], [-1, 1], [1, 1]],
    "bowtie": [[-1, -1], [-1, 1], [1, -1], [1, 1]],
}


class Style(NamedTuple):
    colour: str
    outline: list[list[float]]


NAMED_COLOURS = {
    "#e03131": ("red", "红"),
    "#2f9e44": ("green", "绿"),
    COLOURS[0]: ("blue", "蓝"),
    COLOURS[1]: ("orange", "橙"),
    "#d4b500": ("yellow", "黄"),
    COLOURS[8]: ("purple", "violet", "紫"),
    "#f06595": ("pink", "粉", "粉红"),
    COLOURS[9]: ("brown", "棕"),
    COLOURS[7]: ("grey", "gray", "灰"),
    COLOURS[10]: ("cyan", "青"),
}
LEVELS = 32  # of the scale for values
ALIKE = 80  # as a distance between colours, in steps of red, green and blue


def styles_of(names: Sequence[object]) -> list[Style]:
    """Returns a style for every class there can be. A class called Red is red, and no other is near it."""
    words = [str(name).casefold().removesuffix("色") for name in names]
    named = {
        label: colour
        for colour, own in NAMED_COLOURS.items()
        for label, word in enumerate(words)
        if word in own
    }
    # Two names for one colour must still be told apart.
    named = {label: colour for colour, label in {colour: label for label, colour in named.items()}.items()}
    rest = iter(
        sorted(
            (colour for colour in COLOURS if colour not in named.values()),
            key=lambda colour: any(_gap(colour, taken) < ALIKE for taken in named.values()),
        )
    )
    return [Style(named.get(label) or next(rest), outline) for label, outline in enumerate(SHAPES.values())]


def _gap(one: str, other: str) -> float:
    return math.dist(*(bytes.fromhex(colour[1:]) for colour in (one, other)))


def scale_styles() -> list[Style]:
    """Returns styles for values from low to high. They grow lighter, and both ends show on light and dark."""
    anchors = np.array(
        [list(bytes.fromhex(colour)) for colour in ("5b3fb0", "2f7fc1", "1fa88f", "8fc43f", "f2c200")]
    )
    positions = np.linspace(0, len(anchors) - 1, LEVELS)
    colours = np.column_stack([np.interp(positions, range(len(anchors)), channel) for channel in anchors.T])
    return [Style(f"#{bytes(colour.round().astype(np.uint8)).hex()}", SHAPES["circle"]) for colour in colours]


def levels_of(values: np.ndarray, low: float, high: float) -> np.ndarray:
    return np.rint((LEVELS - 1) * np.clip((values - low) / (high - low or 1), 0, 1)).astype(np.uint8)
