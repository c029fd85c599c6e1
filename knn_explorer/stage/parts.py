"""The parts that draw a map: its points, and its regions for a run of k."""

from typing import Any

import numpy as np

from knn_explorer.data.drawing import class_choices, value_choices
from knn_explorer.experiment.maps import draw_field, draw_maps
from knn_explorer.experiment.projection import cell_centres
from knn_explorer.experiment.regression_report import decimals_for
from knn_explorer.experiment.results import Results
from knn_explorer.output.figures.maps import map_frame
from knn_explorer.output.palette import levels_of, scale_styles, styles_of
from knn_explorer.stage.captions import captions, state_hint
from knn_explorer.stage.wire import pack_part
from knn_explorer.state.datasets import true_curve
from knn_explorer.wording import Words

# A cell is one byte: its class times 8, plus one of these looks. 1 to 6 are shades of vote share.
TIED, SHADES, PLAIN = 0, 6, 7
CURVE_SHARPNESS = 2  # a curve has a value for every pixel


def scene_part(results: Results, words: Words) -> bytes:
    """Builds the axes and the points."""
    experiment, projection = results.experiment, results.projection
    shown, hint, through = experiment.shown, state_hint(results), results.through
    return pack_part(
        kMax=1 if results.rival and experiment.k_max else experiment.k_max,
        fixedK=_fixed_k(results),
        grid=projection.grid_steps(),
        layer=results.settings.view.layer,
        isStrip=projection.is_strip,
        home=projection.home,
        through=int(experiment.data.row_numbers[through]) if isinstance(through, int) else 0,
        hint=hint and words(hint),
        captions=[words(caption) for caption in captions(results)],
        figure=map_frame(projection, words),
        classes=[words.short_name(name, 40) for name in experiment.data.class_names],
        **(_value_scale if experiment.is_regression else _class_styles)(results, words),
        **_pictures(results),
        flagsTraining=projection.kind != "flat",
        positions=projection.positions[shown],
        rows=experiment.data.row_numbers[shown].astype(np.uint32),
        labels=looks_of(results, shown),
        tests=np.isin(shown, experiment.test).astype(np.uint8),
        nearness=np.rint(projection.nearness(shown) * 8).astype(np.uint8),
    )


def looks_of(results: Results, rows: np.ndarray) -> np.ndarray:
    """Returns each row's index among the scene's styles."""
    labels = results.experiment.labels[rows]
    if not results.base.is_regression:
        return labels.astype(np.uint8)
    return (
        np.zeros(len(rows), np.uint8) if results.projection.is_strip else levels_of(labels, *_ends(results))
    )


def _ends(results: Results) -> tuple[float, float]:
    labels = results.experiment.labels
    return (float(labels.min()), float(labels.max())) if len(labels) else (0, 1)


def _class_styles(results: Results, words: Words) -> dict[str, Any]:
    names = class_choices(results.base)
    styles = [style._asdict() for style in styles_of(names)[: len(names)]]
    return {
        "styles": styles,
        "choices": [[label, words.short_name(name)] for label, name in enumerate(names)],
    }


def _value_scale(results: Results, words: Words) -> dict[str, Any]:
    (low, high), is_curve, values = _ends(results), results.projection.is_strip, value_choices(results.base)
    levels = levels_of(np.array(values), low, high).tolist()
    ticks = (
        [] if is_curve else [[level, f"{value:.12g}"] for level, value in zip(levels, values, strict=True)]
    )
    decimals = decimals_for(results.experiment.labels)
    name = words.short_name(results.base.label_name, 40)
    return {
        "styles": [style._asdict() for style in (styles_of(())[:1] if is_curve else scale_styles())],
        "choices": ticks,
        "target": {"name": name, "low": low, "high": high, "decimals": decimals, "ticks": ticks},
        "targets": results.experiment.labels[results.experiment.shown],
    }


def _pictures(results: Results) -> dict[str, Any]:
    if not (results.shows_pictures and results.base.image_shape):
        return {}
    pixels = results.base.features.astype(np.uint8)
    return {"pixels": pixels, "side": results.base.image_shape[0], "darkest": int(pixels.max())}


def _fixed_k(results: Results) -> int | None:
    """Returns the k of a map that does not follow the slider. Another kind of model has k = 1."""
    if not results.experiment.k_max or not (results.rival or results.is_tuned):
        return None
    return 1 if results.rival else results.scored_model().model.n_neighbors


def frames_part(results: Results, columns: int, ks: range, has_layer: bool = True) -> bytes:
    if results.base.is_regression:
        return _fields_part(results, columns, ks)
    if results.rival:
        cells = results.scored_model().winners(results.projection, results.bounds, columns) * np.uint8(
            8
        ) + np.uint8(PLAIN)
        return pack_part(
            first=1, count=1, columns=columns, bounds=results.bounds, cells=cells.astype(np.uint8)
        )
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


def _fields_part(results: Results, columns: int, ks: range) -> bytes:
    projection, bounds = results.projection, results.bounds
    columns *= CURVE_SHARPNESS if projection.is_strip else 1
    if results.rival:
        values = results.scored_model().winners(projection, bounds, columns)
    else:
        values = draw_field(projection, bounds, columns, ks)
    frames: dict[str, Any] = {"first": ks[0], "count": len(ks), "columns": columns, "bounds": bounds}
    if not projection.is_strip:
        return pack_part(**frames, cells=levels_of(values, *_ends(results)))
    if results.settings.view.layer == "truth" and (curve := true_curve(results.settings)):
        frames["truth"] = curve(cell_centres(bounds, columns)[0])
    return pack_part(**frames, curves=values)
