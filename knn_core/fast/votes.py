"""Quicker ways to the totals. Who wins, given the totals, is still `VoteRule.decide`.

Arrays have the plain shapes, but keep the queries together in memory: numpy is quickest along a long axis.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from knn_core.blocks import BLOCK_SIZE, blocks
from knn_core.voting import Sharing, VoteRule, Votes, every_share, join_votes
from knn_core.weights import InverseDistance, choose_weights, weigh

# With fewer neighbours and totals than this, the plain vote is as quick.
SMALL_VOTE = 2000
# Up to here, a pass over the neighbours for each class is quicker than one `bincount`.
FEW_CLASSES = 16


def quick_rule(rule: VoteRule) -> VoteRule:
    return QuickVoteRule(**vars(rule))


def weight_power(rule: VoteRule) -> float | None:
    """Returns w, for weights of 1 / d^w; None for a user's own."""
    weights = choose_weights(rule.weights)
    return weights.power if isinstance(weights, InverseDistance) else None


def cautious(rule: VoteRule) -> VoteRule:
    """Returns a stricter rule, under which an outright winner wins however the totals were rounded."""
    return replace(rule, tolerance=2 * rule.tolerance)


class QuickVoteRule(VoteRule):
    def vote(self, codes: np.ndarray, weights: np.ndarray, sharing: Sharing | None = None) -> Votes:
        def count(rule: QuickVoteRule, codes: np.ndarray, block: slice) -> Votes:
            return rule.decide(rule.totals(codes, weights[block]), codes, sharing)

        return self._in_blocks(count, codes, 1, sharing)

    def vote_each_k(
        self, codes: np.ndarray, distances: np.ndarray, ks: range, sharing: Sharing | None = None
    ) -> Votes:
        if weight_power(self) is None:  # a user's weights may depend on the whole row of distances
            return super().vote_each_k(codes, distances, ks, sharing)

        def count(rule: QuickVoteRule, codes: np.ndarray, block: slice) -> Votes:
            totals = rule._running_totals(codes, weigh(distances[block], self.weights), ks)
            return rule.decide(totals, codes, sharing)

        return self._in_blocks(count, codes, len(ks), sharing)

    def totals(self, codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
        n_queries, k = codes.shape
        if _all_ones(weights) and self.n_classes <= FEW_CLASSES:
            return self._one_hot(codes).sum(axis=0, dtype=np.min_scalar_type(k)).T
        bins = codes.T * np.intp(n_queries) + np.arange(n_queries)
        amounts = None if _all_ones(weights) else weights.T.ravel()
        return np.bincount(bins.ravel(), amounts, self.n_classes * n_queries).reshape(-1, n_queries).T

    def first_leader(self, leading: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Finds the first leader by `max`, which along a short axis is many times quicker than `argmax`."""
        marks = leading.view(np.uint8)
        countdown = np.arange(self.n_classes, 0, -1, dtype=np.min_scalar_type(self.n_classes))
        first = self.n_classes - (marks * countdown).max(axis=-1)
        return first, marks.sum(axis=-1, dtype=countdown.dtype) > 1

    def _running_totals(self, codes: np.ndarray, weights: np.ndarray, ks: range) -> np.ndarray:
        """Adds one neighbour at a time to the totals of the k before: (ks, queries, classes)."""
        first = self.totals(codes[:, : ks[0]], weights[:, : ks[0]])
        if len(ks) == 1:
            return first[None]
        totals = self._one_hot(codes[:, ks[0] - 1 :])
        if _all_ones(weights):
            totals = totals.astype(np.min_scalar_type(ks[-1]), copy=False)
        else:
            totals = totals.astype(float)
            totals *= weights.T[ks[0] - 1 :, None]
        totals[0] = first.T
        for previous, current in pairwise(totals):
            current += previous
        return totals.mT

    def _one_hot(self, codes: np.ndarray) -> np.ndarray:
        """Returns 1 for each neighbour's class and 0 for the others: (k, classes, queries)."""
        classes = np.arange(self.n_classes, dtype=codes.dtype)[:, None]
        return (np.ascontiguousarray(codes.T)[:, None] == classes).view(np.uint8)

    def _in_blocks(
        self, count: Callable[..., Votes], codes: np.ndarray, n_votes: int, sharing: Sharing | None
    ) -> Votes:
        """Runs `count(rule, codes, block)` for each block of queries, which each hold `n_votes` votes."""
        n_queries, k = codes.shape
        most_absent = self.n_classes > max(k, FEW_CLASSES * k / n_votes) and sharing is not every_share
        query_size = k + n_votes * (k if most_absent else self.n_classes)
        parts = []
        for block in blocks(n_queries, query_size, 8 * BLOCK_SIZE):
            if most_absent:
                present, local_codes = _classes_present(codes[block])
                factors = None if self.class_factors is None else self.class_factors[present]
                votes = count(replace(self, n_classes=k, class_factors=factors), local_codes, block)
                parts.append(votes._replace(winner=present[np.arange(len(present)), votes.winner]))
            else:
                parts.append(count(self, codes[block], block))
        return parts[0] if len(parts) == 1 else join_votes(parts, np.concatenate, parts[0].winner.ndim - 1)


def _all_ones(weights: np.ndarray) -> bool:
    """Tells whether the votes are equal, which makes them a single 1, broadcast."""
    return not any(weights.strides)


def _classes_present(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns each query's own classes, at most k, in order, and the codes as indices into those."""
    queries = np.arange(len(codes))[:, None]
    order = np.argsort(codes, axis=1)
    rising = codes[queries, order]
    positions = np.cumsum(np.diff(rising, axis=1, prepend=rising[:, :1]) != 0, axis=1)
    present, local_codes = np.zeros_like(codes), np.empty_like(codes)
    present[queries, positions], local_codes[queries, order] = rising, positions
    return present, local_codes
