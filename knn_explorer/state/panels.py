"""The table of panels that can stand beside the map. A row's name is its `show=` in a link.

`stage/panels/NAME.py` builds a panel's content, and `stage/browser/panels/NAME.js` draws it.
A panel of only charts, text and code needs no script.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

MOST_ROWS_IN_TREE = 2000


class ModelFacts(NamedTuple):
    """What decides whether a panel can be offered."""

    rows: int
    is_regression: bool
    is_two_features: bool  # the map is the model's whole space
    is_euclidean: bool
    has_short_script: bool  # scikit-learn ships the data, and can fit this model


@dataclass(frozen=True)
class Panel:
    fits: Callable[[ModelFacts], bool] = lambda model: True
    switch_in: str = ""  # the sidebar's section, or the tab, that has a switch for it
    needs_layers: tuple[str, ...] = ()  # it would give these away, so it hides with them
    own_layers: tuple[str, ...] = ()  # offered in Layers only while it is the panel
    needs_test_rows: bool = False
    has_part: bool = True  # False where it draws from the parts that every map has
    explains_pin: bool = False  # it changes with the pin, in the same frame as the map
    is_recorded_for_each_k: bool = False  # else a published page shows it at the screen's own k alone
    is_wide: bool = False  # it has long lines
    replaces: tuple[str, ...] = ()  # "tiles" and "vote", where it tells the same or needs their room


def _classifies(model: ModelFacts) -> bool:
    return not model.is_regression


def _suits_tree(model: ModelFacts) -> bool:
    """The textbook's tree measures straight lines, in a plane."""
    return model.is_two_features and model.is_euclidean and model.rows <= MOST_ROWS_IN_TREE


PANELS = {
    "curve": Panel(
        needs_layers=("curve",), own_layers=("curve", "train_curve", "test_curve"), has_part=False
    ),
    "steps": Panel(
        switch_in="neighbours",
        needs_layers=("neighbours",),
        explains_pin=True,
        is_wide=True,
        replaces=("tiles", "vote"),
    ),
    "splits": Panel(
        _classifies,
        "split",
        ("scores",),
        needs_test_rows=True,
        is_recorded_for_each_k=True,
        replaces=("tiles",),
    ),
    "folds": Panel(_classifies, "split", ("scores",), needs_test_rows=True, is_recorded_for_each_k=True),
    "distances": Panel(switch_in="distance", needs_test_rows=True),
    "tree": Panel(
        _suits_tree, "distance", ("pin",), explains_pin=True, is_recorded_for_each_k=True, replaces=("tiles",)
    ),
    "search": Panel(switch_in="distance"),
    "code": Panel(
        lambda model: model.has_short_script, needs_test_rows=True, is_recorded_for_each_k=True, is_wide=True
    ),
}
