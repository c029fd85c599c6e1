"""The parts that answer queries: the pin's, and the table that hovering and dragging read."""

import math
from typing import Any

import numpy as np

from knn_explorer.experiment.cost import queries_in
from knn_explorer.experiment.projection import ASPECT, lattice
from knn_explorer.experiment.regression_report import decimals_for
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.tallies import tally
from knn_explorer.stage.parts import looks_of
from knn_explorer.stage.wire import pack_part
from knn_explorer.state.settings import MAX_K
from knn_explorer.wording import Words

HOVER_BYTES = 2_500_000
HOVER_SECONDS = 0.5
HOVER_DEPTHS = (25, 50, MAX_K)
MOST_HOVERED_POINTS, MOST_HOVER_COLUMNS, MOST_ON_A_LINE = 2000, 130, 500
LARGEST_SINGLE = 1e30  # safely within float32


def pin_part(results: Results, words: Words) -> bytes:
    """Builds the pin's part. Its neighbours and tallies have the form of a hover table with one entry."""
    pin, experiment = results.pinned, results.experiment
    vote = pin.explain(experiment.k_max)
    outline = pin.outline(vote.distances)
    extras = {"outlines": outline.shapes.astype(np.float32), "sizes": outline.sizes} if outline else {}
    if results.shows_pictures:
        extras["pixels"] = pin.features.astype(np.float32)
    return pack_part(
        title=words("pin.picture") if results.shows_pictures and pin.index is None else words(pin.title()),
        row=results.pin if isinstance(results.pin, int) else None,
        rowsHere=pin.rows_here().astype(np.uint32),
        position=pin.position.tolist(),
        isLevelWithNext=vote.as_near_as_next.astype(np.uint8),
        outlineLength=outline.shapes.shape[1] if outline else 0,
        weights=vote.weights.astype(np.float32),
        **extras,
        **answers(results, vote.distances[None], vote.neighbours[None]),
    )


def hover_depth(results: Results) -> int:
    """Returns the largest k that the live hover table answers for."""
    return (
        MAX_K
        if results.is_tuned
        else next(depth for depth in HOVER_DEPTHS if depth >= results.settings.model.k)
    )


def hover_part(results: Results, words: Words) -> bytes:
    """Builds the live hover table, as fine as its limits on time and bytes allow."""
    depth = min(hover_depth(results), results.experiment.k_max)
    affordable = queries_in(HOVER_SECONDS, results.settings, results.base)
    entries = min(
        affordable, HOVER_BYTES // (depth * (4 + 2 * max(2, len(results.experiment.data.class_names))))
    )
    shown = results.experiment.shown
    points = shown if len(shown) <= min(MOST_HOVERED_POINTS, affordable) else shown[:0]
    return pack_part(**hover_table(results, depth, entries, points))


def hover_table(results: Results, depth: int, lattice_size: int, points: np.ndarray) -> dict[str, Any]:
    """Returns the answers on a lattice of about that many nodes, and then for the rows at these indices."""
    experiment, projection = results.experiment, results.projection
    columns = min(MOST_HOVER_COLUMNS, max(5, int(math.sqrt(lattice_size * ASPECT))))
    xs, ys = _nodes(results, min(max(5, lattice_size), MOST_ON_A_LINE) if projection.is_strip else columns)
    queries = np.vstack([projection.queries(lattice(xs, ys)), experiment.scaled[points]])
    found = answers(results, *experiment.model.kneighbors(queries, depth))
    return {"xs": xs, "ys": ys, "pointRows": experiment.data.row_numbers[points].astype(np.uint32), **found}


def _nodes(results: Results, columns: int) -> list[np.ndarray]:
    """Returns the lattice's x and y: round numbers, so that a link that pins one is short and exact."""
    nodes: list[np.ndarray] = []
    grid = not results.settings.view.zoom and results.projection.grid_steps()
    for (low, high), most in zip(
        np.reshape(results.bounds, (2, 2)), (columns, columns / ASPECT), strict=True
    ):
        unit = 10.0 ** math.floor(math.log10((high - low) / most))
        step = unit * next(each for each in (1, 1.25, 2, 2.5, 4, 5, 10) if unit * each >= (high - low) / most)
        step = grid[len(nodes)] / 4 if grid else step
        counts = np.arange(math.ceil(low / step), math.floor(high / step) + 1)
        nodes.append(np.array([float(f"{count * step:.15g}") for count in counts] or [(low + high) / 2]))
    return [nodes[0], np.array([0.5])] if results.projection.is_strip else nodes


def answers(results: Results, distances: np.ndarray, nearest: np.ndarray) -> dict[str, Any]:
    """Returns each query's neighbours, and its vote or average at every k, from what `kneighbors` found."""
    experiment = results.experiment
    # Only the rows that are someone's neighbour travel.
    is_used = np.bincount(nearest.ravel()) > 0
    rows = experiment.train[np.flatnonzero(is_used)]
    table = (np.cumsum(is_used) - 1).astype(np.min_scalar_type(len(rows)))[nearest]
    found = {
        "depth": nearest.shape[1],
        "table": table.T,  # rank by rank, where nearby queries repeat each other
        "positions": results.projection.positions[rows],
        "labels": looks_of(results, rows),
        "rows": experiment.data.row_numbers[rows].astype(np.uint32),
    }
    if results.shows_pictures:
        found["distances"] = distances.T.round(3).astype(np.float32)
    if not experiment.is_regression:
        return found | vars(tally(experiment, distances, nearest))
    averages = experiment.model.average_each_k(distances, nearest)
    # Half the bytes, where that still holds every digit that the page prints.
    largest = min(LARGEST_SINGLE, 10.0 ** (5 - decimals_for(experiment.labels)))
    is_compact = len(nearest) > 1 and not experiment.is_by_hand and abs(averages).max() < largest
    return found | {
        "targets": experiment.labels[rows],
        "averages": averages.astype(np.float32 if is_compact else float),
    }
