"""Links that were stored under an earlier release.

In format 1, a served table's features were numbered and measured in another way.
Such a link opened on two features. Text columns were features only if chosen, or if there were no
numbers; each of their values was a feature, in the order of the columns. And 45% was 45.
"""

import re
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from knn_explorer.data.catalogue import telling_axes
from knn_explorer.data.drawing import Drawing
from knn_explorer.state.settings import KINDS, ModelSettings, PageSettings, names_in
from knn_explorer.tables import Table

FORMAT_NAME, FORMAT_VERSION = "v", "2"
# Only these settings differ between the formats, so only a link that has one states its format.
ON_THE_MAP = ("x", "y", "pin", "zoom", "points")
# `with_todays_names` turns these into `show` and `beside`.
RETIRED_NAMES = ("study", "kept", "rival")

NUMBERED_LESSONS = {
    "1": "vote",
    "2": "iris",
    "3": "overfitting",
    "4": "variance",
    "5": "folds",
    "6": "scaling",
    "7": "metric",
    "8": "ties",
    "9": "imbalance",
    "10": "dimensions",
    "11": "svm",
    "12": "trees",
}


class OldFeature(NamedTuple):
    """A feature of format 1, and how its values turn into today's."""

    column: int  # among today's features
    divisor: float = 1
    shift: float = 0

    def convert(self, old_value: Any) -> Any:
        return old_value / self.divisor + self.shift


def with_todays_names(query: dict[str, str]) -> dict[str, str]:
    """Returns a query with retired names and values as today's, and with `hide` as a plain list."""
    query = dict(query)
    if query.get("lesson") in NUMBERED_LESSONS:
        # Its other settings were changes to a screen that the lesson no longer has.
        kept_names = ("reveal", *names_in(PageSettings))
        lesson = NUMBERED_LESSONS[query["lesson"]]
        return {"lesson": lesson} | {name: query[name] for name in kept_names if name in query}
    if query.get("lesson") == "0":
        del query["lesson"]
    study, kept, rival = query.pop("study", "splits"), query.pop("kept", ""), query.pop("rival", "knn")
    if query.get("tab") == "lab":
        del query["tab"]
        query.setdefault("show", study)
    sides = [] if rival == "knn" else [f"rival:{rival}"]
    if kept:  # which left out whatever was at its default
        usual = {name: KINDS[name].write(value) for name, value in vars(ModelSettings()).items()}
        given = dict(item.partition(":")[::2] for item in kept.split(","))
        sides.insert(0, ",".join(f"{name}:{value}" for name, value in (usual | given).items()))
    if query.get("data") == "digits" and ("zoom" in query or query.get("pin", "").count(",") == 1):
        query.setdefault("view", "plane")
    if sides:
        query.setdefault("beside", ";".join(sides))
    if "hide" in query:
        hidden = re.split(r"[\s,;，、]+", query["hide"].lower())
        query["hide"] = ",".join(name for name in hidden if name != "regions")
        query |= {"regions": "0"} if "regions" in hidden else {}
    return query


def from_format_1(given: dict[str, Any], table: Table) -> dict[str, Any]:
    """Returns a format-1 link's values with its axes and coordinates in today's numbering and units."""
    old = _old_features(table, chosen="table" in given and given["table"].features is not None)
    values = [(table.dataset.features[:, each.column] - each.shift) * each.divisor for each in old]
    axes = telling_axes(replace(table.dataset, features=np.column_stack(values)))
    x, y = given.get("x", axes[0]), given.get("y", axes[1])
    given = {"features": "two"} | given
    if max(x, y) >= len(old):
        return given
    across, up = old[x], old[y]
    given |= {"x": across.column, "y": up.column}
    if given["features"] == "all" and len(old) > 2 and given.get("view") != "slice":
        return given  # positions lie on the principal plane, which has no feature's unit
    if isinstance(pin := given.get("pin"), tuple) and len(pin) == 2:
        given["pin"] = (across.convert(pin[0]), up.convert(pin[1]))
    if zoom := given.get("zoom"):
        given["zoom"] = (*sorted(map(across.convert, zoom[:2])), *sorted(map(up.convert, zoom[2:])))
    if drawing := given.get("points"):
        moved = (point._replace(x=across.convert(point.x), y=up.convert(point.y)) for point in drawing.points)
        given["points"] = Drawing(tuple(moved))
    return given


def _old_features(table: Table, chosen: bool) -> list[OldFeature]:
    """Returns the features that format 1 made of this table, in its order."""
    percentages = {column.name for column in table.cells.columns if column.unit == "%"}
    origins = list(table.origins.values())
    uses_text = chosen or all(origin.category is not None for origin in origins)
    old = []
    for index, origin in sorted(enumerate(origins), key=lambda pair: table.features.index(pair[1].column)):
        if origin.category is None:
            old.append(OldFeature(index, 100 if origin.column in percentages else 1))
        elif uses_text:
            old += [OldFeature(index, -1, 1)] * (origin.opposite is not None) + [OldFeature(index)]
    return old
