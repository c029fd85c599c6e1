"""The regressor, raced as the classifier is."""

from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.model_selection import KFold, validation_curve
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks import library_work as work
from benchmarks.library_targets import K_MAX, PREDICT_SIZES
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
from knn_core import KNNRegressor, error_by_k


def regression() -> None:
    start_table(
        "Regression: fit and predict, k = 5",
        "Times in ms.",
        ["Rows x queries x features", "Ours", "scikit-learn", "Ratio"],
    )
    ratios = [_row(" x ".join(f"{n:,}" for n in size), _race_predict(*size)) for size in PREDICT_SIZES]
    print()
    print_mean("scikit-learn", ratios, 2)
    print_worst("scikit-learn", ratios)

    start_table(
        f"Regression: RMSE for k = 1 to {K_MAX}, five folds, standardised",
        "Times in ms, for training and test scores.",
        ["Data", "Ours", "`validation_curve`", "Ratio"],
    )
    data = {
        "Wave, 300": _wave(300),
        "Wave, 10,000": _wave(10_000),
        "Diabetes": load_diabetes(return_X_y=True),
    }
    ratios = [_row(name, _race_curve(rows, targets)) for name, (rows, targets) in data.items()]
    print()
    print_mean("`validation_curve`, with a scaler", ratios, 50)


def _row(name: str, times: dict[str, float]) -> float:
    ours, theirs = times["ours"], best_of(times, "scikit-learn")
    print_row([name, milliseconds(ours), milliseconds(theirs), times_faster(theirs / ours)])
    return theirs / ours


def _noisy_sine(rows: np.ndarray) -> np.ndarray:
    return np.sin(rows.sum(axis=1)) + np.random.default_rng(1).normal(0, 0.3, len(rows))


def _wave(n_rows: int) -> tuple[np.ndarray, np.ndarray]:
    rows = np.random.default_rng(0).uniform(0, 6, (n_rows, 2))
    return rows, _noisy_sine(rows)


def _race_predict(n_rows: int, n_queries: int, n_features: int) -> dict[str, float]:
    (rows, _), queries = work.clouds(n_rows, n_queries, n_features)
    targets = _noisy_sine(rows)

    def run_with(kind: Any, n_jobs: int | None) -> Run:
        return lambda: kind(n_jobs=n_jobs).fit(rows, targets).predict(queries)

    theirs = {f"scikit-learn {n_jobs}": run_with(KNeighborsRegressor, n_jobs) for n_jobs in (None, -1)}
    return race({"ours": run_with(KNNRegressor, -1), **theirs}, agreement())


def _race_curve(rows: np.ndarray, targets: np.ndarray) -> dict[str, float]:
    folds = KFold(5, shuffle=True, random_state=0)

    def scaled(model: Any) -> Pipeline:
        return Pipeline([("scale", StandardScaler()), ("knn", model)])

    def theirs(n_jobs: int | None) -> Run:
        return lambda: np.negative(
            validation_curve(
                scaled(KNeighborsRegressor()),
                rows,
                targets,
                param_name="knn__n_neighbors",
                param_range=range(1, K_MAX + 1),
                cv=folds,
                scoring="neg_root_mean_squared_error",
                n_jobs=n_jobs,
            )
        )

    runs = {
        "ours": lambda: error_by_k(scaled(KNNRegressor(n_jobs=-1)), rows, targets, K_MAX, folds),
        **{f"scikit-learn {n_jobs}": theirs(n_jobs) for n_jobs in (None, -1)},
    }
    return race(runs, agreement())
