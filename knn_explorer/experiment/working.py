"""The arithmetic behind one prediction, written out as it would be by hand."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import pairwise
from math import isclose
from typing import NamedTuple

import numpy as np

from knn_core import Metric
from knn_explorer.experiment.fitted import Experiment

MOST_TERMS = 5
SHORT_FIGURES = ((6, 1e-11), (9, 1e-14))  # digits, and the relative error that arithmetic may have added
SUPERSCRIPTS = str.maketrans("0123456789.", "⁰¹²³⁴⁵⁶⁷⁸⁹·")


class Side(NamedTuple):
    """One side of an equation."""

    text: str
    is_exact: bool


def number(value: float) -> str:
    """Writes a value whole if it is as short as a typed one, else to three digits or two decimals."""
    if _is_short(value):
        text = f"{value + 0.0:.{15 if value % 1 == 0 else 9}g}"
    elif 1 <= abs(value) < 1e15:
        text = f"{value:.{2 if abs(value) < 100 else 0}f}"
    else:
        text = f"{value:.3g}"
    return text.replace("-", "−")


def average_text(value: float, decimals: int) -> str:
    """Writes an average as the browser's verdict does: JavaScript's `toFixed`, less trailing zeros."""
    if abs(value) >= 1e21:
        return repr(float(value)).replace("-", "−")
    context = Context(prec=60, rounding=ROUND_HALF_UP)
    rounded = context.quantize(Decimal(value), Decimal(10) ** -decimals)
    return f"{context.normalize(rounded):f}".replace("-", "−") if rounded else "0"


def distance_working(metric: Metric, query: np.ndarray, row: np.ndarray, distance: float) -> str:
    gaps = [f"{number(ours)}−{_term(theirs)}" for ours, theirs in zip(query, row, strict=True)]
    inputs, power = (*query, *row), metric.power
    if metric.angular:
        products = _listed(f"{_term(ours)}×{_term(theirs)}" for ours, theirs in zip(query, row, strict=True))
        lengths = [np.linalg.norm(each).item() for each in (query, row)]
        formula = f"1 − ({products}) / ({'×'.join(map(number, lengths))})"
        # A point at the origin has no direction.
        sides = [_side(formula, *inputs, *lengths)] if all(lengths) else []
    elif power == 1:
        sides = [_side(_listed(f"|{gap}|" for gap in gaps), *inputs)]
    elif power == np.inf:
        sides = [_side(f"max({_listed((f'|{gap}|' for gap in gaps), ', ')})", *inputs)]
    elif power:
        p = f"{power:g}".translate(SUPERSCRIPTS)
        root, term = ("√", "({})²") if power == 2 else (f"{p}√", "|{}|" + p)
        with np.errstate(over="ignore", under="ignore"):
            total = np.sum(abs(query - row) ** power)
        sides = [_side(f"{root}({_listed(map(term.format, gaps))})", *inputs)]
        # A high power of a huge or tiny gap is beyond a float.
        sides += [_side(root + number(total), total)] if 0 < total < np.inf or not distance else []
    else:
        sides = []
    return _equation(*sides, _result(distance))


def scaling_working(experiment: Experiment, features: np.ndarray) -> str:
    """Writes out the scaling of one row, which is given in the data's own units."""
    train = experiment.data.features[experiment.train]
    is_standard = experiment.settings.model.scaling == "standard"
    starts = train.mean(axis=0) if is_standard else train.min(axis=0)
    # A mean of 0 is computed as a speck of rounding.
    starts = np.where(is_standard & (abs(starts) < 1e-14 * abs(train).max(axis=0)), 0, starts)
    units = experiment.scaler.scale_ if is_standard else 1 / experiment.scaler.scale_  # type: ignore[union-attr]
    each = zip(features, starts, units, experiment.scale(features[None])[0], strict=True)
    equations = (
        _equation(_side(f"({number(x)}−{_term(start)})/{number(unit)}", x, start, unit), _result(z))
        for x, start, unit, z in each
    )
    return _listed(equations, ",  ")


def weights_of(distances: np.ndarray, power: float) -> np.ndarray:
    """Returns 1/d^power itself, not relative to the nearest. Neighbours at distance 0 take the whole vote."""
    with np.errstate(over="ignore"):
        return (distances == 0).astype(float) if power and distances[0] == 0 else distances**-power


def weight_working(distances: np.ndarray, power: float) -> list[str]:
    weights = weights_of(distances, power)
    if distances[0] == 0:
        return [number(weight) for weight in weights]
    exponent = "" if power == 1 else f"{power:g}".translate(SUPERSCRIPTS)
    return [
        _equation(_side(f"1/{number(distance)}{exponent}", distance), _result(weight))
        for distance, weight in zip(distances, weights, strict=True)
    ]


def total_working(weights: Sequence[float], factor: float | None = None) -> str:
    """Adds up one class's votes. `factor` balances the classes."""
    terms, total = _listed(map(number, weights)), sum(weights)
    if factor is not None:
        return _equation(_side(f"({terms}) × {number(factor)}", *weights, factor), _result(total * factor))
    return terms if len(weights) == 1 else _equation(_side(terms, *weights), _result(total))


def average_working(targets: np.ndarray, weights: np.ndarray | None, average: float, decimals: int) -> str:
    """Writes out a mean, which ends in the very figure that the verdict prints."""
    if weights is None:
        formula = _side(f"({_listed(map(_term, targets))}) / {len(targets)}", *targets)
    else:
        products = _listed(
            f"{number(weight)}×{_term(target)}" for weight, target in zip(weights, targets, strict=True)
        )
        formula = _side(f"({products}) / ({_listed(map(number, weights))})", *weights, *targets)
    text = average_text(average, decimals)
    is_exact = isclose(float(text.replace("−", "-")), average, rel_tol=0, abs_tol=1e-14 * abs(targets).max())
    return _equation(formula, Side(text, is_exact))


def _is_short(value: float) -> bool:
    """Tells whether `number` writes this value without rounding it."""
    # A longer figure must fit more closely: 2/√5 is 0.894427191000 to twelve digits.
    fits = (isclose(float(f"{value:.{digits}g}"), value, rel_tol=slack) for digits, slack in SHORT_FIGURES)
    return any(fits) or (abs(value) < 1e15 and value % 1 == 0)


def _side(text: str, *values: float) -> Side:
    return Side(text, all(map(_is_short, values)))


def _result(value: float) -> Side:
    return _side(number(value), value)


def _equation(*sides: Side) -> str:
    """Joins the sides with =, or with ≈ where either side holds a rounded number."""
    return sides[0].text + "".join(
        f" {'=' if left.is_exact and right.is_exact else '≈'} {right.text}" for left, right in pairwise(sides)
    )


def _term(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _listed(terms: Iterable[str], between: str = " + ") -> str:
    every = list(terms)
    return between.join(every if len(every) <= MOST_TERMS else [*every[:2], "…", every[-1]])
