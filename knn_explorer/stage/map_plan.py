"""Which maps to draw, in what order: coarse to sharp for the current k, then the other values of k."""

import math
from itertools import pairwise
from typing import NamedTuple

from knn_explorer.experiment.cost import row_count, seconds_per_query
from knn_explorer.experiment.maps import RESAMPLES
from knn_explorer.experiment.projection import ASPECT
from knn_explorer.experiment.results import Results
from knn_explorer.stage.requests import Request
from knn_explorer.state.settings import MAX_K

PIXELS_PER_CELL = 2
# Grids come in steps, so that screens of about one size share their maps.
COLUMN_STEP = 40
FEWEST_COLUMNS, MOST_COLUMNS = 5, 1600
FIRST_MAP_SECONDS = 0.15
RIVAL_SECONDS_PER_CELL = 1e-5
SHARPENING = 3  # times the columns, from one map to the next
MANY_ROWS = 20_000
RUNS_OF_K = [range(first, end) for first, end in pairwise([1, 26, *range(51, MAX_K + 2, 50)])]
MOST_CELLS_AHEAD = 40_000_000


class Detail(NamedTuple):
    """How fine a map's regions are. Of two, the greater is the better."""

    has_layer: bool
    columns: int


def details(results: Results, request: Request) -> list[Detail]:
    """Returns the details to draw in turn, from the first to the one that is good enough for now."""
    columns = math.ceil(request.width / PIXELS_PER_CELL / COLUMN_STEP) * COLUMN_STEP
    if request.moving and not results.is_small:
        columns //= 2
    if (
        results.base.is_regression
        and results.settings.data.x == results.settings.data.y
        and results.kind != "plane"
    ):
        return [Detail(True, columns)]
    if results.base.is_regression:  # each cell is a whole search, and a field of colour has few edges
        columns = math.ceil(columns / 2 / FEWEST_COLUMNS) * FEWEST_COLUMNS
    has_resamples = results.settings.view.layer == "resamples"
    if (
        results.kind == "flat"
        and not results.rival
        and not results.base.is_regression
        and not has_resamples
        and row_count(results.settings, results.base) <= MANY_ROWS
    ):
        return [Detail(True, columns)]
    per_cell = seconds_per_query(results.settings, results.base) + 2e-8 * (10 + results.settings.model.k)
    per_cell *= 1 + RESAMPLES * has_resamples
    per_cell = max(per_cell, RIVAL_SECONDS_PER_CELL) if results.rival else per_cell
    found = [Detail(True, columns)]
    while columns > FEWEST_COLUMNS and per_cell * columns**2 / ASPECT > FIRST_MAP_SECONDS:
        columns = max(1, round(columns / SHARPENING / FEWEST_COLUMNS)) * FEWEST_COLUMNS
        found.insert(0, Detail(True, columns))
    # However few the cells, twenty models have to be fitted.
    return [Detail(False, columns), *found] if has_resamples and not results.is_small else found


def finest(results: Results, request: Request) -> Detail | None:
    """Returns the detail with a cell for each of the screen's pixels, if that is quick and shows."""
    is_plain = results.kind == "flat" and results.settings.view.layer in ("none", "truth", "cells")
    if (
        request.moving
        or results.rival
        or not is_plain
        or row_count(results.settings, results.base) > MANY_ROWS
    ):
        return None
    if results.base.is_regression:
        return Detail(True, math.ceil(request.width / PIXELS_PER_CELL / COLUMN_STEP) * COLUMN_STEP)
    return Detail(
        True, min(MOST_COLUMNS, math.ceil(request.width * request.density / COLUMN_STEP) * COLUMN_STEP)
    )


def runs_ahead(results: Results, columns: int, k_max: int) -> list[range]:
    """Returns the runs of k worth holding, the current one first."""
    k = min(results.settings.model.k, k_max)
    runs = [range(ks.start, min(ks.stop, k_max + 1)) for ks in RUNS_OF_K if ks.start <= k_max]
    runs.sort(key=lambda ks: max(ks[0] - k, k - ks[-1]))
    if results.settings.view.layer == "resamples" or row_count(results.settings, results.base) > MANY_ROWS:
        return runs[:1]
    return runs[: max(1, int(MOST_CELLS_AHEAD / (50 * columns**2 / ASPECT)))]
