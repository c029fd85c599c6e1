"""The parts of the stage, each holding its answers for every k so that the browser only has to swap."""

import math

import numpy as np

from knn_explorer.data.drawing import class_choices
from knn_explorer.experiment.contenders import weighting_name
from knn_explorer.experiment.cost import queries_in
from knn_explorer.experiment.maps import draw_maps
from knn_explorer.experiment.pin import MOST_BARS, PinnedVotes
from knn_explorer.experiment.projection import ASPECT, cell_centres, lattice
from knn_explorer.experiment.results import Results
from knn_explorer.output.figures.maps import map_frame
from knn_explorer.output.figures.style import row_picture
from knn_explorer.output.palette import STYLES
from knn_explorer.stage.captions import captions, state_hint
from knn_explorer.stage.wire import pack_part
from knn_explorer.state.settings import KINDS, MAX_K, SLIDERS
from knn_explorer.wording import Words

# A cell is one byte: its class times 8, plus one of these looks. 1 to 6 are shades of vote share.
TIED, SHADES, PLAIN = 0, 6, 7
HOVER_ENTRIES = 400_000
HOVER_SECONDS = 0.5
MOST_HOVERED_POINTS = 2000
MOST_PICTURES = 7


def words_part(words: Words) -> bytes:
    return pack_part(
        text=words.section("stage"),
        language=words.language,
        help={name: words(f"control.{name}.help") for name in ("k", "weighting", "train")},
        sliders={name: vars(KINDS[name]) for name in SLIDERS},
        aspect=ASPECT,
        looks={"tied": TIED, "plain": PLAIN},
        weightings=[words(weighting_name(tenths / 10)) for tenths in range(41)],
        styles=[{"colour": style.colour, "outline": style.outline} for style in STYLES],
    )


def scene_part(results: Results, words: Words) -> bytes:
    """The axes and the points."""
    experiment, projection = results.experiment, results.projection
    shown, hint, through = experiment.shown, state_hint(results), results.through
    return pack_part(
        kMax=experiment.k_max,
        home=projection.home,
        through=0 if through is None else int(experiment.data.row_numbers[through]),
        hint=hint and words(hint),
        captions=[words(caption) for caption in captions(results)],
        figure=map_frame(projection, words),
        classes=[words.short_name(name) for name in experiment.data.class_names],
        choices=[words.short_name(name) for name in class_choices(results.base)],
        flagsTraining=projection.kind != "flat",
        positions=projection.positions[shown],
        rows=experiment.data.row_numbers[shown].astype(np.uint32),
        labels=experiment.labels[shown].astype(np.uint8),
        tests=np.isin(shown, experiment.test).astype(np.uint8),
        nearness=np.rint(projection.nearness(shown) * 8).astype(np.uint8),
    )


def frames_part(results: Results, columns: int, ks: range, has_layer: bool = True) -> bytes:
    maps = draw_maps(
        results.projection, results.bounds, columns, ks, results.settings.view.layer if has_layer else "none"
    )
    looks: np.ndarray = np.array(PLAIN, np.uint8)
    if maps.share is not None:
        even = 1 / max(2, len(results.experiment.model.classes_))
        looks = 1 + np.rint((maps.share - even) / (1 - even) * (SHADES - 1)).clip(0).astype(np.uint8)
    cells = maps.winner * np.uint8(8) + looks * ~maps.tied
    lines = {} if maps.lines is None else {"lines": (maps.lines * np.uint8(255)).astype(np.uint8)}
    return pack_part(first=ks[0], count=len(ks), columns=columns, bounds=results.bounds, cells=cells, **lines)


def pin_part(results: Results, words: Words) -> bytes:
    pin, experiment = results.pinned, results.experiment
    votes = PinnedVotes(pin)
    outline = pin.outline(votes.explanation.distances)
    shape = {"outlines": outline.shapes.astype(np.float32), "sizes": outline.sizes} if outline else {}
    ks, bars = range(1, experiment.k_max + 1), votes.bars()
    pictured = [pin.index, *votes.neighbours[:MOST_PICTURES]] if experiment.has_pictures else []
    return pack_part(
        title=words(pin.title()),
        row=results.pin if isinstance(results.pin, int) else None,
        rowsHere=pin.rows_here().astype(np.uint32),
        position=pin.position.tolist(),
        verdicts=[words(votes.verdict(k)) for k in ks],
        remarks=[" ".join(map(words, votes.remarks(k))) for k in ks],
        pictures=[None if index is None else row_picture(results.base, index) for index in pictured],
        outlineLength=outline.shapes.shape[1] if outline else 0,
        neighbours=results.projection.positions[votes.neighbours],
        labels=experiment.labels[votes.neighbours].astype(np.uint8),
        weights=votes.explanation.weights.astype(np.float32),
        winners=votes.winners,
        counts=votes.counts.astype(np.uint8),
        shares=votes.shares.astype(np.float32),
        barLines=min(MOST_BARS, len(experiment.data.class_names)),
        barOrder=bars.order.astype(np.uint8),
        named=bars.named.astype(np.uint8),
        otherCounts=bars.other_counts.astype(np.uint8),
        otherShares=bars.other_shares.astype(np.float32),
        **shape,
    )


def hover_depth(results: Results) -> int:
    return 50 if results.settings.model.k <= 50 else MAX_K


def hover_part(results: Results, words: Words) -> bytes:
    """The neighbours of a lattice of places, then of the points unless they are too dense to aim at."""
    experiment, projection, depth = results.experiment, results.projection, hover_depth(results)
    affordable = queries_in(HOVER_SECONDS, results.settings, results.base)
    columns = max(5, int(math.sqrt(min(HOVER_ENTRIES / depth, affordable) * ASPECT)) // 5 * 5)
    depth = min(depth, experiment.k_max)
    queries = projection.queries(lattice(*cell_centres(results.bounds, columns)))
    has_points = len(experiment.shown) <= min(MOST_HOVERED_POINTS, affordable)
    if has_points:
        queries = np.vstack([queries, experiment.scaled[experiment.shown]])
    nearest = experiment.model.kneighbors(queries, depth, return_distance=False)
    # Only the rows that are someone's neighbour travel.
    is_used = np.bincount(nearest.ravel()) > 0
    rows = experiment.train[np.flatnonzero(is_used)]
    table = (np.cumsum(is_used) - 1).astype(np.min_scalar_type(len(rows)))[nearest]
    return pack_part(
        columns=columns,
        depth=depth,
        bounds=results.bounds,
        hasPoints=has_points,
        table=np.ascontiguousarray(table.T),  # rank by rank, where nearby places repeat each other
        positions=projection.positions[rows],
        labels=experiment.labels[rows].astype(np.uint8),
    )
