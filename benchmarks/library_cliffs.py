"""Work off the usual path, none of which may be slower than scikit-learn."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier

from benchmarks import library_work as work
from benchmarks.timing import (
    Contender,
    agreement,
    best_of,
    milliseconds,
    print_row,
    print_worst,
    race,
    start_table,
    times_faster,
)
from knn_core import Plane, decision_regions

# A name, the contenders, and the share of answers that must agree: less than all only where distances tie.
Case = tuple[str, dict[str, Contender], float]

METRICS: dict[str, dict[str, Any]] = {
    "Manhattan": {"metric": "manhattan"},
    "Chebyshev": {"metric": "chebyshev"},
    "p = 3": {"p": 3},
    "cosine": {"metric": "cosine"},
}
SIDE = 256


def cliffs() -> None:
    start_table(
        "Off the usual path",
        f"Times in ms. Unless stated, k = 5 and maps are {SIDE}x{SIDE}, of 2,000 points in 5 classes.",
        ["Work", "Ours", "scikit-learn", "Ratio"],
    )
    ratios = []
    for cases in (_maps(), _planes(), _predictions()):
        for name, contenders, agreeing in cases:
            times = race(contenders, agreement(agreeing))
            theirs = best_of(times, "scikit-learn")
            ratios.append(theirs / times["ours"])
            print_row([name, milliseconds(times["ours"]), milliseconds(theirs), times_faster(ratios[-1])])
    print()
    print_worst("scikit-learn", ratios)


def _maps() -> Iterator[Case]:
    data = work.flat_data(2000, 5)
    yield "Map, distance weights", _map(data, weights="distance"), 1
    yield "Map, distance weights, k = 200", _map(data, k=200, weights="distance"), 1
    yield "Map, a weights callable", _map(data, weights=lambda distances: np.exp(-distances)), 1
    yield "Map, class balance", _map(_unbalanced(data), class_weight="balanced"), 1
    yield "Map, vote shading", _map(data, shares=True), 1
    for name, metric in METRICS.items():
        yield f"Map, {name}", _map(data, **metric), 0.9999
    yield "Map, 20 classes", _map(work.flat_data(2000, 20)), 1
    yield "Map, k = 200", _map(data, k=200), 1
    yield "Map, 10,000 copies of 50 points", _map(_copies(data, 10_000, 50)), 1


def _planes() -> Iterator[Case]:
    for n_rows, n_features, side in [(2000, 20, SIDE), (300, 202, SIDE), (200_000, 20, 64)]:
        data, _ = work.clouds(n_rows, 0, n_features)
        data.rows[:, :2] *= 2
        pca = PCA(2).fit(data.rows)
        planes = {
            "Slice": Plane(data.rows[0], *np.eye(2, n_features)),
            "PCA plane": Plane(pca.mean_, *pca.components_),
        }
        for name, plane in planes.items():
            label = f"{name} of {n_rows:,} x {n_features}" + ("" if side == SIDE else f", {side}x{side}")
            yield label, _map(data, plane=plane, side=side), 1
            if n_rows == 2000:
                for metric in ("Manhattan", "cosine"):
                    yield f"{label}, {metric}", _map(data, plane=plane, **METRICS[metric]), 1


def _predictions() -> Iterator[Case]:
    for size in [(20_000, 20_000, 3), (5000, 1000, 64)]:
        data, queries = work.clouds(*size)
        label = "Predict " + " x ".join(f"{n:,}" for n in size)
        yield f"{label}, distance weights", _predict(data, queries, weights="distance"), 1
        yield f"{label}, class balance", _predict(_unbalanced(data), queries, class_weight="balanced"), 1
        for name, metric in METRICS.items():
            few = len(queries) // (5 if name in ("p = 3", "cosine") else 1)
            yield (
                f"{label}, {name}" + (f" ({few:,} queries)" if few < len(queries) else ""),
                _predict(data, queries[:few], **metric),
                1,
            )
        yield f"{label}, 20 classes", _predict(work.Data(data.rows, np.arange(size[0]) % 20), queries), 1
        yield f"{label}, k = 200", _predict(data, queries, k=200), 1
        yield f"{label}, k = 200, distance weights", _predict(data, queries, k=200, weights="distance"), 1
        yield f"{label}, copies of 50 rows", _predict(_copies(data, size[0], 50), queries), 1
    rows = sparse.random_array((11_000, 5000), density=0.005, format="csr", rng=0)
    data = work.Data(rows[:10_000], np.arange(10_000) % 3)
    for name in ("euclidean", "manhattan", "cosine"):
        yield f"Predict sparse 10,000 x 1,000 x 5,000, {name}", _predict(data, rows[10_000:], metric=name), 1


def _unbalanced(data: work.Data) -> work.Data:
    """Classes thinned to unlike sizes."""
    kept = np.random.default_rng(0).random(len(data.labels)) < 0.7**data.labels
    return work.Data(data.rows[kept], data.labels[kept])


def _copies(data: work.Data, n_rows: int, n_distinct: int) -> work.Data:
    """Copies share a label, so it does not matter which of them scikit-learn picks."""
    chosen = np.random.default_rng(0).integers(0, n_distinct, n_rows)
    return work.Data(data.rows[chosen], data.labels[chosen])


def _map(
    data: work.Data, plane: Plane | None = None, side: int = SIDE, shares: bool = False, **settings: Any
) -> dict[str, Contender]:
    xs, ys = work.axes_around(data.rows if plane is None else plane.coordinates(data.rows), side)
    cells = work.cells_of(xs, ys) if plane is None else plane.points(work.cells_of(xs, ys))

    def ours() -> Any:
        regions = decision_regions(work.ours(data, **settings), xs, ys, plane=plane, shares=shares)
        return regions.share if shares else regions.winner

    if shares:
        return {
            "ours": ours,
            **work.scikit_learn(data, lambda model: model.predict_proba(cells).max(axis=1), **settings),
        }
    return _predict(data, cells, **settings) | {"ours": ours}


def _predict(
    data: work.Data, queries: Any, class_weight: str | None = None, **settings: Any
) -> dict[str, Contender]:
    def balanced(model: KNeighborsClassifier) -> np.ndarray:
        return (model.predict_proba(queries) / np.bincount(data.labels)).argmax(axis=1)

    use: Callable[[KNeighborsClassifier], Any] = (
        balanced if class_weight else lambda model: model.predict(queries)
    )
    return {
        "ours": lambda: work.ours(data, class_weight=class_weight, **settings).predict(queries),
        **work.scikit_learn(data, use, **settings),
    }
