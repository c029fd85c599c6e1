"""Scores for the predictions of every k at once."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class RecallOf:
    label: Any


Scoring = str | RecallOf


def recall_of(label: Any) -> RecallOf:
    """A `scoring`: the share of the rows with this label that get it. NaN where there are none."""
    return RecallOf(label)


def score_each_k(predicted: ArrayLike, truth: ArrayLike, scoring: Scoring = "accuracy") -> np.ndarray:
    """Predicted labels, (k, n), against true labels, (n,): one score per k."""
    predicted, truth = np.asarray(predicted), np.asarray(truth)
    if predicted.ndim != 2 or predicted.shape[1:] != truth.shape:
        raise ValueError(f"Expected shapes (k, n) and (n,), got {predicted.shape} and {truth.shape}.")
    return score_hits(predicted == truth, truth, scoring)


def score_hits(hits: np.ndarray, truth: np.ndarray, scoring: Scoring) -> np.ndarray:
    """Every score is the mean, over some groups of rows, of the share that is right."""
    if isinstance(scoring, RecallOf):
        groups = [hits[:, truth == scoring.label]]
    elif scoring == "balanced_accuracy":
        groups = [hits[:, truth == label] for label in np.unique(truth)]
    elif scoring == "accuracy":
        groups = [hits]
    else:
        raise ValueError(
            f"Expected scoring 'accuracy', 'balanced_accuracy' or recall_of(label), got {scoring!r}."
        )
    if not groups or not groups[0].shape[1]:
        return np.full(len(hits), np.nan)
    return np.mean([group.sum(axis=1) / group.shape[1] for group in groups], axis=0)
