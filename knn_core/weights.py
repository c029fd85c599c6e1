"""How much each neighbour, and each class, counts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from knn_core.blocks import blocks

Weights = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class InverseDistance:
    """Weights in proportion to 1 / d^power."""

    power: float

    def __call__(self, distances: np.ndarray) -> np.ndarray:
        """Returns (nearest / d)^power, which cannot overflow.

        Neighbours at distance 0 share the whole vote.
        """
        distances = np.asarray(distances, dtype=float)
        nearest = distances.min(axis=-1, keepdims=True)
        with np.errstate(invalid="ignore", under="ignore"):
            ratios = nearest / distances
            if not nearest.all():
                ratios[distances == 0] = 1
            ratios **= self.power
        return ratios


def inverse_distance(power: float) -> InverseDistance:
    """Returns a picklable `weights` callable for 1 / d^power: 0 is "uniform" and 1 is "distance"."""
    if not isinstance(power, Real) or not 0 <= power < np.inf:
        raise ValueError(f"Expected a finite power of at least 0, got {power!r}.")
    return InverseDistance(float(power))


EQUAL_VOTES = ("uniform", None, InverseDistance(0))
NAMED_WEIGHTS = {"uniform": InverseDistance(0), None: InverseDistance(0), "distance": InverseDistance(1)}


def weigh(distances: np.ndarray, weights: str | Weights | None) -> np.ndarray:
    """Returns how much each neighbour counts: (queries, k), like the distances."""
    if weights in EQUAL_VOTES:
        return np.broadcast_to(1.0, distances.shape)
    formula, values = choose_weights(weights), np.empty_like(distances)
    for block in blocks(*distances.shape):
        trusted = isinstance(formula, InverseDistance)
        values[block] = formula(distances[block]) if trusted else _users_weights(formula, distances[block])
    return values


def choose_weights(weights: Any) -> Weights:
    if callable(weights):
        return weights
    if not isinstance(weights, str | None) or weights not in NAMED_WEIGHTS:
        raise ValueError(f"Expected weights to be 'uniform', 'distance' or a callable, got {weights!r}.")
    return NAMED_WEIGHTS[weights]


def _users_weights(weights: Weights, distances: np.ndarray) -> np.ndarray:
    values = np.asarray(weights(distances.copy()), dtype=float)
    if values.shape != distances.shape:
        raise ValueError(f"Expected weights to return shape {distances.shape}, got {values.shape}.")
    if not (values >= 0).all():
        raise ValueError(f"Expected weights to return numbers of at least 0, got {values.min()}.")
    # A plain 1 / d is infinite at distance 0: those neighbours share the vote, as with our own weights.
    infinite = np.isinf(values)
    values = np.where(infinite.any(axis=1, keepdims=True), infinite, values)
    largest = values.max(axis=1, keepdims=True)
    if not largest.all():
        raise ValueError("Expected weights to give some neighbour of each query a vote, got all zeros.")
    return values / largest


def class_factors(class_weight: Any, classes: np.ndarray, codes: np.ndarray) -> np.ndarray | None:
    """Returns what each class's total is multiplied by, or None when all count alike."""
    if class_weight is None:
        return None
    if isinstance(class_weight, str) and class_weight == "balanced":
        return len(codes) / np.bincount(codes)
    if not isinstance(class_weight, Mapping):
        raise ValueError(f"Expected class_weight to be None, 'balanced' or a dict, got {class_weight!r}.")
    labels = classes.tolist()
    unknown = [label for label in class_weight if label not in labels]
    # A fold may lack a class, so spare keys are a mistake only when some class goes without one.
    if unknown and any(label not in class_weight for label in labels):
        raise ValueError(f"Expected the keys of class_weight to be among {labels}, got {unknown}.")
    factors = [class_weight.get(label, 1.0) for label in labels]
    if not all(isinstance(factor, Real) and 0 < float(factor) < np.inf for factor in factors):
        raise ValueError(f"Expected class_weight to hold finite numbers above 0, got {class_weight!r}.")
    return np.array(factors, dtype=float)
