"""Points drawn by hand, held as changes to a base dataset so that the base keeps its split."""

import base64
import zlib
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from knn_explorer.data.dataset import Dataset, Name
from knn_explorer.data.generators import CLASS_LETTERS
from knn_explorer.runtime import lazy

MAX_POINTS = 5000
MAX_ROW = 1_000_000
FORMAT_VERSION = "1"

# What a point is: a base row that was moved or relabelled, or erased; or a new point.
CHANGED, ERASED, PLACED, SPRAYED = ROLES = "ceps"


class Point(NamedTuple):
    row: int
    x: float
    y: float
    label: float  # a class's number, or the value to predict
    role: str


@dataclass(frozen=True)
class Drawing:
    points: tuple[Point, ...] = ()  # by rising row number

    def __len__(self) -> int:
        return len(self.points)

    def __repr__(self) -> str:
        return f"Drawing.from_text({self.text!r})"

    def with_points(self, points: list[Point]) -> "Drawing":
        by_row = {point.row: point for point in (*self.points, *points)}
        return Drawing(tuple(sorted(by_row.values())))

    def without(self, rows: set[int]) -> "Drawing":
        return Drawing(tuple(point for point in self.points if point.row not in rows))

    def rows_with(self, *roles: str) -> list[int]:
        return [point.row for point in self.points if point.role in roles]

    def fits(self, base: Dataset) -> bool:
        """Returns whether these changes could have been made to this base."""
        classes = len(class_choices(base))
        return bool(
            np.isin(self.rows_with(CHANGED, ERASED), base.row_numbers).all()
            and min(self.rows_with(PLACED, SPRAYED), default=MAX_ROW) > base.row_numbers.max(initial=0)
            and (base.is_regression or self.labels <= set(range(classes)))
        )

    def class_names(self, base: Dataset) -> tuple[Name, ...]:
        return class_choices(base)[: max(len(base.class_names), int(max(self.labels, default=-1)) + 1)]

    def over(self, base: Dataset, x: int, y: int) -> Dataset:
        """Returns the one or two drawn-on features of the base, with every change made."""
        untouched = ~np.isin(base.row_numbers, [point.row for point in self.points])
        drawn = np.array([point[:4] for point in self.points if point.role != ERASED]).reshape(-1, 4)
        rows = np.concatenate([base.row_numbers[untouched], drawn[:, 0].astype(int)])
        order = np.argsort(rows)
        labels = np.concatenate([base.labels[untouched], drawn[:, 3].astype(base.labels.dtype)])[order]
        axes = list(dict.fromkeys([x, y]))
        return replace(
            base,
            features=np.concatenate([base.features[:, axes][untouched], drawn[:, 1 : 1 + len(axes)]])[order],
            labels=labels,
            feature_names=tuple(base.feature_names[axis] for axis in axes),
            class_names=self.class_names(base),
            row_numbers=rows[order],
            image_shape=None,
        )

    @lazy
    def labels(self) -> frozenset[float]:
        return frozenset(point.label for point in self.points if point.role != ERASED)

    @lazy
    def magnitude(self) -> float:
        return float(np.abs([point[1:4] for point in self.points]).max(initial=0))

    @lazy
    def text(self) -> str:
        """Returns the version, a dot, and the points by column (which deflates best) in URL-safe base64."""
        if not self.points:
            return ""
        rows, *rest = zip(*self.points, strict=True)
        columns = [np.diff(rows, prepend=0).tolist(), *rest]
        packed = zlib.compress(";".join(",".join(map(str, column)) for column in columns).encode())
        return f"{FORMAT_VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"

    @classmethod
    def from_text(cls, text: str) -> "Drawing":
        """Reads a drawing's `text`. Raises ValueError for anything else."""
        if not text:
            return cls()
        version, _, body = text.partition(".")
        inflater = zlib.decompressobj()
        try:
            plain = inflater.decompress(base64.urlsafe_b64decode(body + "=="), MAX_POINTS * 80).decode()
        except zlib.error as error:
            raise ValueError("the points are damaged") from error
        if version != FORMAT_VERSION or not inflater.eof:
            raise ValueError("the points are cut short or of an unknown version")
        points, row = [], 0
        for step, x, y, label, role in zip(*(column.split(",") for column in plain.split(";")), strict=True):
            row += int(step)
            point = Point(row, float(x), float(y), int(label) if label.isdigit() else float(label), role)
            if int(step) < 1 or row > MAX_ROW or role not in tuple(ROLES):
                raise ValueError(f"not a point: {point}")
            points.append(point)
        if len(points) > MAX_POINTS:
            raise ValueError(f"more than {MAX_POINTS} points")
        return cls(tuple(points))


def class_choices(base: Dataset) -> tuple[Name, ...]:
    """Returns the base's classes, then unused letters until there are eight to draw with."""
    if base.is_regression:
        return ()
    taken = {str(name).upper() for name in base.class_names}
    count = len(base.class_names)
    letters = [letter for letter in CLASS_LETTERS[count:] + CLASS_LETTERS[:count] if letter not in taken]
    return (*base.class_names, *letters[: max(0, len(CLASS_LETTERS) - count)])


def value_choices(base: Dataset) -> list[float]:
    """Returns round values across a regression's range, to draw with and to mark its scale."""
    low, high = (base.labels.min(), base.labels.max()) if len(base.labels) else (0, 1)
    least = (high - low) / 7 or 1
    unit = 10.0 ** np.floor(np.log10(least))
    step = unit * next(each for each in (1, 2, 2.5, 5, 10) if unit * each >= least)
    return [
        float(f"{count * step:.12g}") + 0.0 for count in np.arange(np.ceil(low / step), high / step + 1e-9)
    ] or [float(low)]
