"""What each drawing tool does to a drawing."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from knn_explorer.data.dataset import Dataset
from knn_explorer.data.drawing import CHANGED, ERASED, PLACED, SPRAYED, Drawing, Point

POINTS_PER_PUFF = 3
# Up to this many, points are labelled and lie on a grid.
FEW_POINTS = 20


@dataclass(frozen=True)
class Dab:
    """One touch of a tool. The reach is the brush's radius along each axis, in the data's units."""

    x: float
    y: float
    reach_x: float
    reach_y: float
    label: float
    view: tuple[float, ...]  # left, right, bottom, top
    grid: tuple[float, ...] = ()  # the steps of the grid that the map shows, if it shows one


@dataclass(frozen=True)
class Canvas:
    """A drawing, with the rows and the axes that it is drawn on."""

    base: Dataset
    axes: tuple[int, int]
    drawing: Drawing

    def under(self, dab: Dab) -> list[Point]:
        """Returns the points that the brush covers, nearest first."""
        data = self.drawing.over(self.base, *self.axes)
        positions = np.column_stack([data.features, data.labels])[:, :2]
        offsets = np.hypot(*((positions - (dab.x, dab.y)) / (dab.reach_x, dab.reach_y)).T)
        covered = np.flatnonzero(offsets <= 1)
        roles = {point.row: point.role for point in self.drawing.points}
        found = []
        for index in covered[np.argsort(offsets[covered])]:
            row, (x, y) = int(data.row_numbers[index]), positions[index].tolist()
            found.append(Point(row, x, y, data.labels[index].item(), roles.get(row, CHANGED)))
        return found

    def at(self, point: Point, position: tuple[float, float]) -> Point:
        """Returns the point at another position. Against one feature, its height is its value."""
        x, y = position
        return point._replace(x=x, y=y, label=y if self.axes[0] == self.axes[1] else point.label)

    def snapped(self, dab: Dab) -> tuple[float, float]:
        """Returns the dab's position, on the grid while the map shows one."""
        if not dab.grid or len(self.drawing.over(self.base, *self.axes).labels) > FEW_POINTS:
            return _position(dab)
        x, y = (
            float(f"{round(at / step) * step:.12g}")
            for at, step in zip((dab.x, dab.y), dab.grid, strict=True)
        )
        return x, y

    @property
    def next_row(self) -> int:
        return int(max([self.base.row_numbers.max(initial=0), *self.drawing.rows_with(PLACED, SPRAYED)])) + 1


def add(canvas: Canvas, dab: Dab) -> Drawing:
    return canvas.drawing.with_points(
        [canvas.at(Point(canvas.next_row, 0, 0, dab.label, PLACED), canvas.snapped(dab))]
    )


def spray(canvas: Canvas, dab: Dab) -> Drawing:
    first = canvas.next_row
    offsets = np.random.default_rng(first).normal(0, 0.5, (POINTS_PER_PUFF, 2)).tolist()
    puff = [
        canvas.at(Point(first + n, 0, 0, dab.label, SPRAYED), _position(dab, *offset))
        for n, offset in enumerate(offsets)
    ]
    left, right, bottom, top = dab.view
    return canvas.drawing.with_points([dot for dot in puff if left < dot.x < right and bottom < dot.y < top])


def relabel(canvas: Canvas, dab: Dab) -> Drawing:
    others = [point._replace(label=dab.label) for point in canvas.under(dab) if point.label != dab.label]
    return canvas.drawing.with_points([canvas.at(point, (point.x, point.y)) for point in others])


def erase(canvas: Canvas, dab: Dab) -> Drawing:
    covered = canvas.under(dab)
    from_base = [Point(point.row, 0.0, 0.0, 0, ERASED) for point in covered if point.role == CHANGED]
    return canvas.drawing.without({point.row for point in covered}).with_points(from_base)


def move(canvas: Canvas, dab: Dab, held: Point) -> Drawing:
    return canvas.drawing.with_points([canvas.at(held, canvas.snapped(dab))])


BRUSHES: dict[str, Callable[[Canvas, Dab], Drawing]] = {
    "add": add,
    "spray": spray,
    "relabel": relabel,
    "erase": erase,
}


def _position(dab: Dab, across: float = 0, up: float = 0) -> tuple[float, float]:
    """Returns a position within the brush, rounded to well under a pixel to keep links short."""
    x_digits, y_digits = (math.ceil(-math.log10(reach / 40)) for reach in (dab.reach_x, dab.reach_y))
    return round(dab.x + across * dab.reach_x, x_digits), round(dab.y + up * dab.reach_y, y_digits)
