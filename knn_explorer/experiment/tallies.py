"""The votes of many queries at every k, in a form that a browser can show without counting anything."""

from dataclasses import dataclass

import numpy as np

from knn_explorer.experiment.fitted import Experiment

# Why the winner won. The first that holds is the reason.
REASONS = (
    *("tie_first_class", "tie_nearest", "nearest", "unanimous", "coincident"),
    *("majority", "weighted", "balanced", "closer"),
)
LEADS = 128  # added to the percentage of every class that leads


@dataclass(frozen=True, eq=False)
class Tallies:
    """Votes as bytes. Each array is (k, queries), after a first axis of classes for the last two."""

    winners: np.ndarray
    reasons: np.ndarray
    counts: np.ndarray
    percentages: np.ndarray


def tally(experiment: Experiment, distances: np.ndarray, neighbours: np.ndarray) -> Tallies:
    """Counts the votes at every k, from what the model's `kneighbors` found."""
    model = experiment.settings.model
    votes = experiment.model.tally_each_k(distances, neighbours, shares=True)
    assert votes.shares is not None
    winners, shares = experiment.classes(votes.winner), np.moveaxis(experiment.shares(votes.shares), -1, 0)
    labels = experiment.labels[experiment.train].astype(np.uint8)[neighbours.T]
    counts = (labels == np.arange(len(shares))[:, None, None]).cumsum(axis=1, dtype=np.uint8)
    own, ks = np.take_along_axis(counts, winners[None], 0)[0], np.arange(1, len(labels) + 1)[:, None]
    holds = {
        f"tie_{model.ties}": votes.tied,
        "nearest": ks == 1,
        "unanimous": own == ks,
        "coincident": (distances[:, 0] == 0) & bool(model.weighting),
        "majority": not model.weighting and not model.balance,
        "weighted": (counts >= own).sum(axis=0) == 1,
        "balanced" if model.balance else "closer": True,
    }
    conditions = [np.broadcast_to(each, own.shape) for each in holds.values()]
    reasons = np.select(conditions, [np.uint8(REASONS.index(reason)) for reason in holds])
    percentages = np.rint(100 * shares).astype(np.uint8) + np.uint8(LEADS) * (shares == shares.max(axis=0))
    return Tallies(winners, reasons.astype(np.uint8), counts, percentages)
