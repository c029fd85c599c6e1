"""The one vote behind predictions, probabilities, explanations, curves and maps.

`codes` are the neighbours' classes as indices into `classes_`: (queries, k), nearest first.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knn_core.weights import Weights, weigh

TIE_BREAKS = ("first_class", "nearest")

# From the totals, and which of them lead, to the shares that the caller wants.
Sharing = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Votes(NamedTuple):
    winner: np.ndarray  # indices into classes_
    tied: np.ndarray  # whether the tie rule chose the winner
    shares: np.ndarray | None  # each class's share of the vote, on a further, last axis


def join_votes(parts: list[Votes], join: Callable[..., np.ndarray], axis: int = 0) -> Votes:
    """Joins several votes into one, by `np.stack` or `np.concatenate`."""
    winner, tied, shares = zip(*parts, strict=True)
    return Votes(join(winner, axis), join(tied, axis), None if shares[0] is None else join(shares, axis))


@dataclass(frozen=True, eq=False)
class VoteRule:
    n_classes: int
    weights: str | Weights | None
    class_factors: np.ndarray | None
    tie_break: str
    tolerance: float = 1e-9  # totals this close, relative to the largest, are tied: rounding never decides

    def vote(self, codes: np.ndarray, weights: np.ndarray, sharing: Sharing | None = None) -> Votes:
        return self.decide(self.totals(codes, weights), codes, sharing)

    def vote_each_k(
        self, codes: np.ndarray, distances: np.ndarray, ks: range, sharing: Sharing | None = None
    ) -> Votes:
        """Returns the vote of the first k neighbours, for each k: (len(ks), queries)."""
        votes = [self.vote(codes[:, :k], weigh(distances[:, :k], self.weights), sharing) for k in ks]
        return join_votes(votes, np.stack)

    def totals(self, codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Adds each neighbour's weight to its class: (queries, classes)."""
        totals = np.zeros((len(codes), self.n_classes), order="F")
        np.add.at(totals, (np.arange(len(codes))[:, None], codes), weights)
        return totals

    def decide(self, totals: np.ndarray, codes: np.ndarray, sharing: Sharing | None = None) -> Votes:
        """Picks the class with the largest total. `totals` are (..., queries, classes)."""
        if self.class_factors is not None:
            totals = totals * self.class_factors
        largest = totals.max(axis=-1, keepdims=True)
        leading = totals >= (largest * (1 - self.tolerance) if totals.dtype.kind == "f" else largest)
        winner, tied = self.first_leader(leading)
        if self.tie_break == "nearest":
            # Ask the neighbours in turn, until one belongs to a leading class.
            undecided = np.nonzero(tied)
            for neighbour in codes.T:
                if not len(undecided[-1]):
                    break
                winner[undecided] = neighbour[undecided[-1]]
                leads = leading[(*undecided, winner[undecided])]
                undecided = tuple(axis[~leads] for axis in undecided)
        return Votes(winner, tied, sharing(totals, leading) if sharing else None)

    def first_leader(self, leading: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Returns the first leading class, and whether there is another."""
        return leading.argmax(axis=-1).astype(np.min_scalar_type(self.n_classes)), leading.sum(axis=-1) > 1


def every_share(totals: np.ndarray, leading: np.ndarray) -> np.ndarray:
    # Tied classes get the very same share, so the largest share never contradicts the tie rule.
    levelled = np.where(leading, totals.max(axis=-1, keepdims=True), totals)
    return levelled / levelled.sum(axis=-1, keepdims=True)


def winners_share(totals: np.ndarray, leading: np.ndarray) -> np.ndarray:
    return (totals.max(axis=-1) / totals.sum(axis=-1, dtype=totals.dtype)).astype(np.float32)
