"""Where settings meet data: how a dataset opens, which rows the settings ask for, and what fits them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from knn_explorer.data import generators
from knn_explorer.data.catalogue import SOURCES, TYPED, telling_axes
from knn_explorer.data.dataset import Dataset
from knn_explorer.runtime import CACHE
from knn_explorer.state.kinds import Choice
from knn_explorer.state.panels import PANELS, ModelFacts
from knn_explorer.state.settings import (
    CLASSIFICATION_SCORES,
    KINDS,
    MAX_SIZE,
    REGRESSION_SCORES,
    DataSettings,
    ModelSettings,
    Pin,
    Settings,
    SplitSettings,
    names_in,
)
from knn_explorer.tables.typed_table import typed_table

# In multiples of the data's largest value. Far beyond it, scaled distances would overflow.
FARTHEST_OUT = 1e9
MIDDLE_OF_STRIP = 0.5  # the height on a map of one feature
WITH_LOADER = ("iris", "wine", "cancer", "digits")  # in scikit-learn, so that their code is short
SAVED_WITH_POINTS = (*names_in(ModelSettings, SplitSettings), "pin", "zoom")


def starting_settings(name: str, table: Dataset | None = None) -> Settings:
    """Returns the settings that a dataset opens with. For a user's table, pass its rows as `table`."""
    if table is None:
        return Settings().changed(data=name, **SOURCES[name].start)
    x, y = CACHE.get(("axes", table.fingerprint), lambda: telling_axes(table))
    usual = Settings().changed(
        data=name, x=x, y=y, features="all", scaling="standard", score=usual_score(table)
    )
    return without_misfits(usual.changed(**saved_settings(table)), table, usual)


def opens_with_regions(settings: Settings) -> bool:
    """Returns whether this dataset's regions are shown unless someone hides them."""
    source = SOURCES.get(settings.data.name)
    return source is None or source.start.get("regions", True)


def saved_settings(table: Dataset) -> dict[str, Any]:
    """Returns the settings that a saved drawing brings with it, by their flat names."""
    given = {}
    for name, text in table.saved.settings.items() if table.saved else ():
        if name in SAVED_WITH_POINTS:
            with suppress(ValueError):
                given[name] = KINDS[name].read(text)
    return given


def load(settings: Settings) -> Dataset:
    """Returns the rows of a built-in set, a generator or the typed table."""
    source, shape = SOURCES[settings.data.name], settings.shape
    if settings.data.name == TYPED:
        return typed_table(settings.data.rows, settings.data.task)
    if not source.knobs:
        return source.load()
    sizes = generators.class_sizes(
        shape.size, shape.classes if "classes" in source.knobs else 2, shape.imbalance
    )
    return CACHE.get(
        ("rows", settings.data.name, shape), lambda: source.load(sizes, shape.noise, shape.sample)
    )


def features_used(settings: Settings, base: Dataset) -> int:
    data = settings.data
    return (base.features.shape[1] if data.features == "all" else len({data.x, data.y})) + data.junk


def map_kind(settings: Settings, base: Dataset) -> str:
    """Returns "flat" where the map is the whole space; else "slice", or "plane" for principal components."""
    data, width = settings.data, features_used(settings, base)
    if width == len({data.x, data.y}):
        return "flat"
    training_rows = len(base.saved.train) if base.saved else len(base.labels)
    has_plane = data.features == "all" and width > 2 and training_rows * settings.split.train >= 300
    return "plane" if has_plane and settings.view.projection != "slice" else "slice"


def usual_score(base: Dataset) -> str:
    return (REGRESSION_SCORES if base.is_regression else CLASSIFICATION_SCORES)[0]


def shows_pictures(settings: Settings, base: Dataset) -> bool:
    """Returns whether rows are shown as pictures instead of on a map. The model must use every pixel."""
    is_whole = base.image_shape is not None and settings.data.features == "all" and not settings.data.junk
    return is_whole and settings.view.projection == "pictures" and not settings.layout.beside


def true_curve(settings: Settings) -> Callable[[np.ndarray], np.ndarray] | None:
    source = SOURCES.get(settings.data.name)
    return source.true_curve if source else None


def rivals_for(base: Dataset) -> tuple[str, ...]:
    return ("line", "tree") if base.is_regression else ("svm", "logistic", "tree")


def is_query(pin: Pin, settings: Settings, base: Dataset) -> bool:
    """Returns whether a pin gives every feature in use. Two values are always a position on the map."""
    return isinstance(pin, tuple) and len(pin) == features_used(settings, base) != 2


def query_pin(values: Sequence[float], data: DataSettings) -> tuple[float, ...]:
    """Returns the pin for a value of each feature in use. Two values are always a position on the map."""
    if len(values) != 2:
        return tuple(values)
    across, up = (data.x, data.y) if data.features == "all" else (0, 1)
    return values[across], MIDDLE_OF_STRIP if data.x == data.y else values[up]


def typed_query(settings: Settings, base: Dataset) -> Pin:
    """Returns where the pin starts on a typed table: at round numbers in the middle."""
    data = settings.data
    if data.name != TYPED or not len(base.labels):
        return None
    axes = list(dict.fromkeys([data.x, data.y]))
    columns = base.features[:, axes] if data.features == "two" else base.features
    spans = np.where(np.ptp(columns, axis=0) > 0, np.ptp(columns, axis=0), 1)
    digits = -np.floor(np.log10(spans / 2)).astype(int)
    middle = [
        round(value, count) + 0.0
        for value, count in zip(columns.mean(axis=0).tolist(), digits.tolist(), strict=True)
    ]
    return query_pin([*middle, *[0.0] * data.junk], data)


def options_for(name: str, settings: Settings, base: Dataset) -> list[str]:
    """Returns the options of a choice that mean something for these rows."""
    kind = KINDS[name]
    assert isinstance(kind, Choice)
    data, votes = settings.data, not base.is_regression
    if name == "show":
        model = _model_facts(settings, base)
        return [option for option, panel in PANELS.items() if panel.fits(model)]
    applies = {
        "truth": (base.truth is not None and data.x != data.y) or true_curve(settings) is not None,
        "cells": votes and features_used(settings, base) == 2,
        "pictures": base.image_shape is not None,
        **dict.fromkeys(("shading", "resamples", *CLASSIFICATION_SCORES), votes),
        **dict.fromkeys(REGRESSION_SCORES, not votes),
    }
    return [option for option in kind.options if applies.get(option, True)]


def _model_facts(settings: Settings, base: Dataset) -> ModelFacts:
    data, model = settings.data, settings.model
    return ModelFacts(
        rows=len(base.labels) + len(data.points),
        is_regression=base.is_regression,
        is_two_features=features_used(settings, base) == 2 and data.x != data.y,
        is_euclidean=model.metric == ModelSettings.metric,
        has_short_script=data.name in WITH_LOADER and not (data.points or data.junk or model.balance),
    )


def can_draw(settings: Settings, base: Dataset) -> bool:
    """Returns whether the model uses exactly what is plotted, which is all that a drawn point gives."""
    is_one_feature = settings.data.x == settings.data.y
    return features_used(settings, base) == 2 - is_one_feature and (base.is_regression or not is_one_feature)


def misfits(settings: Settings, base: Dataset) -> list[str]:
    """Returns the names of the settings that are valid alone but not for these rows."""
    (rows, width), data, view = base.features.shape, settings.data, settings.view

    def is_in_reach(coordinates: Iterable[float]) -> bool:
        return all(abs(value) < FARTHEST_OUT * base.magnitude for value in coordinates)

    drawing_fits = (
        bool(data.points)
        and can_draw(settings, base)
        and max(data.x, data.y) < width
        and data.points.fits(base)
        and is_in_reach([data.points.magnitude])
    )
    is_about_rows = isinstance(view.pin, int) or view.through or view.recall
    shown = data.points.over(base, data.x, data.y) if drawing_fits and is_about_rows else base
    has_right_length = (
        not isinstance(view.pin, tuple) or len(view.pin) == 2 or is_query(view.pin, settings, base)
    )
    position_fits = has_right_length and (isinstance(view.pin, int) or is_in_reach(view.pin or ()))
    takes_junk = 0 < rows <= MAX_SIZE and not data.points
    fits = {
        "rows": not data.rows or data.name == TYPED,
        "zoom": is_in_reach(view.zoom or ()),
        "x": data.x < width,
        "y": data.y < width,
        "junk": not data.junk or 0 < rows <= MAX_SIZE,
        "points": not data.points or drawing_fits,
        "pin": view.pin in shown.row_numbers if isinstance(view.pin, int) else position_fits,
        "through": not view.through or view.through in shown.row_numbers,
        **{
            name: settings[name] in options_for(name, settings, base)
            for name in ("layer", "score", "show", "view")
        },
        "ink": not view.ink or shows_pictures(settings, base),
        "shift": not any(view.shift) or shows_pictures(settings, base),
        "beside": all(
            side.get("rival", "tree") in rivals_for(base) and (takes_junk or not side.get("junk"))
            for side in map(dict, settings.layout.beside)
        ),
        "recall": view.recall < max(1, len(shown.class_names)),
    }
    return [name for name, fit in fits.items() if not fit]


def without_misfits(settings: Settings, base: Dataset, start: Settings) -> Settings:
    """Returns the settings with each misfit as in `start`, or failing that at a value that fits any rows."""
    plain = Settings().changed(y=min(1, base.features.shape[1] - 1), score=usual_score(base))
    # Putting one value right can unsettle another, such as a pin on a point that was drawn.
    for fallback in (start, plain, plain):
        if not (wrong := misfits(settings, base)):
            break
        settings = settings.changed(**{name: fallback[name] for name in wrong})
    return settings
