"""The chosen point: where it is, who its neighbours are, and how they vote at every k."""

from dataclasses import dataclass

import numpy as np

from knn_core import Explanation, neighbourhood_outline
from knn_explorer.experiment.projection import Projection
from knn_explorer.state.settings import Pin
from knn_explorer.wording import Message

MOST_BARS = 4


@dataclass(frozen=True, eq=False)
class Outline:
    """The neighbourhood at k is `shapes[k - 1] * sizes[k - 1]` around the pin. One shape may serve all k."""

    shapes: np.ndarray
    sizes: np.ndarray


@dataclass(frozen=True, eq=False)
class Bars:
    """At k, the first `named[k - 1]` classes of `order[k - 1]` are named, and the rest are summed."""

    order: np.ndarray
    named: np.ndarray
    other_counts: np.ndarray
    other_shares: np.ndarray


class PinnedPoint:
    def __init__(self, projection: Projection, pin: Pin) -> None:
        self.projection = projection
        self.experiment = experiment = projection.experiment
        self.index = experiment.index_of(pin) if isinstance(pin, int) else None
        if self.index is None:
            self.position = np.array(pin)
            self.query = projection.queries(self.position[None])[0]
        else:
            self.position, self.query = projection.positions[self.index], experiment.scaled[self.index]

    def explain(self, k: int) -> Explanation:
        return self.experiment.model.explain(self.query, self.experiment.usable_k(k))

    def title(self) -> Message:
        if self.index is None:
            x, y = (_readable(self.position[axis], self.projection.digits(axis)) for axis in (0, 1))
            return Message("pin.place_on_strip" if self.projection.is_strip else "pin.place", x=x, y=y)
        data = self.experiment.data
        return Message(
            "pin.training_row" if self.index in self.experiment.train else "pin.test_row",
            row=data.row_numbers[self.index],
            name=data.class_names[data.labels[self.index]],
        )

    def rows_here(self) -> np.ndarray:
        """The numbers of the rows that the map draws at the pinned row's place, its own included."""
        if self.index is None:
            return np.empty(0, int)
        drawn = np.union1d(self.experiment.shown, [self.index])
        # Equal rows may be projected a last bit apart.
        rounding = 1e-12 * np.diff(np.reshape(self.projection.home, (2, 2))).ravel()
        is_here = (np.abs(self.projection.positions[drawn] - self.position) <= rounding).all(axis=1)
        return self.experiment.data.row_numbers[drawn[is_here]]

    def outline(self, radii: np.ndarray) -> Outline | None:
        """None where no curve on this map would be true."""
        projection, metric = self.projection, self.experiment.model.metric_
        # Off the plane the outline is the neighbourhood's shadow, which is simple only for a ball.
        if projection.kind == "plane" and self.index is not None and (metric.power != 2 or metric.angular):
            return None
        on_plane = projection.to_plane(self.position[None])
        corners = projection.to_plane(np.reshape(projection.home, (2, 2)).T)
        # A wedge or a band has no end, so it does not simply grow with the radius.
        is_endless = metric.angular or projection.is_strip
        shapes = neighbourhood_outline(
            self.experiment.model,
            projection.queries(self.position[None])[0],
            radii if is_endless else np.ones(1),
            plane=projection.plane,
            n_points=17 if is_endless else 129,
            reach=10 * float(np.abs([*corners, *on_plane]).max()),
        )
        if shapes is None:
            return None
        return Outline(projection.from_plane(shapes - on_plane), np.ones(len(radii)) if is_endless else radii)


class PinnedVotes:
    """The pin's vote at every k, and the words for it."""

    def __init__(self, pin: PinnedPoint) -> None:
        self.pin = pin
        experiment = pin.experiment
        self.explanation = pin.explain(experiment.k_max)
        self.neighbours = experiment.train[self.explanation.neighbours]
        votes = experiment.model.vote_each_k(pin.query[None], experiment.k_max, shares=True)
        assert votes.shares is not None
        self.winners, self.tied = experiment.classes(votes.winner[:, 0]), votes.tied[:, 0]
        self.shares = experiment.shares(votes.shares[:, 0])
        self.counts = np.eye(self.shares.shape[1], dtype=int)[self.explanation.labels].cumsum(axis=0)

    def bars(self) -> Bars:
        """A few classes keep their order, so that bars do not jump about. Of many, the leaders are named."""
        labels = np.broadcast_to(np.arange(self.counts.shape[1]), self.counts.shape)
        order, named = labels, np.full(len(labels), labels.shape[1])
        if labels.shape[1] > MOST_BARS:
            order = np.lexsort((-self.counts, -self.shares, labels != self.winners[:, None]))
            voted_for = np.count_nonzero(self.counts, axis=1)
            tied = (self.shares == self.shares.max(axis=1, keepdims=True)).sum(axis=1)
            named = np.where(voted_for <= MOST_BARS, voted_for, np.maximum(tied, MOST_BARS - 1))
        is_other = order.argsort(axis=1) >= named[:, None]
        return Bars(order, named, (self.counts * is_other).sum(axis=1), (self.shares * is_other).sum(axis=1))

    def verdict(self, k: int) -> Message:
        """Who won and why."""
        settings, names = self.pin.experiment.settings, self.pin.experiment.data.class_names
        winner, counts = self.winners[k - 1], self.counts[k - 1].tolist()
        facts = {"name": names[winner], "k": k, "count": counts[winner], "share": self.shares[k - 1, winner]}
        if self.tied[k - 1]:
            reason = f"tie_{settings.model.ties}"
        elif k == 1:
            reason = "nearest"
        elif counts[winner] == k:
            reason = "unanimous"
        elif settings.model.weighting and self.explanation.distances[0] == 0:
            reason = "coincident"
        elif not settings.model.weighting and not settings.model.balance:
            reason = "majority"
        elif sum(count >= counts[winner] for count in counts) == 1:
            reason = "weighted"
        else:
            reason = "balanced" if settings.model.balance else "closer"
        return Message(f"verdict.{reason}", **facts)

    def remarks(self, k: int) -> list[Message]:
        found = []
        if self.pin.index is not None and self.pin.index in self.neighbours[:k]:
            found.append(Message("verdict.own_neighbour"))
        if self.explanation.as_near_as_next[k - 1]:
            found.append(Message("verdict.equally_near"))
        return found


def _readable(value: float, digits: int) -> str:
    """Rounded, and without an exponent unless it is very large or small."""
    return f"{float(f'{value:.{digits}g}'):.15g}"
