"""The arithmetic behind one prediction, written out as it would be by hand."""

from collections.abc import Iterable, Sequence

import numpy as np

from knn_core import Metric
from knn_explorer.experiment.fitted import Experiment

MOST_TERMS = 5
SUPERSCRIPTS = str.maketrans("0123456789.", "⁰¹²³⁴⁵⁶⁷⁸⁹·")


def number(value: float) -> str:
    """Typed values stay whole. Anything longer is rounded to three digits, or to two decimals."""
    exact = f"{value + 0.0:.12g}"
    if len(exact.lstrip("-0.").replace(".", "").partition("e")[0]) > 9:
        exact = (
            f"{value:.2f}"
            if 1 <= abs(value) < 100
            else f"{value:.0f}"
            if 100 <= abs(value) < 1e9
            else f"{value:.3g}"
        )
    return exact.replace("-", "−")


def distance_working(metric: Metric, query: np.ndarray, row: np.ndarray, distance: float) -> str:
    gaps = [f"{number(ours)}−{_term(theirs)}" for ours, theirs in zip(query, row, strict=True)]
    sizes = abs(query - row)
    if metric.angular:
        products = _listed(f"{_term(ours)}×{_term(theirs)}" for ours, theirs in zip(query, row, strict=True))
        lengths = [np.linalg.norm(each).item() for each in (query, row)]
        # A point at the origin has no direction.
        stages = [f"1 − ({products}) / ({'×'.join(map(number, lengths))})"] if all(lengths) else []
    elif metric.power == 1:
        stages = [_listed(f"|{gap}|" for gap in gaps)]
    elif metric.power == 2:
        stages = [f"√({_listed(f'({gap})²' for gap in gaps)})", f"√{number(np.sum(sizes**2))}"]
    elif metric.power == np.inf:
        stages = [f"max({_listed((f'|{gap}|' for gap in gaps), ', ')})"]
    elif metric.power:
        p = f"{metric.power:g}".translate(SUPERSCRIPTS)
        stages = [
            f"{p}√({_listed(f'|{gap}|{p}' for gap in gaps)})",
            f"{p}√{number(np.sum(sizes**metric.power))}",
        ]
    else:
        stages = []
    return " = ".join([*stages, number(distance)])


def scaling_working(experiment: Experiment, features: np.ndarray) -> str:
    """For one row, in the data's own units."""
    train = experiment.data.features[experiment.train]
    is_standard = experiment.settings.model.scaling == "standard"
    starts = train.mean(axis=0) if is_standard else train.min(axis=0)
    units = experiment.scaler.scale_ if is_standard else 1 / experiment.scaler.scale_  # type: ignore[union-attr]
    each = zip(features, starts, units, experiment.scale(features[None])[0], strict=True)
    return _listed(
        (f"({number(x)}−{_term(start)})/{number(unit)} = {number(z)}" for x, start, unit, z in each), ",  "
    )


def weights_of(distances: np.ndarray, power: float) -> np.ndarray:
    """As on paper, and so not relative to the nearest. Neighbours at distance 0 take the whole vote."""
    with np.errstate(over="ignore"):
        return (distances == 0).astype(float) if power and distances[0] == 0 else distances**-power


def weight_working(distances: np.ndarray, power: float) -> list[str]:
    weights = weights_of(distances, power)
    if distances[0] == 0:
        return [number(weight) for weight in weights]
    exponent = "" if power == 1 else f"{power:g}".translate(SUPERSCRIPTS)
    return [
        f"1/{number(d)}{exponent} = {number(weight)}" for d, weight in zip(distances, weights, strict=True)
    ]


def total_working(weights: Sequence[float], factor: float | None = None) -> str:
    """One class's votes. `factor` balances the classes."""
    terms, total = _listed(map(number, weights)), sum(weights)
    if factor is not None:
        return f"({terms}) × {number(factor)} = {number(total * factor)}"
    return terms if len(weights) == 1 else f"{terms} = {number(total)}"


def average_working(targets: np.ndarray, weights: np.ndarray | None, average: float) -> str:
    if weights is None:
        return f"({_listed(map(_term, targets))}) / {len(targets)} = {number(average)}"
    products = _listed(
        f"{number(weight)}×{_term(target)}" for weight, target in zip(weights, targets, strict=True)
    )
    return f"({products}) / ({_listed(map(number, weights))}) = {number(average)}"


def _term(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _listed(terms: Iterable[str], between: str = " + ") -> str:
    every = list(terms)
    return between.join(every if len(every) <= MOST_TERMS else [*every[:2], "…", every[-1]])
