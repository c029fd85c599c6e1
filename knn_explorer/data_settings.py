"""Where settings meet data: how a dataset opens, which rows the settings ask for, and what fits them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from knn_explorer.data import generators
from knn_explorer.data.catalogue import SOURCES, telling_axes
from knn_explorer.data.dataset import Dataset
from knn_explorer.settings import KINDS, MAX_SIZE, SAVED_WITH_POINTS, Settings

# In multiples of the data's largest value. Far beyond it, scaled distances would overflow.
FARTHEST_OUT = 1e9


def starting_settings(data: str, table: Dataset | None = None) -> Settings:
    """How a dataset opens. `table` holds the rows where they are a user's."""
    if table is None:
        return replace(Settings(data=data), **SOURCES[data].start)
    x, y = telling_axes(table)
    usual = Settings(data=data, x=x, y=y, features="all", scaling="standard")
    as_saved = replace(usual, **saved_settings(table))
    return replace(as_saved, **usual.values(*misfits(as_saved, table)))


def saved_settings(table: Dataset) -> dict[str, Any]:
    """Those that a saved drawing brings with it."""
    given = {}
    for name, text in table.saved.settings.items() if table.saved else ():
        if name in SAVED_WITH_POINTS:
            with suppress(ValueError):
                given[name] = KINDS[name].read(text)
    return given


def load(settings: Settings) -> Dataset:
    """The rows of a built-in set or a generator."""
    source = SOURCES[settings.data]
    if not source.knobs:
        return source.load()
    classes = settings.classes if "classes" in source.knobs else 2
    sizes = generators.class_sizes(settings.size, classes, settings.imbalance)
    return source.load(sizes, settings.noise, settings.sample)


def can_draw(settings: Settings, base: Dataset) -> bool:
    """A drawn point has two values, so the model must use exactly the two plotted features."""
    uses_more = settings.features == "all" and base.features.shape[1] > 2
    return settings.x != settings.y and not uses_more and not settings.junk


def shows_plane(settings: Settings, base: Dataset) -> bool:
    """Whether these settings ask for the principal plane as the map."""
    has_more_than_two = base.features.shape[1] + settings.junk > 2
    return settings.features == "all" and settings.view == "plane" and has_more_than_two


def misfits(settings: Settings, base: Dataset) -> list[str]:
    """The settings that are valid alone but not for these rows."""
    rows, width = base.features.shape

    def is_in_reach(coordinates: Iterable[float]) -> bool:
        return all(abs(value) < FARTHEST_OUT * base.magnitude for value in coordinates)

    drawing_fits = (
        bool(settings.points)
        and can_draw(settings, base)
        and max(settings.x, settings.y) < width
        and settings.points.fits(base)
        and is_in_reach(value for point in settings.points.points for value in (point.x, point.y))
    )
    shown = settings.points.over(base, settings.x, settings.y) if drawing_fits else base
    fits = {
        "zoom": is_in_reach(settings.zoom or ()),
        "x": settings.x < width,
        "y": settings.y < width,
        "junk": not settings.junk or 0 < rows <= MAX_SIZE,
        "points": not settings.points or drawing_fits,
        "pin": settings.pin in shown.row_numbers
        if isinstance(settings.pin, int)
        else is_in_reach(settings.pin or ()),
        "through": not settings.through or settings.through in shown.row_numbers,
        "layer": settings.layer != "truth" or (base.truth is not None and settings.x != settings.y),
        "recall": settings.recall < max(1, len(shown.class_names)),
    }
    return [name for name, fit in fits.items() if not fit]
