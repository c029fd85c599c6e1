"""Why one query got its label."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from knn_core.search import Search
from knn_core.voting import VoteRule

# Distances this close, relative to their size, differ only by rounding: 0.3 - 0.2 against 0.2 - 0.1.
DISTANCE_TOLERANCE = 1e-12


@dataclass(frozen=True, eq=False)
class Explanation:
    """Arrays have one entry per neighbour, nearest first, unless they say otherwise."""

    neighbours: np.ndarray  # training rows
    labels: np.ndarray
    distances: np.ndarray
    weights: np.ndarray  # relative: the nearest counts 1
    as_near_as_next: np.ndarray  # the next-ranked row is equally near, up to rounding
    tally: np.ndarray  # one total per class, after class weights
    winner: Any
    tied_classes: tuple[Any, ...]  # empty when one class leads alone
    first_left_out: int | None  # None when every training row is a neighbour
    first_left_out_distance: float | None
    equally_near_left_out: bool


def explain_query(
    search: Search, row_codes: np.ndarray, classes: np.ndarray, rule: VoteRule, query: Any, k: int
) -> Explanation:
    """Explain the vote on `query`, (1, n_features), looking one row past the k neighbours if there is one."""
    query = search.prepare(query)
    distances, rows = (part[:, 0] for part in search.finder(1, min(k + 1, search.n_rows))(query))
    codes = row_codes[rows]
    # Coordinates are themselves rounded, which moves a distance by about their last bit.
    input_rounding = 2 * np.spacing((abs(query) * (search.rows[rows] != query[[0] * len(rows)])).max())
    voters, voter_distances = codes[:k, None], distances[:k, None]
    totals = rule.tally(voters, voter_distances)
    tally = rule.balance(totals)[:, 0].astype(float)
    votes = rule.decide(totals, voters)
    weights = rule.weigh(voter_distances)[:, 0]
    gaps = np.diff(distances, append=np.inf)
    as_near_as_next = (gaps <= DISTANCE_TOLERANCE * distances + input_rounding)[:k]
    any_left_out = len(rows) > k
    return Explanation(
        neighbours=rows[:k],
        labels=classes[codes[:k]],
        distances=distances[:k],
        weights=weights / (weights[0] or 1),
        as_near_as_next=as_near_as_next,
        tally=tally,
        winner=classes[votes.winner[0]],
        tied_classes=tuple(classes[rule.leaders(tally)].tolist()) if votes.tied[0] else (),
        first_left_out=int(rows[k]) if any_left_out else None,
        first_left_out_distance=float(distances[k]) if any_left_out else None,
        equally_near_left_out=bool(as_near_as_next[-1]),
    )
