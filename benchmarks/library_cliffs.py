"""Work off the usual path, none of which may be slower than scikit-learn."""

import warnings
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier

from benchmarks import library_work as work
from benchmarks.library_work import Run
from benchmarks.timing import (
    agreement,
    best_of,
    milliseconds,
    print_mean,
    print_row,
    print_worst,
    race,
    start_table,
    times_faster,
)
from knn_core import Plane, decision_regions

# A name, the runs, and the share of answers that must agree: less than all only where distances tie.
Case = tuple[str, dict[str, Run], float]

METRICS: dict[str, dict[str, Any]] = {
    "Manhattan": {"metric": "manhattan"},
    "Chebyshev": {"metric": "chebyshev"},
    "p = 3": {"p": 3},
    "cosine": {"metric": "cosine"},
}
SIDE = 256
FIXED_FEATURES = (2, 20, 200)


def cliffs() -> None:
    _compare(
        "Off the usual path",
        f"Times in ms. Unless stated, k = 5 and maps are {SIDE}x{SIDE}, of 2,000 points in 5 classes.",
        chain(_maps(), _planes(), _predictions()),
    )


def untidy() -> None:
    warnings.filterwarnings("ignore", "The number of unique classes")
    ratios = _compare(
        "Predict on untidy data",
        "Times in ms, k = 5. Unless stated, 20,000 rows, 2,000 queries and 20 features.",
        _untidy_predictions(),
    )
    print_mean("scikit-learn", ratios, 2)


def slices() -> None:
    start_table(
        "A slice as the fixed features grow",
        f"Times in ms for a {SIDE}x{SIDE} slice through a fitted model of 10,000 rows, k = 200: "
        "two moons, and standard normal features held at 0.",
        ["Metric", *(f"{n} fixed" for n in FIXED_FEATURES)],
    )
    for name, metric in [("Euclidean", {"p": 2}), *METRICS.items(), ("p = 40", {"p": 40})]:
        times = race({str(n): _slice(n, **metric) for n in FIXED_FEATURES}, lambda answers: None)
        print_row([name, *map(milliseconds, times.values())])


def _compare(title: str, note: str, cases: Iterator[Case]) -> list[float]:
    start_table(title, note, ["Work", "Ours", "scikit-learn", "Ratio"])
    ratios = []
    for name, runs, agreeing in cases:
        times = race(runs, agreement(agreeing))
        theirs = best_of(times, "scikit-learn")
        ratios.append(theirs / times["ours"])
        print_row([name, milliseconds(times["ours"]), milliseconds(theirs), times_faster(ratios[-1])])
    print()
    print_worst("scikit-learn", ratios)
    return ratios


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


def _untidy_predictions() -> Iterator[Case]:
    rng, n_rows, n_all = np.random.default_rng(1), 20_000, 22_000
    (tidy, labels), _ = work.clouds(n_all, 0, 20)

    def predict(points: Any, labels: np.ndarray = labels, **settings: Any) -> dict[str, Run]:
        return _predict(work.Data(points[:n_rows], labels[:n_rows]), points[n_rows:], **settings)

    def with_first_column(column: np.ndarray) -> dict[str, Run]:
        return predict(np.column_stack([column, tidy[:, 1:]]))

    yield "One value of 1e12 in the first row", with_first_column(np.append(1e12, tidy[1:, 0])), 1
    missing = rng.random(n_all) < 0.1
    yield "A column with 10% -9999", with_first_column(np.where(missing, -9999, tidy[:, 0])), 1
    yield "An unscaled income column", with_first_column(rng.lognormal(10.8, 0.6, n_all).round()), 0.999
    # Most neighbours tie here, and scikit-learn takes any of them, so labels follow the features.
    levels = rng.integers(0, 5, (n_all, 8))
    one_hot = np.eye(5)[levels].reshape(n_all, -1)
    yield "8 one-hot columns of 5 levels", predict(one_hot, levels[:, 0] % 3), 0.9
    mixed = np.column_stack([one_hot, tidy[:, :2]])
    yield "The same beside 2 numbers", predict(mixed), 1
    for n_features, density in [(100, 0.05), (1000, 0.01)]:
        present = rng.random((n_all, n_features)) < density
        present[np.arange(n_all), labels] = True
        name = f"{n_features:,} features of 0 or 1, {density:.0%} set, cosine"
        yield name, predict(present.astype(float), metric="cosine"), 0.8
        yield f"{name}, as CSR", predict(sparse.csr_array(present, dtype=float), metric="cosine"), 0.8
    # Here most rows tie at right angles, so scikit-learn's choice among them may change any vote.
    present = (rng.random((n_all, 300)) < 0.005).astype(float)
    yield "300 features of 0 or 1, 0.5% set, cosine", predict(present, metric="cosine"), 0.3
    yield "20,000 classes", predict(tidy, np.arange(n_all)), 1
    yield "20,000 classes, 3 features", predict(tidy[:, :3].copy(), np.arange(n_all)), 1


def _slice(n_fixed: int, **settings: Any) -> Run:
    moons, labels = work.flat_data(10_000, 2)
    rows = np.column_stack([moons, np.random.default_rng(0).normal(size=(len(moons), n_fixed))])
    model = work.ours(work.Data(rows, labels), 200, **settings)
    plane = Plane(np.zeros(2 + n_fixed), *np.eye(2, 2 + n_fixed))
    return lambda: decision_regions(model, *work.axes_around(moons, SIDE), plane=plane)


def _unbalanced(data: work.Data) -> work.Data:
    """Returns classes thinned to unlike sizes."""
    kept = np.random.default_rng(0).random(len(data.labels)) < 0.7**data.labels
    return work.Data(data.rows[kept], data.labels[kept])


def _copies(data: work.Data, n_rows: int, n_distinct: int) -> work.Data:
    """Returns repeated rows that share a label, so it does not matter which scikit-learn picks."""
    chosen = np.random.default_rng(0).integers(0, n_distinct, n_rows)
    return work.Data(data.rows[chosen], data.labels[chosen])


def _map(
    data: work.Data, plane: Plane | None = None, side: int = SIDE, shares: bool = False, **settings: Any
) -> dict[str, Run]:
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
) -> dict[str, Run]:
    def balanced(model: KNeighborsClassifier) -> np.ndarray:
        return (model.predict_proba(queries) / np.bincount(data.labels)).argmax(axis=1)

    use: Callable[[KNeighborsClassifier], Any] = (
        balanced if class_weight else lambda model: model.predict(queries)
    )
    return {
        "ours": lambda: work.ours(data, class_weight=class_weight, **settings).predict(queries),
        **work.scikit_learn(data, use, **settings),
    }
