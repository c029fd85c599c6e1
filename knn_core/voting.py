"""The one vote behind predictions, probabilities, explanations, curves and maps.

Arrays here put the queries last, so that numpy works along the longest axis:
`codes` (indices into `classes_`) and `distances` are (k, n_queries), nearest first.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from knn_core.blocks import BLOCK_SIZE, blocks
from knn_core.weights import InverseDistance, Weights, call_weights

TIE_BREAKS = ("first_class", "nearest")
# Totals this close, relative to the largest, are tied: rounding never decides a vote.
TIE_TOLERANCE = 1e-9
# Up to here, a pass over the neighbours for each class is quicker than one `bincount`.
FEW_CLASSES = 16

# From totals, and which of them lead, to the shares that the caller wants.
Sharing = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Votes(NamedTuple):
    winner: np.ndarray  # indices into classes_
    tied: np.ndarray  # whether the tie rule chose the winner
    shares: np.ndarray | None  # each class's share of the vote, on a further, last axis

    @staticmethod
    def join(parts: "list[Votes]") -> "Votes":
        """The votes of several blocks of queries, as one."""
        if len(parts) == 1:
            return parts[0]
        axis = parts[0].winner.ndim - 1
        winners, tied, shares = zip(*parts, strict=True)
        all_shares = None if shares[0] is None else np.concatenate(shares, axis)
        return Votes(np.concatenate(winners, axis), np.concatenate(tied, axis), all_shares)


def code_dtype(n_classes: int) -> np.dtype:
    """The smallest integer type that can number the classes."""
    return np.min_scalar_type(n_classes)


@dataclass(frozen=True, eq=False)
class VoteRule:
    n_classes: int
    weights: Weights
    class_factors: np.ndarray | None
    tie_break: str
    tolerance: float = TIE_TOLERANCE

    @property
    def equal_votes(self) -> bool:
        return isinstance(self.weights, InverseDistance) and self.weights.power == 0

    @property
    def distance_precision(self) -> float:
        """The relative error in distances that moves no total by more than a fraction of the tolerance."""
        if not isinstance(self.weights, InverseDistance):
            return 0.0
        return self.tolerance / 8 / self.weights.power if self.weights.power else np.inf

    def cautious(self) -> "VoteRule":
        """A class that wins outright under this rule does so however the totals were rounded."""
        return replace(self, tolerance=2 * self.tolerance)

    def vote(self, codes: np.ndarray, distances: np.ndarray, sharing: Sharing | None = None) -> Votes:
        """The vote of all k neighbours: (n_queries,) arrays."""
        return self.decide(self.tally(codes, distances), codes, sharing)

    def vote_each_k(
        self, codes: np.ndarray, distances: np.ndarray, sharing: Sharing | None = None, k_min: int = 1
    ) -> Votes:
        """The votes of the first k_min, k_min + 1, ... k neighbours: (ks, n_queries) arrays."""
        parts = []
        for block in blocks(codes.shape[1], (len(codes) - k_min + 1) * self.n_classes, 8 * BLOCK_SIZE):
            totals = self.tally_each_k(codes[:, block], distances[:, block], k_min)
            parts.append(self.decide(totals, codes[:, block], sharing))
        return Votes.join(parts)

    def weigh(self, distances: np.ndarray) -> np.ndarray:
        if isinstance(self.weights, InverseDistance):
            return self.weights.relative_to(distances[0], distances)
        return call_weights(self.weights, distances.T).T

    def tally(self, codes: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """Each class's total, (n_classes, n_queries)."""
        k, n_queries = codes.shape
        if self.equal_votes and self.n_classes <= FEW_CLASSES:
            return self._ballots(codes).sum(axis=0, dtype=np.min_scalar_type(k))
        bins = codes * np.intp(n_queries) + np.arange(n_queries)
        weights = None if self.equal_votes else self.weigh(distances).ravel()
        return np.bincount(bins.ravel(), weights, self.n_classes * n_queries).reshape(-1, n_queries)

    def tally_each_k(self, codes: np.ndarray, distances: np.ndarray, k_min: int) -> np.ndarray:
        """Each class's total after each neighbour from the k_min-th on, (n_classes, ks, n_queries)."""
        ks = range(k_min, len(codes) + 1)
        if not isinstance(self.weights, InverseDistance):
            # A user's weights may depend on the whole row of distances, so each k is weighed afresh.
            return np.stack([self.tally(codes[:k], distances[:k]) for k in ks], axis=1)
        dtype = np.min_scalar_type(ks[-1]) if self.equal_votes else np.dtype(float)
        totals = self._ballots(codes[k_min - 1 :]).astype(dtype)
        if not self.equal_votes:
            totals *= self.weights.relative_to(distances[0], distances[k_min - 1 :])[:, None]
        totals[0] = self.tally(codes[:k_min], distances[:k_min])
        for previous, current in pairwise(totals):
            current += previous
        return totals.swapaxes(0, 1)

    def _ballots(self, codes: np.ndarray) -> np.ndarray:
        """1 for each neighbour's class and 0 for the others: (k, n_classes, n_queries)."""
        return (codes[:, None] == np.arange(self.n_classes, dtype=codes.dtype)[:, None]).view(np.uint8)

    def balance(self, totals: np.ndarray) -> np.ndarray:
        """Apply the class weights: once, after summing."""
        if self.class_factors is None:
            return totals
        return totals * self.class_factors.reshape(-1, *[1] * (totals.ndim - 1))

    def leaders(self, totals: np.ndarray) -> np.ndarray:
        """Which classes have the largest of the balanced totals, rounding aside."""
        largest = totals.max(axis=0)
        return totals >= (largest * (1 - self.tolerance) if totals.dtype.kind == "f" else largest)

    def decide(self, totals: np.ndarray, codes: np.ndarray, sharing: Sharing | None = None) -> Votes:
        """The outcome of `totals`, which are (n_classes, ..., n_queries)."""
        totals = self.balance(totals)
        leading = self.leaders(totals)
        tied = leading.view(np.uint8).sum(axis=0, dtype=code_dtype(self.n_classes)) > 1
        winner = _first_leader(leading)
        if self.tie_break == "nearest" and tied.any():
            winner[tied] = _nearest_leader(leading, tied, codes)
        return Votes(winner, tied, sharing(totals, leading) if sharing else None)


def _first_leader(leading: np.ndarray) -> np.ndarray:
    """`leading.argmax(axis=0)`, many times quicker."""
    n_classes = len(leading)
    countdown = np.arange(n_classes, 0, -1, dtype=code_dtype(n_classes))
    marks = leading.view(np.uint8) * countdown.reshape(-1, *[1] * (leading.ndim - 1))
    return n_classes - marks.max(axis=0)


def _nearest_leader(leading: np.ndarray, tied: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """For each tied vote, the class of the nearest neighbour that belongs to a leading class."""
    *ks, queries = np.nonzero(tied)
    winner = np.empty(len(queries), dtype=codes.dtype)
    undecided = np.arange(len(queries))
    for neighbour_codes in codes:
        winner[undecided] = neighbour_codes[queries[undecided]]
        leads = leading[(winner[undecided], *(k[undecided] for k in ks), queries[undecided])]
        undecided = undecided[~leads]
        if not len(undecided):
            break
    return winner


def winners_share(totals: np.ndarray, leading: np.ndarray) -> np.ndarray:
    return (totals.max(axis=0) / totals.sum(axis=0, dtype=totals.dtype)).astype(np.float32)


def every_share(totals: np.ndarray, leading: np.ndarray) -> np.ndarray:
    """Classes go on the last axis."""
    # Tied classes get the very same share, so the largest share never contradicts the tie rule.
    levelled = np.where(leading, totals.max(axis=0), totals)
    return np.moveaxis(levelled / levelled.sum(axis=0), 0, -1)
