"""What "near" means. In every formula, features lie on the last axis and the other axes broadcast."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

# Below this, a sum of powers has lost digits to underflow.
SMALLEST_SAFE_SUM = 1e-290


def euclidean(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    # From differences: |a|^2 - 2ab + |b|^2 would cancel to nothing far from the origin.
    return np.sqrt(((a - b) ** 2).sum(axis=-1))


def manhattan(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return abs(a - b).sum(axis=-1)


def chebyshev(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return abs(a - b).max(axis=-1)


def minkowski(a: np.ndarray, b: np.ndarray, p: float = 2) -> np.ndarray:
    gaps = abs(a - b)
    with np.errstate(over="ignore", under="ignore"):
        sums = (gaps**p).sum(axis=-1)
        distances = sums ** (1 / p)
        # A large p overflows or underflows, except in units of the largest gap.
        lost = (sums < SMALLEST_SAFE_SUM) | (sums == np.inf)
        if lost.any():
            largest = gaps[lost].max(axis=-1)
            distances[lost] = largest * (divide_rows(gaps[lost], largest) ** p).sum(axis=-1) ** (1 / p)
    return distances


def cosine(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Returns 1 - cos(angle), for unit vectors. A zero vector is at distance 1 from everything."""
    # The two forms are equal, but the first is exact at small angles and the second at right angles.
    products = (a * b).sum(axis=-1)
    return np.where(products > 0.5, ((a - b) ** 2).sum(axis=-1) / 2, 1 - products)


def unit_vectors(rows: np.ndarray) -> np.ndarray:
    # Dividing by the largest entry first makes parallel rows equal to the last bit.
    rows = divide_rows(rows, abs(rows).max(axis=-1))
    return divide_rows(rows, np.sqrt((rows**2).sum(axis=-1)))


def divide_rows(rows: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Divides each row by its size. A row of zeros stays as it is."""
    return rows / np.where(sizes > 0, sizes, 1.0)[..., None]


@dataclass(frozen=True)
class Metric:
    """A distance formula. Anything else that it declares earns it the shortcuts in `fast/`."""

    between: Callable[..., np.ndarray]
    power: float = 0  # `between` is the Minkowski distance with this p; 0 promises nothing
    angular: bool = False  # or rather, half the square of that distance between unit vectors
    takes_p: bool = False  # the model's `p` is passed to `between`, and is the power
    # With a number, distances that differ only by rounding are equal: see `equal_distances.py`.
    input_error: float | None = None

    def prepare(self, rows: np.ndarray) -> np.ndarray:
        """Returns the rows as `between` takes them."""
        return unit_vectors(rows) if self.angular else rows

    @property
    def supports_trees(self) -> bool:
        """Tells whether trees can search: they prune by the triangle inequality, as Minkowski allows."""
        return self.power > 0 and not self.angular


METRICS = {
    "euclidean": Metric(euclidean, power=2),
    "manhattan": Metric(manhattan, power=1),
    "chebyshev": Metric(chebyshev, power=np.inf),
    "minkowski": Metric(minkowski, power=2, takes_p=True),
    "cosine": Metric(cosine, power=2, angular=True),
}
SYNONYMS = {"l2": "euclidean", "l1": "manhattan", "cityblock": "manhattan", "infinity": "chebyshev"}


def choose_metric(name: Any, p: Any, metric_params: Mapping[str, Any] | None = None) -> tuple[str, Metric]:
    """Returns the usual name of the metric that scikit-learn's three arguments describe, and the metric."""
    if not isinstance(name, str) or (name := SYNONYMS.get(name, name)) not in METRICS:
        raise ValueError(f"Expected metric to be one of {', '.join(METRICS)}, got {name!r}.")
    metric, params = METRICS[name], {} if metric_params is None else metric_params
    if not isinstance(params, Mapping) or set(params) - {"input_error", *["p"] * metric.takes_p}:
        raise ValueError(
            f"Expected metric_params to hold only 'input_error' or minkowski's p, got {params!r} for {name}."
        )
    if metric.takes_p:
        name, metric = _with_power(name, metric, params.get("p", p))
    if (error := params.get("input_error")) is None:
        return name, metric
    if not isinstance(error, Real) or not 0 <= float(error) < np.inf:
        raise ValueError(f"Expected input_error to be a number of at least 0, got {error!r}.")
    return name, replace(metric, input_error=float(error))


def _with_power(name: str, metric: Metric, p: Any) -> tuple[str, Metric]:
    if not isinstance(p, Real) or not float(p) >= 1:
        raise ValueError(f"Expected p to be a number of at least 1, got {p!r}.")
    for usual_name, row in METRICS.items():
        if row.power == p and not (row.takes_p or row.angular):
            return usual_name, row
    return name, Metric(partial(metric.between, p=float(p)), power=float(p), takes_p=True)
