"""The one vote behind predictions, probabilities, explanations, curves and maps.

Arrays here put the queries last, so that numpy works along the longest axis:
`codes` (indices into `classes_`) and `distances` are (k, n_queries), nearest first.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knn_core.blocks import BLOCK_SIZE, blocks
from knn_core.weights import InverseDistance, Weights, call_weights

TIE_BREAKS = ("first_class", "nearest")
# Totals this close, relative to the largest, are tied: rounding never decides a vote.
TIE_TOLERANCE = 1e-9


class Votes(NamedTuple):
    winner: np.ndarray  # indices into classes_
    tied: np.ndarray  # whether the tie rule chose the winner
    shares: np.ndarray | None  # each class's share of the vote, on a further, last axis

    @staticmethod
    def join(parts: "list[Votes]") -> "Votes":
        """The votes of several blocks of queries, as one."""
        winners, tied, shares = zip(*parts, strict=True)
        all_shares = None if shares[0] is None else np.concatenate(shares, axis=-2)
        return Votes(np.concatenate(winners, axis=-1), np.concatenate(tied, axis=-1), all_shares)


def code_dtype(n_classes: int) -> np.dtype:
    """The smallest integer type that can number the classes."""
    return np.min_scalar_type(n_classes)


@dataclass(frozen=True, eq=False)
class VoteRule:
    n_classes: int
    weights: Weights
    class_factors: np.ndarray | None
    tie_break: str

    @property
    def equal_votes(self) -> bool:
        return isinstance(self.weights, InverseDistance) and self.weights.power == 0

    def vote(self, codes: np.ndarray, distances: np.ndarray, shares: bool = False) -> Votes:
        """The vote of all k neighbours: (n_queries,) arrays."""
        return self.decide(self.tally(codes, distances), codes, shares)

    def vote_each_k(self, codes: np.ndarray, distances: np.ndarray, shares: bool = False) -> Votes:
        """The votes of the first 1, 2, ... k neighbours: (k, n_queries) arrays."""
        parts = []
        for block in blocks(codes.shape[1], len(codes) * self.n_classes, 8 * BLOCK_SIZE):
            totals = self.tally_each_k(codes[:, block], distances[:, block])
            parts.append(self.decide(totals, codes[:, block], shares))
        return Votes.join(parts)

    def weigh(self, distances: np.ndarray) -> np.ndarray:
        if isinstance(self.weights, InverseDistance):
            return self.weights.relative_to(distances[0], distances)
        return call_weights(self.weights, distances.T).T

    def tally(self, codes: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """Each class's total, (n_classes, n_queries)."""
        n_queries = codes.shape[1]
        bins = codes * np.intp(n_queries) + np.arange(n_queries)
        weights = None if self.equal_votes else self.weigh(distances).ravel()
        return np.bincount(bins.ravel(), weights, self.n_classes * n_queries).reshape(-1, n_queries)

    def tally_each_k(self, codes: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """Each class's total after each neighbour, (n_classes, k, n_queries)."""
        k_max = len(codes)
        if not isinstance(self.weights, InverseDistance):
            # A user's weights may depend on the whole row of distances, so each k is weighed afresh.
            return np.stack([self.tally(codes[:k], distances[:k]) for k in range(1, k_max + 1)], axis=1)
        ballots = codes[:, None] == np.arange(self.n_classes, dtype=codes.dtype)[:, None]
        if self.equal_votes:
            totals = ballots.astype(np.min_scalar_type(k_max))
        else:
            totals = ballots * self.weigh(distances)[:, None]
        for previous, current in zip(totals, totals[1:], strict=False):
            current += previous
        return totals.swapaxes(0, 1)

    def balance(self, totals: np.ndarray) -> np.ndarray:
        """Apply the class weights: once, after summing."""
        if self.class_factors is None:
            return totals
        return totals * self.class_factors.reshape(-1, *[1] * (totals.ndim - 1))

    def decide(self, totals: np.ndarray, codes: np.ndarray, shares: bool = False) -> Votes:
        """The outcome of `totals`, which are (n_classes, ..., n_queries)."""
        totals = self.balance(totals)
        leading = leaders(totals)
        tied = leading.sum(axis=0, dtype=code_dtype(self.n_classes)) > 1
        winner = _first_leader(leading)
        if self.tie_break == "nearest" and tied.any():
            winner[tied] = _nearest_leader(leading, tied, codes)
        return Votes(winner, tied, _shares(totals, leading) if shares else None)


def leaders(totals: np.ndarray) -> np.ndarray:
    """Which classes have the largest total, rounding aside."""
    largest = totals.max(axis=0)
    return totals >= (largest * (1 - TIE_TOLERANCE) if totals.dtype.kind == "f" else largest)


def _first_leader(leading: np.ndarray) -> np.ndarray:
    """`leading.argmax(axis=0)`, many times quicker."""
    n_classes = len(leading)
    countdown = np.arange(n_classes, 0, -1, dtype=code_dtype(n_classes))
    return n_classes - (leading * countdown.reshape(-1, *[1] * (leading.ndim - 1))).max(axis=0)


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


def _shares(totals: np.ndarray, leading: np.ndarray) -> np.ndarray:
    # Tied classes get the very same share, so the largest share never contradicts the tie rule.
    levelled = np.where(leading, totals.max(axis=0), totals)
    return np.moveaxis(levelled / levelled.sum(axis=0), 0, -1)
