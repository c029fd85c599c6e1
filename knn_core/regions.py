"""Decision regions: the model's answer at every cell of a grid."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from knn_core.blocks import blocks, run_all
from knn_core.classifier import KNNClassifier
from knn_core.maps.canvas import Regions, vote_on_cells
from knn_core.maps.flat import choose_geometry
from knn_core.maps.painter import Painter
from knn_core.pipelines import scales_each_feature, split_pipeline, transform
from knn_core.plane import Plane, choose_plane
from knn_core.validation import check_count, check_range, check_rows


def decision_regions(
    model: KNNClassifier | Pipeline,
    xs: ArrayLike,
    ys: ArrayLike,
    *,
    plane: Plane | None = None,
    shares: bool = False,
) -> Regions:
    """What the model predicts at each (x, y), for its own k. More than two features need a `plane`."""
    classifier = split_pipeline(model)[1]
    k = classifier.check_k(classifier.n_neighbors)
    maps = decision_regions_each_k(model, xs, ys, k, k_min=k, plane=plane, shares=shares)
    return maps.each(lambda layer: layer[0])


def decision_regions_each_k(
    model: KNNClassifier | Pipeline,
    xs: ArrayLike,
    ys: ArrayLike,
    k_max: int,
    *,
    k_min: int = 1,
    plane: Plane | None = None,
    shares: bool = False,
) -> Regions:
    """What the model would predict at each (x, y), for every k from k_min to k_max."""
    transformers, classifier = split_pipeline(model)
    ks = range(check_count("k_min", k_min), classifier.check_k(k_max, "k_max") + 1)
    if not ks:
        raise ValueError(f"Expected k_min of at most k_max = {k_max}, got {k_min}.")
    xs, ys = _check_axis("xs", xs), _check_axis("ys", ys)
    if (
        plane is None
        and classifier.n_features_in_ == 2
        and transformers
        and scales_each_feature(transformers)
    ):
        xs, ys, transformers = *_scale_axes(transformers, xs, ys), []
    plane = choose_plane(plane, (transformers[0] if transformers else classifier).n_features_in_)
    check_range("the plane", plane.at(np.array([[xs.min()], [xs.max()]]), np.array([ys.min(), ys.max()])))
    if transformers or classifier.search_.is_sparse:
        return _cell_by_cell(classifier, transformers, plane, xs, ys, ks, shares)
    return _by_tiles(classifier, plane, xs, ys, ks, shares)


def _cell_by_cell(
    model: KNNClassifier,
    transformers: list[Any],
    plane: Plane,
    xs: np.ndarray,
    ys: np.ndarray,
    ks: range,
    shares: bool,
) -> Regions:
    """The plain way: every cell is a query."""
    search, rule = model.search_, model.vote_rule()
    find = search.finder(len(xs) * len(ys), ks[-1], not rule.equal_votes)
    maps = Regions.blank((len(ks), len(ys) * len(xs)), model.codes_.dtype, shares)

    def work(block: slice) -> None:
        rows, columns = np.divmod(np.arange(block.start, block.stop), len(xs))
        queries = transform(transformers, plane.at(xs[columns], ys[rows]))
        distances, indices = find(search.prepare(check_rows(model, queries, fitting=False, named=False)))
        maps.put(block, vote_on_cells(rule, model.codes_.take(indices), distances, ks, shares))

    run_all(work, blocks(len(xs) * len(ys), ks[-1] + len(plane.origin) + rule.n_classes), model.n_threads)
    return maps.each(lambda layer: layer.reshape(len(ks), len(ys), len(xs)))


def _by_tiles(
    model: KNNClassifier, plane: Plane, xs: np.ndarray, ys: np.ndarray, ks: range, shares: bool
) -> Regions:
    search, codes = model.search_, model.codes_
    if thinned := search.thinned(ks[-1]):
        kept, search = thinned
        codes = codes[kept]
    # Tiles need rising coordinates. Along a zero direction, all cells are the same query.
    rising_xs, columns = np.unique(xs * plane.x_direction.any(), return_inverse=True)
    rising_ys, rows = np.unique(ys * plane.y_direction.any(), return_inverse=True)
    extent = np.array([np.abs(rising_xs).max(), np.abs(rising_ys).max()])
    geometry = choose_geometry(search.rows, search.metric, plane, extent)
    maps = Painter(geometry, codes, model.vote_rule(), rising_xs, rising_ys, ks, shares).paint(
        model.n_threads
    )
    return maps.each(lambda layer: _reorder(_reorder(layer, columns, axis=2), rows, axis=1))


def _reorder(layer: np.ndarray, order: np.ndarray, axis: int) -> np.ndarray:
    return layer if np.array_equal(order, np.arange(len(order))) else layer.take(order, axis=axis)


def _scale_axes(scalers: list[Any], xs: np.ndarray, ys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Scalers treat each feature alone, so the grid stays a grid and only its axes need scaling."""
    length = max(len(xs), len(ys))
    scaled = np.asarray(transform(scalers, np.column_stack([np.resize(xs, length), np.resize(ys, length)])))
    return scaled[: len(xs), 0], scaled[: len(ys), 1]


def _check_axis(name: str, values: ArrayLike) -> np.ndarray:
    values = np.asarray(values, dtype=float)
    if values.ndim != 1 or not values.size:
        raise ValueError(f"Expected {name} to be a list of coordinates, got shape {values.shape}.")
    check_range(name, values)
    return values
