"""From rough shortlists to the exact neighbours: lengthen a list until no row left off it can matter."""

from dataclasses import dataclass

import numpy as np

from knn_core.blocks import blocks
from knn_core.distances import Metric
from knn_core.fast.measuring import measure, measure_pairs
from knn_core.fast.ranking import Ranked, sort_ranked
from knn_core.fast.shortlisters import Shortlist, Shortlister

# A shortlister is tried on a few queries before it gets the rest.
TRIAL_QUERIES = 128


@dataclass(frozen=True, eq=False)
class Shortlisting:
    """One block of queries, whose neighbours are written to `found` as they are settled."""

    rows: np.ndarray
    metric: Metric
    queries: np.ndarray
    found: Ranked
    exact_distances: bool

    def settle(self, shortlister: Shortlister, pending: np.ndarray) -> np.ndarray:
        """Settles what this shortlister can of the pending queries, and returns the rest."""
        n_trial = min(len(pending), shortlister.block_queries, max(TRIAL_QUERIES, len(pending) // 32))
        unsettled, rest = [self._settle_block(shortlister, pending[:n_trial])], pending[n_trial:]
        if 2 * len(unsettled[0]) > n_trial:  # it does not suit the data
            return np.concatenate([*unsettled, rest])
        for block in blocks(len(rest), 1, shortlister.block_queries):
            unsettled.append(self._settle_block(shortlister, rest[block]))
        return np.concatenate(unsettled)

    def _settle_block(self, shortlister: Shortlister, chosen: np.ndarray) -> np.ndarray:
        """Settles each query whose k-th neighbour is nearer than any row off its list; returns the rest."""
        make_shortlist = shortlister.look(self.queries.take(chosen, axis=0))
        k, n_rows = len(self.found.indices), len(self.rows)
        unsettled, hopeless = np.ones(len(chosen), dtype=bool), np.zeros(len(chosen), dtype=bool)
        left, width = np.arange(len(chosen)), min(k + shortlister.spare, n_rows)
        while True:
            for block in blocks(len(left), width):
                which = left[block]
                listed = make_shortlist(which, width)
                ranked = self._rank(listed, chosen[which])
                self.found.put(chosen[which], ranked)
                unsettled[which] = (ranked.distances[k - 1] >= listed.low[-1]) & (width < n_rows)
                hopeless[which] = listed.hopeless
            left, width = np.flatnonzero(unsettled & ~hopeless), min(4 * width, n_rows)
            if not len(left) or width > shortlister.longest_list:
                return chosen[unsettled]

    def _rank(self, listed: Shortlist, positions: np.ndarray) -> Ranked:
        indices, low, high, _ = listed
        distances = high
        if self.exact_distances:
            for block in blocks(len(positions), len(indices) * self.rows.shape[1]):
                rows, queries = self.rows.take(indices[:, block], 0), self.queries.take(positions[block], 0)
                distances[:, block] = measure(self.metric, rows, queries[None])
        else:
            # For the order alone, only rows whose bounds overlap need measuring.
            overlaps = high[:-1] >= low[1:]
            unsure = np.zeros(indices.shape, dtype=bool)
            unsure[:-1] = overlaps
            unsure[1:] |= overlaps
            pairs = np.flatnonzero(unsure)
            which = positions[pairs % len(positions)]
            distances.put(
                pairs, measure_pairs(self.metric, self.queries, self.rows, which, indices.take(pairs))
            )
        sort_ranked(distances, indices)
        return Ranked(distances, indices)
