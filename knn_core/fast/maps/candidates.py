"""Which rows can be neighbours of some cell of a tile, and whether they leave its vote in doubt.

If k rows are within some distance of every cell of a tile, a row beyond that distance
from all its cells is never a neighbour there.
"""

from dataclasses import replace

import numpy as np

from knn_core.fast.maps.geometry import DistanceRange, Geometry
from knn_core.fast.ranking import kth_smallest
from knn_core.fast.votes import cautious, weight_power
from knn_core.voting import VoteRule

# With fewer neighbours than this, too few of them are certain to repay bounding their weights.
FEWEST_TO_BOUND_WEIGHTS = 8


class Candidates:
    """The possible neighbours of a batch of tiles: tile i has `pool[starts[i] :][: counts[i]]`, rising."""

    def __init__(self, geometry: Geometry, ranges: DistanceRange, members: np.ndarray, ks: range) -> None:
        """Narrows `members`, in which each row holds the candidates of the parent of some tiles."""
        self.geometry, self.ranges, self.ks = geometry, ranges, ks
        self.reach = geometry.farthest(kth_smallest(ranges.high, ks[-1]), ranges.margins)
        self.positions = np.flatnonzero(ranges.low <= geometry.cutoff(self.reach, ranges.margins)[:, None])
        n_tiles, width = ranges.low.shape
        edges = np.searchsorted(self.positions, np.arange(0, ranges.low.size + 1, width))
        self.starts, self.counts = edges[:-1], np.diff(edges)
        self.tiles = np.arange(n_tiles)
        parents = self.tiles // (n_tiles // len(members))
        self.pool = members.take(self.positions - self._for_each((self.tiles - parents) * width))

    def certain_winners(
        self, rule: VoteRule, codes: np.ndarray, shares: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """Returns each tile's favourite class, and whether it wins outright in every cell for every k."""
        bins = codes.take(self.pool) * np.intp(len(self.tiles)) + self._for_each(self.tiles)

        def by_class(weights: np.ndarray | None = None) -> np.ndarray:
            return np.bincount(bins, weights, rule.n_classes * len(self.tiles)).reshape(-1, len(self.tiles))

        most, power = by_class(), weight_power(rule)
        if power is None:
            # A user's weights are always asked, so that the map refuses what `predict` refuses.
            return most.argmax(axis=0), np.zeros(len(self.tiles), dtype=bool)
        unanimous = most.max(axis=0) == self.counts
        if shares or self.ks[0] == 1 or (power and self.ks[0] < FEWEST_TO_BOUND_WEIGHTS):
            return most.argmax(axis=0), unanimous
        if not power:
            # At worst, every candidate that is left out is of the class in question.
            least = np.maximum(most - (self.counts - self.ks[0]), 0)
        else:
            least, most = map(by_class, self._weight_bounds(power))
        rule = replace(cautious(rule), tie_break="first_class")
        with np.errstate(over="ignore"):  # a bound on steep weights may be infinite
            favourite = rule.decide((least if power else most).T, codes).winner
            worst_case = np.where(np.arange(rule.n_classes)[:, None] == favourite, least, most)
            winner, tied, _ = rule.decide(worst_case.T, codes)
        wins = (winner == favourite) & ~tied
        favourite[unanimous] = codes.take(self.pool.take(self.starts[unanimous]))
        return favourite, wins | unanimous

    def _weight_bounds(self, power: float) -> tuple[np.ndarray, np.ndarray]:
        """Returns the least and the most that each candidate adds to its class, anywhere in its tile."""
        geometry, (low, high, margins) = self.geometry, self.ranges
        near = geometry.closest(low.take(self.positions), self._for_each(margins))
        far = geometry.farthest(high.take(self.positions), self._for_each(margins))
        always_votes = far < self._for_each(geometry.closest(kth_smallest(low, self.ks[0]), margins))
        reach = self._for_each(self.reach)
        with np.errstate(divide="ignore", over="ignore", under="ignore"):
            return np.where(always_votes, (reach / far) ** power, 0), (reach / near) ** power

    def _for_each(self, per_tile: np.ndarray) -> np.ndarray:
        """Repeats a tile's value for each of its candidates."""
        return per_tile.repeat(self.counts)
