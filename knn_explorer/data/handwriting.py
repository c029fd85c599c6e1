"""Pen strokes as a row of the Digits set: set upright, cropped, fitted to 32x32, counted in 4x4 blocks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

SIDE, BLOCK = 8, 4
BITMAP = SIDE * BLOCK
# In pixels of the bitmap. The set's digits are bold, fill its height, and leave its sides blank.
PEN, WIDEST = 4.5, 24.0
# Across for each step down. Anything flatter is a dash, not a leaning digit.
MOST_SLANT = 1.0
# PIL draws on whole pixels, so it draws this many times larger.
ZOOM = 8

Stroke = Sequence[Sequence[float]]


def as_digit(strokes: Sequence[Stroke]) -> np.ndarray:
    """Returns 64 counts of ink from 0 to 16, row by row. Strokes are lists of (x, y), with y downwards."""
    lines = [np.asarray(stroke, dtype=float) for stroke in strokes if len(stroke)]
    if any(line.ndim != 2 or line.shape[1] != 2 or not np.isfinite(line).all() for line in lines):
        raise ValueError("Expected each stroke to be a list of finite (x, y).")
    bitmap = _inked(_fitted(_upright(lines)) if lines else [])
    return bitmap.reshape(SIDE, BLOCK, SIDE, BLOCK).sum(axis=(1, 3)).ravel()


def shifted(pixels: ArrayLike, across: int, down: int) -> np.ndarray:
    """Returns the picture moved right and down, in the shape it came in. Ink that passes the edge is lost."""
    picture = np.reshape(pixels, (SIDE, SIDE))
    rows, columns = (np.eye(SIDE, k=step, dtype=picture.dtype) for step in (-down, across))
    return (rows @ picture @ columns).reshape(np.shape(pixels))


def _upright(lines: list[np.ndarray]) -> list[np.ndarray]:
    """Removes the strokes' lean. The set's digits lean little, and pixel distance punishes a lean."""
    ys, xs = np.nonzero(_inked(_fitted(lines)))
    slant = np.clip(np.polyfit(ys, xs, 1)[0], -MOST_SLANT, MOST_SLANT)
    return [line - line[:, 1:] * [slant, 0] for line in lines]


def _fitted(lines: list[np.ndarray]) -> list[np.ndarray]:
    """Centres the strokes and enlarges them to fit. A wide digit is squeezed; a narrow one stays a 1."""
    points = np.concatenate(lines)
    low, high = points.min(axis=0), points.max(axis=0)
    size = np.maximum(high - low, 1e-9)  # a dot or a straight line has none
    scale = (BITMAP - PEN) / size.max()
    scales = np.array([min(scale, (WIDEST - PEN) / size[0]), scale])
    return [(line - (low + high) / 2) * scales + BITMAP / 2 for line in lines]


def _inked(lines: list[np.ndarray]) -> np.ndarray:
    """Paints the fitted strokes with one pen, so that a small drawing is no bolder than a large one."""
    image = Image.new("L", (BITMAP * ZOOM, BITMAP * ZOOM))
    pen, radius = ImageDraw.Draw(image), PEN * ZOOM / 2
    for line in lines:
        points = [(x, y) for x, y in np.rint(line * ZOOM - 0.5).tolist()]
        pen.line(points, fill=255, width=round(2 * radius))
        for x, y in set(points):  # round ends and corners
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=255)
    return np.asarray(image.reduce(ZOOM)) > 127
