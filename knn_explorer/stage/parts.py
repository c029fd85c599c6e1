"""The parts of the stage, each holding its answers for every k so that the browser only has to swap."""

import math
from typing import Any

import numpy as np

from knn_explorer.data.catalogue import TYPED
from knn_explorer.data.drawing import class_choices
from knn_explorer.experiment.cost import queries_in
from knn_explorer.experiment.maps import draw_maps
from knn_explorer.experiment.projection import ASPECT, lattice
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.tallies import tally
from knn_explorer.output.figures.maps import map_frame
from knn_explorer.output.figures.style import row_picture
from knn_explorer.output.palette import styles_of
from knn_explorer.stage.captions import captions, state_hint
from knn_explorer.stage.wire import pack_part
from knn_explorer.state.settings import MAX_K
from knn_explorer.wording import Words

# A cell is one byte: its class times 8, plus one of these looks. 1 to 6 are shades of vote share.
TIED, SHADES, PLAIN = 0, 6, 7
HOVER_BYTES = 2_500_000
HOVER_SECONDS = 0.5
HOVER_DEPTHS = (25, 50, MAX_K)
MOST_HOVERED_POINTS, MOST_HOVER_COLUMNS = 2000, 130
MOST_PICTURES = 7


def scene_part(results: Results, words: Words) -> bytes:
    """The axes and the points."""
    experiment, projection = results.experiment, results.projection
    shown, hint, through = experiment.shown, state_hint(results), results.through
    return pack_part(
        kMax=1 if results.rival and experiment.k_max else experiment.k_max,
        fixedK=_fixed_k(results),
        grid=projection.grid_steps(),
        isStrip=projection.is_strip,
        styles=[
            style._asdict()
            for style in styles_of(class_choices(results.base))[: len(class_choices(results.base))]
        ],
        home=projection.home,
        through=int(experiment.data.row_numbers[through]) if isinstance(through, int) else 0,
        hint=hint and words(hint),
        captions=[words(caption) for caption in captions(results)],
        figure=map_frame(projection, words),
        classes=[words.short_name(name, 40) for name in experiment.data.class_names],
        choices=[words.short_name(name) for name in class_choices(results.base)],
        flagsTraining=projection.kind != "flat",
        positions=projection.positions[shown],
        rows=experiment.data.row_numbers[shown].astype(np.uint32),
        labels=experiment.labels[shown].astype(np.uint8),
        tests=np.isin(shown, experiment.test).astype(np.uint8),
        nearness=np.rint(projection.nearness(shown) * 8).astype(np.uint8),
    )


def _fixed_k(results: Results) -> int | None:
    """For a map that does not follow the slider. Another kind of model counts as having one k."""
    if not results.experiment.k_max or not (results.rival or results.is_tuned):
        return None
    return 1 if results.rival else results.contender().model.n_neighbors


def frames_part(results: Results, columns: int, ks: range, has_layer: bool = True) -> bytes:
    if results.rival:
        cells = results.contender().winners(results.projection, results.bounds, columns) * np.uint8(
            8
        ) + np.uint8(PLAIN)
        return pack_part(first=1, count=1, columns=columns, bounds=results.bounds, cells=cells)
    maps = draw_maps(
        results.projection, results.bounds, columns, ks, results.settings.view.layer if has_layer else "none"
    )
    looks: np.ndarray = np.array(PLAIN, np.uint8)
    if maps.share is not None:
        even = 1 / max(2, len(results.experiment.model.classes_))
        looks = 1 + np.rint((maps.share - even) / (1 - even) * (SHADES - 1)).clip(0).astype(np.uint8)
    cells = maps.winner * np.uint8(8) + looks * ~maps.tied
    layer = {} if maps.lines is None else {"lines": (maps.lines * np.uint8(255)).astype(np.uint8)}
    layer |= {} if maps.truth is None else {"truth": maps.truth.astype(np.uint8)}
    return pack_part(first=ks[0], count=len(ks), columns=columns, bounds=results.bounds, cells=cells, **layer)


def pin_part(results: Results, words: Words) -> bytes:
    """Its neighbours and tallies have the form of the hover table's, with one entry."""
    pin, experiment = results.pinned, results.experiment
    vote = pin.explain(experiment.k_max)
    rows, outline = experiment.train[vote.neighbours], pin.outline(vote.distances)
    shape = {"outlines": outline.shapes.astype(np.float32), "sizes": outline.sizes} if outline else {}
    pictured = [pin.index, *rows[:MOST_PICTURES]] if experiment.has_pictures else []
    return pack_part(
        title=words(pin.title()),
        row=results.pin if isinstance(results.pin, int) else None,
        rowsHere=pin.rows_here().astype(np.uint32),
        position=pin.position.tolist(),
        values=pin.features.tolist() if results.settings.data.name == TYPED else None,
        isLevelWithNext=vote.as_near_as_next.astype(np.uint8),
        pictures=[None if index is None else row_picture(results.base, index) for index in pictured],
        outlineLength=outline.shapes.shape[1] if outline else 0,
        weights=vote.weights.astype(np.float32),
        **shape,
        **_answers(results, vote.distances[None], vote.neighbours[None]),
    )


def hover_depth(results: Results) -> int:
    return (
        MAX_K
        if results.is_tuned
        else next(depth for depth in HOVER_DEPTHS if depth >= results.settings.model.k)
    )


def hover_part(results: Results, words: Words) -> bytes:
    """The answers at a lattice of places, then at the points unless they are too dense to aim at."""
    experiment, projection = results.experiment, results.projection
    depth = min(hover_depth(results), experiment.k_max)
    affordable = queries_in(HOVER_SECONDS, results.settings, results.base)
    entries = min(affordable, HOVER_BYTES // (depth * (4 + 2 * len(experiment.data.class_names))))
    xs, ys = _nodes(results, min(MOST_HOVER_COLUMNS, max(5, int(math.sqrt(entries * ASPECT)))))
    queries = projection.queries(lattice(xs, ys))
    has_points = len(experiment.shown) <= min(MOST_HOVERED_POINTS, affordable)
    if has_points:
        queries = np.vstack([queries, experiment.scaled[experiment.shown]])
    answers = _answers(results, *experiment.model.kneighbors(queries, depth))
    return pack_part(xs=xs, ys=ys, hasPoints=has_points, **answers)


def _nodes(results: Results, columns: int) -> list[np.ndarray]:
    """Round numbers, so that a link that pins one of them is short, and exact."""
    nodes = []
    for (low, high), most in zip(
        np.reshape(results.bounds, (2, 2)), (columns, columns / ASPECT), strict=True
    ):
        unit = 10.0 ** math.floor(math.log10((high - low) / most))
        step = unit * next(each for each in (1, 2, 2.5, 4, 5, 10) if unit * each >= (high - low) / most)
        counts = np.arange(math.ceil(low / step), math.floor(high / step) + 1)
        nodes.append(np.array([float(f"{count * step:.15g}") for count in counts] or [(low + high) / 2]))
    return [nodes[0], np.array([0.5])] if results.projection.is_strip else nodes


def _answers(results: Results, distances: np.ndarray, nearest: np.ndarray) -> dict[str, Any]:
    experiment = results.experiment
    # Only the rows that are someone's neighbour travel.
    is_used = np.bincount(nearest.ravel()) > 0
    rows = experiment.train[np.flatnonzero(is_used)]
    table = (np.cumsum(is_used) - 1).astype(np.min_scalar_type(len(rows)))[nearest]
    return {
        "depth": nearest.shape[1],
        "table": table.T,  # rank by rank, where nearby places repeat each other
        "positions": results.projection.positions[rows],
        "labels": experiment.labels[rows].astype(np.uint8),
        "rows": experiment.data.row_numbers[rows].astype(np.uint32),
        **vars(tally(experiment, distances, nearest)),
    }
