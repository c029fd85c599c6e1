"""The chosen point: where it is, who its neighbours are, and the shape that holds them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from knn_core import neighbourhood_outline
from knn_explorer.experiment.projection import Projection
from knn_explorer.experiment.split import sample_of
from knn_explorer.state.settings import Pin
from knn_explorer.wording import Message

MOST_VALUES_NAMED = 4
MOST_BYSTANDERS, MOST_COUNTED = 60, 1000


@dataclass(frozen=True, eq=False)
class Outline:
    """The neighbourhood's shape: at k, `shapes[k - 1] * sizes[k - 1]` around the pin. One may serve all k."""

    shapes: np.ndarray
    sizes: np.ndarray


class PinnedPoint:
    def __init__(self, projection: Projection, pin: Pin, shows_test: bool = True) -> None:
        self.shows_test = shows_test
        self.projection = projection
        self.experiment = experiment = projection.experiment
        self.index = experiment.index_of(pin) if isinstance(pin, int) else None
        self.is_query = isinstance(pin, tuple) and len(pin) != 2
        if self.is_query:
            self.position, self.query = (
                projection.place_of(np.array(pin)),
                experiment.scale(np.array([pin]))[0],
            )
        elif self.index is None:
            self.position = np.array(pin)
            self.query = projection.queries(self.position[None])[0]
        else:
            self.position, self.query = projection.positions[self.index], experiment.scaled[self.index]

    @property
    def features(self) -> np.ndarray:
        """Returns the pin's values in the data's own units."""
        scaler = self.experiment.scaler
        values = scaler.inverse_transform(self.query[None])[0] if scaler else self.query
        # Undoing the scaling leaves rounding in the last digits.
        noise = 1e-13 * np.abs(self.experiment.data.features[self.experiment.shown]).max(axis=0)
        return np.array([float(f"{value:.12g}") for value in np.where(abs(values) < noise, 0, values)])

    def explain(self, k: int) -> Any:
        return self.experiment.model.explain(self.query, self.experiment.usable_k(k))

    def equally_near(self, k: int) -> np.ndarray:
        """Returns the indices of all rows as near as the k-th neighbour, itself included, in rank order."""
        train, last = self.experiment.train, self.experiment.usable_k(k) - 1
        every = self.experiment.model.explain(self.query, len(train))
        runs = np.cumsum(np.append(False, ~every.as_near_as_next[:-1]))
        return train[every.neighbours[runs == runs[last]]]

    def earlier_row_counts(self, k: int) -> bool:
        """Tells whether rows tie for the last vote and the lowest row numbers won, as the rule says.

        Except by hand, rounding or a shuffled split may have chosen others.
        """
        vote = self.explain(k)
        if not vote.equally_near_left_out:
            return False
        tied = self.equally_near(k)
        votes = np.isin(tied, self.experiment.train[vote.neighbours])
        return bool(votes.all() or tied[votes].max() < tied[~votes].min())

    def title(self) -> Message:
        """Returns the pin's heading. It names a test row's answer only while the test rows are shown."""
        if self.is_query:
            values = [_readable(value, 6) for value in self.features[:MOST_VALUES_NAMED]]
            return Message(
                "pin.place", values=", ".join(values + ["…"] * (len(self.query) > MOST_VALUES_NAMED))
            )
        if self.index is None:
            axes = range(1 if self.projection.is_strip else 2)
            values = [_readable(self.position[axis], self.projection.digits(axis)) for axis in axes]
            return Message("pin.place", values=", ".join(values))
        data, label = self.experiment.data, self.experiment.labels[self.index]
        is_training = self.index in self.experiment.train
        if not is_training and not self.shows_test:
            return Message("pin.hidden_test_row", row=data.row_numbers[self.index])
        return Message(
            "pin.training_row" if is_training else "pin.test_row",
            row=data.row_numbers[self.index],
            name=_readable(label, 12) if data.is_regression else data.class_names[label],
        )

    def rows_here(self) -> np.ndarray:
        """Returns the numbers of the rows that the map draws at the pinned row's place, its own included."""
        if self.index is None:
            return np.empty(0, int)
        drawn = np.union1d(self.experiment.shown, [self.index])
        # Equal rows may be projected a last bit apart.
        rounding = 1e-12 * np.diff(np.reshape(self.projection.home, (2, 2))).ravel()
        is_here = (np.abs(self.projection.positions[drawn] - self.position) <= rounding).all(axis=1)
        return self.experiment.data.row_numbers[drawn[is_here]]

    def outline(self, radii: np.ndarray) -> Outline | None:
        """Returns the neighbourhood's shape at these radii, or None where no curve on the map is true."""
        projection, metric = self.projection, self.experiment.model.metric_
        # Off the plane the outline is the neighbourhood's shadow, which is simple only for a ball.
        is_off_plane = projection.kind == "plane" and (self.index is not None or self.is_query)
        if projection.is_strip and self.experiment.is_regression:
            return None
        if is_off_plane and (metric.power != 2 or metric.angular):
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
        sizes = np.ones(len(radii)) if is_endless else radii
        shapes = projection.from_plane(shapes - on_plane)
        unit = np.abs(shapes).max() or 1  # shapes travel as float32, which huge values would overflow
        return Outline(shapes / unit, unit * sizes * self._would_be_telling(radii))

    def _would_be_telling(self, radii: np.ndarray) -> np.ndarray:
        """Tells for each k whether to outline: around a crowd of other points, an outline only misleads."""
        projection, experiment, metric = self.projection, self.experiment, self.experiment.model.metric_
        if projection.kind == "flat":
            return np.ones(len(radii), bool)
        rows = sample_of(experiment.shown, MOST_COUNTED)
        points = metric.prepare(projection.queries(np.vstack([self.position, projection.positions[rows]])))
        inside = np.searchsorted(np.sort(metric.between(points[0], points[1:])), radii, "right")
        return inside * len(experiment.shown) / len(rows) <= MOST_BYSTANDERS + 1.5 * np.arange(
            1, len(radii) + 1
        )


def _readable(value: float, digits: int) -> str:
    """Writes a value rounded, and without an exponent unless it is very large or small."""
    return f"{float(f'{value:.{digits}g}'):.15g}"
