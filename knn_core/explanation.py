"""Why one query got its prediction."""

from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from scipy import sparse

from knn_core.averaging import average
from knn_core.neighbours import NeighboursBase
from knn_core.validation import check_rows
from knn_core.voting import VoteRule, every_share
from knn_core.weights import weigh

# Distances this close, relative to their size, differ only by rounding: 0.3 - 0.2 against 0.2 - 0.1.
DISTANCE_TOLERANCE = 1e-12


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """One query's neighbours.

    Arrays have one entry per neighbour, nearest first, unless they say otherwise.
    """

    neighbours: np.ndarray  # training rows
    distances: np.ndarray
    weights: np.ndarray  # relative: the nearest counts 1
    as_near_as_next: np.ndarray  # the next-ranked row is equally near, up to rounding
    first_left_out: int | None  # None when every training row is a neighbour
    first_left_out_distance: float | None
    equally_near_left_out: bool

    def _as_table(self, name: str, answers: Any, outcome: str) -> str:
        lines = zip(self.neighbours, answers, self.distances, self.weights, strict=True)
        rows = [
            ("row", name, "distance", "weight"),
            *((row, answer, f"{d:.4g}", f"{w:.3g}") for row, answer, d, w in lines),
        ]
        tags = ["th", *["td"] * len(self.neighbours)]
        cells = (
            "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in row)
            for tag, row in zip(tags, rows, strict=True)
        )
        body = "".join(f"<tr>{line}</tr>" for line in cells)
        return f"<table><caption>{escape(outcome)}</caption>{body}</table>"


@dataclass(frozen=True, eq=False)
class Explanation(Neighbourhood):
    labels: np.ndarray
    tally: np.ndarray  # one total per class, after class weights
    winner: Any
    tied_classes: tuple[Any, ...]  # empty when one class leads alone

    def _repr_html_(self) -> str:
        """Returns the table that a notebook shows."""
        return self._as_table(
            "label", self.labels, f"{self.winner} wins" + " a tie" * bool(self.tied_classes)
        )


@dataclass(frozen=True, eq=False)
class RegressionExplanation(Neighbourhood):
    targets: np.ndarray
    prediction: float | np.ndarray  # an array where y has columns

    def _repr_html_(self) -> str:
        *values, mean = (
            ", ".join(f"{value:.6g}" for value in np.ravel(each)) for each in (*self.targets, self.prediction)
        )
        return self._as_table("value", values, f"average {mean}")


def explain_vote(model: NeighboursBase, rule: VoteRule, q: Any, k: int) -> Explanation:
    near = _neighbourhood(model, q, k)
    codes = model.codes_[near.neighbours[None]]
    totals = rule.totals(codes, weigh(near.distances[None], model.weights))
    (winner,), (tied,), shares = rule.decide(totals, codes, every_share)
    leaders = np.flatnonzero(shares == np.max(np.asarray(shares)))
    return Explanation(
        **vars(near),
        labels=model.classes_[codes[0]],
        tally=totals[0] * (1.0 if rule.class_factors is None else rule.class_factors),
        winner=model.classes_[winner],
        tied_classes=tuple(model.classes_[leaders].tolist()) if tied else (),
    )


def explain_average(model: NeighboursBase, q: Any, k: int) -> RegressionExplanation:
    near = _neighbourhood(model, q, k)
    targets = model.targets_[near.neighbours]
    (prediction,) = average(targets[None], weigh(near.distances[None], model.weights))
    prediction = prediction if prediction.ndim else float(prediction)
    return RegressionExplanation(**vars(near), targets=targets, prediction=prediction)


def _neighbourhood(model: NeighboursBase, q: Any, k: int) -> Neighbourhood:
    if np.ndim(q) == 1:
        q = q.to_frame().T if hasattr(q, "to_frame") else np.reshape(q, (1, -1))
    query = check_rows(model, q, fitting=False, named=hasattr(q, "columns"))
    if query.shape[0] != 1:
        raise ValueError(f"Expected one query to explain, got {query.shape[0]}.")
    # One row more than counts, if there is one, shows how near the first left out came.
    (distances,), (rows,) = model.find(query, min(k + 1, model.n_samples_fit_), named=False)
    (weights,) = weigh(distances[None, :k], model.weights)
    as_near_as_next = _as_near_as_next(model, query, rows, distances)[:k]
    return Neighbourhood(
        neighbours=rows[:k],
        distances=distances[:k],
        weights=weights / (weights[0] or 1),
        as_near_as_next=as_near_as_next,
        first_left_out=int(rows[k]) if len(rows) > k else None,
        first_left_out_distance=float(distances[k]) if len(rows) > k else None,
        equally_near_left_out=bool(as_near_as_next[-1]),
    )


def _as_near_as_next(
    model: NeighboursBase, query: Any, rows: np.ndarray, distances: np.ndarray
) -> np.ndarray:
    steps = np.diff(distances, append=np.inf)
    if model.metric_.input_error is not None:
        return steps == 0
    query, points = (
        model.metric_.prepare(part.toarray() if sparse.issparse(part) else part)
        for part in (query, model.rows_[rows])
    )
    # Coordinates are themselves rounded, which moves a distance by about their last bit.
    input_rounding = 2 * np.spacing((abs(query) * (points != query)).max())
    return steps <= DISTANCE_TOLERANCE * distances + input_rounding
