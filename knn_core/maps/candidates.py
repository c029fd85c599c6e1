"""Which rows can be neighbours of some cell of a tile, and whether they leave its vote in doubt.

If k rows are within some distance of every cell of a tile, a row beyond that distance
from all its cells is never a neighbour there.
"""

import numpy as np

from knn_core.maps.geometry import Bounds, Geometry
from knn_core.ranking import kth_smallest
from knn_core.voting import VoteRule
from knn_core.weights import InverseDistance

# With fewer neighbours than this, too few of them are certain to repay bounding their weights.
FEWEST_TO_BOUND_WEIGHTS = 8


class Candidates:
    """For a batch of tiles: tile i has the rows `pool[starts[i] : starts[i] + counts[i]]`, rising."""

    def __init__(self, geometry: Geometry, bounds: Bounds, members: np.ndarray, ks: range) -> None:
        """Each row of `members` holds the candidates of a parent, whose parts the tiles are."""
        self.geometry, self.bounds, self.ks = geometry, bounds, ks
        self.reach = geometry.farthest(kth_smallest(bounds.high, ks[-1]), bounds.margins)
        self.places = np.flatnonzero(bounds.low <= geometry.cutoff(self.reach, bounds.margins)[:, None])
        n_tiles, width = bounds.low.shape
        edges = np.searchsorted(self.places, np.arange(0, bounds.low.size + 1, width))
        self.starts, self.counts = edges[:-1], np.diff(edges)
        self.tiles = np.arange(n_tiles)
        parents = self.tiles // (n_tiles // len(members))
        self.pool = members.take(self.places - self._for_each((self.tiles - parents) * width))

    def foregone(self, rule: VoteRule, codes: np.ndarray, shares: bool) -> tuple[np.ndarray, np.ndarray]:
        """Each tile's favourite class, and whether it wins outright in every cell for every k."""
        bins = codes.take(self.pool) * np.intp(len(self.tiles)) + self._for_each(self.tiles)

        def by_class(weights: np.ndarray | None = None) -> np.ndarray:
            return np.bincount(bins, weights, rule.n_classes * len(self.tiles)).reshape(-1, len(self.tiles))

        most = by_class()
        if not isinstance(rule.weights, InverseDistance):
            # A user's weights are always asked, so that the map refuses what `predict` refuses.
            return most.argmax(axis=0), np.zeros(len(self.tiles), dtype=bool)
        unanimous = most.max(axis=0) == self.counts
        if shares or self.ks[0] == 1 or (not rule.equal_votes and self.ks[0] < FEWEST_TO_BOUND_WEIGHTS):
            return most.argmax(axis=0), unanimous
        if rule.equal_votes:
            # At worst, every candidate that is left out is of the class in question.
            least = np.maximum(most - (self.counts - self.ks[0]), 0)
        else:
            least, most = map(by_class, self._weight_bounds(rule.weights.power))
        with np.errstate(over="ignore"):  # a bound on steep weights may be infinite
            least, most = rule.balance(least), rule.balance(most)
        favourite = (most if rule.equal_votes else least).argmax(axis=0)
        worst_case = np.where(np.arange(rule.n_classes)[:, None] == favourite, least, most)
        leading = rule.cautious().leaders(worst_case)
        wins = leading[favourite, self.tiles] & (leading.sum(axis=0) == 1)
        favourite[unanimous] = codes.take(self.pool.take(self.starts[unanimous]))
        return favourite, wins | unanimous

    def _weight_bounds(self, power: float) -> tuple[np.ndarray, np.ndarray]:
        """The least and the most that each candidate adds to its class, anywhere in its tile."""
        geometry, (low, high, margins) = self.geometry, self.bounds
        near = geometry.closest(low.take(self.places), self._for_each(margins))
        far = geometry.farthest(high.take(self.places), self._for_each(margins))
        always_votes = far < self._for_each(geometry.closest(kth_smallest(low, self.ks[0]), margins))
        # Cosine is bounded through chords, and goes as their square.
        power *= 2 if geometry.metric.angular else 1
        reach = self._for_each(self.reach)
        with np.errstate(divide="ignore", over="ignore", under="ignore"):
            return np.where(always_votes, (reach / far) ** power, 0), (reach / near) ** power

    def _for_each(self, per_tile: np.ndarray) -> np.ndarray:
        """A tile's value, once for each of its candidates."""
        return per_tile.repeat(self.counts)
