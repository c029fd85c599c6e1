"""What "near" means. Every ranking in the library is a ranking by `Metric.between`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

# Below this, a sum of powers has lost digits to underflow.
SMALLEST_SAFE_SUM = 1e-290
# numpy adds fewer numbers than this from left to right, so a loop over columns gives the same bits.
FEW_FEATURES = 8
# Distances below this may have been lost altogether, when their squares underflowed.
UNDERFLOW = 1e-150


@dataclass(frozen=True)
class Metric:
    """A Minkowski distance, (sum of |a - b|^p)^(1/p), or the cosine distance, 1 - cos(angle)."""

    p: float | None  # None: the classifier's `p` says
    angular: bool = False

    @property
    def supports_trees(self) -> bool:
        """Trees prune by the triangle inequality, which the cosine distance breaks."""
        return not self.angular

    @property
    def power(self) -> float:
        return 2.0 if self.p is None else self.p

    def prepare(self, rows: np.ndarray) -> np.ndarray:
        """Rows in the form that `between` takes: unchanged, or of length 1 for cosine."""
        return unit_vectors(rows) if self.angular else rows

    def between(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Distances between prepared rows. Features lie on the last axis; the others broadcast."""
        return cosine(a, b) if self.angular else minkowski(a, b, self.power)


METRICS: Mapping[str, Metric] = {
    "euclidean": Metric(p=2.0),
    "manhattan": Metric(p=1.0),
    "chebyshev": Metric(p=np.inf),
    "minkowski": Metric(p=None),
    "cosine": Metric(p=2.0, angular=True),
}
SYNONYMS = {"l2": "euclidean", "l1": "manhattan", "cityblock": "manhattan", "infinity": "chebyshev"}


def choose_metric(name: Any, p: Any, metric_params: Mapping[str, Any] | None) -> Metric:
    """The metric that scikit-learn's three arguments describe."""
    if not isinstance(name, str) or SYNONYMS.get(name, name) not in METRICS:
        raise ValueError(f"Expected metric to be one of {', '.join(METRICS)}, got {name!r}.")
    metric = METRICS[SYNONYMS.get(name, name)]
    params = {} if metric_params is None else metric_params
    allowed = {"p"} if metric.p is None else set()
    if not isinstance(params, Mapping) or set(params) - allowed:
        raise ValueError(f"Expected metric_params to hold only minkowski's 'p', got {params!r} for {name}.")
    if metric.p is not None:
        return metric
    p = params.get("p", p)
    if not isinstance(p, Real) or not float(p) >= 1:
        raise ValueError(f"Expected p to be a number of at least 1, got {p!r}.")
    return replace(metric, p=float(p))


def rounding(n_features: int, p: float) -> float:
    """A bound on the relative error of a distance, in whatever order it was summed."""
    # The error of a general p-th root grows with the logarithm of the distance.
    return (n_features + (8 if p in (1, 2, np.inf) else 1024)) * float(np.finfo(float).eps)


def name_metric(metric: Metric) -> tuple[str, dict[str, float]]:
    """The name and parameters under which scikit-learn would report it."""
    names = [name for name, named in METRICS.items() if named == metric]
    return (names[0], {}) if names else ("minkowski", {"p": metric.power})


def minkowski(a: np.ndarray, b: np.ndarray, p: float) -> np.ndarray:
    """From direct differences: |a|^2 - 2ab + |b|^2 would cancel to nothing far from the origin."""
    if p == 2:
        return np.sqrt(_over_features(a, b, _squared_gap))
    if p == 1:
        return _over_features(a, b, _gap)
    if p == np.inf:
        return _over_features(a, b, _gap, np.maximum)
    with np.errstate(over="ignore", under="ignore"):
        sums = _over_features(a, b, lambda x, y: _gap(x, y) ** p)
        distances = sums ** (1 / p)
        out_of_range = (sums < SMALLEST_SAFE_SUM) | (sums == np.inf)
        if out_of_range.any():
            a, b = np.broadcast_arrays(a, b)
            distances[out_of_range] = _rescaled_norm(_gap(a[out_of_range], b[out_of_range]), p)
    return distances


def cosine(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """For unit vectors. A zero vector is at distance 1 from everything."""
    return cosine_from(_over_features(a, b, np.multiply), _over_features(a, b, _squared_gap))


def cosine_from(products: np.ndarray, squared_chords: np.ndarray) -> np.ndarray:
    """1 - a.b equals |a - b|^2 / 2. The first is exact at right angles, the second at small ones."""
    return np.where(products > 0.5, squared_chords / 2, 1 - products)


def unit_vectors(rows: np.ndarray) -> np.ndarray:
    # Dividing by the largest entry first makes parallel rows equal to the last bit.
    rows = rows / or_one(minkowski(rows, np.zeros(rows.shape[-1]), np.inf))[..., None]
    return rows / or_one(minkowski(rows, np.zeros(rows.shape[-1]), 2))[..., None]


def or_one(divisors: np.ndarray) -> np.ndarray:
    """Divisors that leave a row of zeros as it is."""
    return np.where(divisors > 0, divisors, 1.0)


def _rescaled_norm(gaps: np.ndarray, p: float) -> np.ndarray:
    """In units of the largest gap, no power overflows."""
    largest = gaps.max(axis=-1)
    return largest * ((gaps / or_one(largest)[:, None]) ** p).sum(axis=-1) ** (1 / p)


def _gap(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    difference = a - b
    return np.abs(difference, out=difference)


def _squared_gap(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    difference = a - b
    return np.square(difference, out=difference)


def _over_features(
    a: np.ndarray, b: np.ndarray, term: Callable[..., np.ndarray], combine: np.ufunc = np.add
) -> np.ndarray:
    """Combine one term per feature. numpy is slow along a short axis, so few features go by column."""
    if a.shape[-1] >= FEW_FEATURES:
        return combine.reduce(np.ascontiguousarray(term(a, b)), axis=-1)
    total = term(a[..., 0], b[..., 0])
    for feature in range(1, a.shape[-1]):
        combine(total, term(a[..., feature], b[..., feature]), out=total)
    return total
