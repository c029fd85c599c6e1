"""From a screen's rough shortlists to the exact neighbours."""

from dataclasses import dataclass

import numpy as np

from knn_core.blocks import blocks
from knn_core.distances import Metric
from knn_core.ranking import Neighbours, sort_neighbours
from knn_core.screens import Lister, Screen, Shortlist

# A screen is tried on a few queries before it gets the rest.
TRIAL_QUERIES = 128


@dataclass(frozen=True, eq=False)
class Shortlisting:
    """One block of queries, whose neighbours are written to `found` as they are settled."""

    rows: np.ndarray
    metric: Metric
    queries: np.ndarray
    found: Neighbours
    exact_distances: bool

    def settle(self, screen: Screen, pending: np.ndarray) -> np.ndarray:
        """Settle what this screen can of the pending queries; return the rest."""
        n_trial = min(len(pending), screen.block_queries, max(TRIAL_QUERIES, len(pending) // 32))
        unsettled, rest = [self._settle_block(screen, pending[:n_trial])], pending[n_trial:]
        if 2 * len(unsettled[0]) > n_trial:  # this screen does not suit the data
            return np.concatenate([*unsettled, rest])
        unsettled += [
            self._settle_block(screen, rest[block]) for block in blocks(len(rest), 1, screen.block_queries)
        ]
        return np.concatenate(unsettled)

    def _settle_block(self, screen: Screen, chosen: np.ndarray) -> np.ndarray:
        lister = screen.look(self.queries.take(chosen, axis=0))
        left, width = np.arange(len(chosen)), len(self.found.indices) + screen.spare
        while True:
            left = self._try_width(lister, chosen, left, min(width, len(self.rows)))
            width *= 4
            if not len(left) or width > screen.longest_list:
                return chosen[left]

    def _try_width(self, lister: Lister, chosen: np.ndarray, left: np.ndarray, width: int) -> np.ndarray:
        """A query is settled once its k-th neighbour is nearer than any row off its list can be."""
        unsettled = np.zeros(len(left), dtype=bool)
        for block in blocks(len(left), width):
            listed, places = lister(left[block], width), chosen[left[block]]
            ranked = self._rank(listed, places)
            self.found.put(places, ranked)
            if width < len(self.rows):
                unsettled[block] = ranked.distances[len(self.found.indices) - 1] >= listed.low[-1]
        return left[unsettled]

    def _rank(self, listed: Shortlist, places: np.ndarray) -> Neighbours:
        indices, low, high = listed
        distances = high
        if self.exact_distances:
            for block in blocks(len(places), len(indices) * self.rows.shape[1]):
                distances[:, block] = self._measure(places[block], indices[:, block])
        else:
            # For the order alone, only rows whose bounds overlap need measuring.
            overlaps = high[:-1] >= low[1:]
            unsure = np.zeros(indices.shape, dtype=bool)
            unsure[:-1] = overlaps
            unsure[1:] |= overlaps
            pairs = np.flatnonzero(unsure)
            for block in blocks(len(pairs), self.rows.shape[1]):
                measured = self._measure(places[pairs[block] % len(places)], indices.take(pairs[block]))
                distances.put(pairs[block], measured)
        sort_neighbours(distances, indices)
        return Neighbours(distances, indices)

    def _measure(self, places: np.ndarray, indices: np.ndarray) -> np.ndarray:
        return self.metric.between(self.rows.take(indices, axis=0), self.queries.take(places, axis=0))
