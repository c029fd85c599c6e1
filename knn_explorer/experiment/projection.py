"""The flat surface that the map shows, and where it lies among the model's features."""

import numpy as np
from sklearn.decomposition import PCA

from knn_core import Plane
from knn_explorer.data.brushes import FEW_POINTS
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.state.datasets import map_kind
from knn_explorer.state.settings import Bounds

# The map has one shape on every screen, so a link shows the same view and visitors share it.
ASPECT = 5 / 4
MARGIN = 0.07
EMPTY_CANVAS = (0.0, 10.0, 0.0, 8.0)
MOST_GRID_LINES = 12
Through = int | tuple[float, ...] | None  # for a slice: the index of a row, or a query


class Projection:
    """The map's surface.

    Positions are in the units on the map's axes; the plane is in the model's scaled space.
    """

    experiment: Experiment
    kind: str  # "flat": the map is the whole space; "slice"; or "plane", of principal components
    is_strip = (
        False  # one feature runs across, and height is the value to predict, or only spreads the points out
    )
    plane: Plane | None
    positions: np.ndarray
    home: Bounds

    def to_plane(self, positions: np.ndarray) -> np.ndarray:
        return positions

    def from_plane(self, offsets: np.ndarray) -> np.ndarray:
        """Turns offsets on the plane into offsets on the map."""
        return offsets

    def queries(self, positions: np.ndarray) -> np.ndarray:
        """Returns the scaled rows that these places on the map stand for."""
        on_plane = self.to_plane(positions)
        return self.plane.points(on_plane) if self.plane else on_plane

    def place_of(self, features: np.ndarray) -> np.ndarray:
        """Returns where the map draws a row that has these values."""
        raise NotImplementedError

    def grid_steps(self) -> list[float] | None:
        """Returns round steps along each axis, where the points are few enough to be read off a grid."""
        if len(self.positions) > FEW_POINTS or self.kind == "plane":
            return None
        least = np.diff(np.reshape(self.home, (2, 2))).ravel() / MOST_GRID_LINES
        steps = np.outer(10 ** np.floor(np.log10(least)), [1, 2, 5, 10])
        rounds = [float(row[row >= size][0]) for row, size in zip(steps, least, strict=True)]
        # Whole numbers want a grid of whole numbers.
        is_whole = (self.positions % 1 == 0).all(axis=0)
        return [max(step, 1.0) if whole else step for step, whole in zip(rounds, is_whole, strict=True)]

    def grid(self, bounds: Bounds, columns: int) -> tuple[np.ndarray, np.ndarray]:
        """Returns the cells' centres as `decision_regions` takes them."""
        xs, ys = cell_centres(bounds, columns)
        on_plane = self.to_plane(np.column_stack([xs, np.resize(ys, len(xs))]))
        return on_plane[:, 0], on_plane[: len(ys), 1]

    def digits(self, axis: int) -> int:
        """Returns the significant digits that tell places along this axis apart: many, for timestamps."""
        low, high = self.home[2 * axis : 2 * axis + 2]
        return 4 + max(0, int(np.log10(max(abs(low), abs(high)) / (high - low))))

    def nearness(self, rows: np.ndarray) -> np.ndarray:
        """Returns 1 for a row on the surface, falling to 0 with its distance from it."""
        return np.ones(len(rows))

    @property
    def nbytes(self) -> int:
        """Returns its size, with that of the experiment that it keeps alive."""
        return self.positions.nbytes + self.experiment.nbytes


class AlongFeatures(Projection):
    """A map of two features. Any others are held at one row's values, or at the training mean."""

    def __init__(self, experiment: Experiment, through: Through) -> None:
        self.experiment = experiment
        features, (x, y) = experiment.data.features, experiment.axes
        width = features.shape[1]
        self.is_strip = x == y
        self.kind = "flat" if width == len({x, y}) else "slice"
        self.positions = features[:, [x, y]]
        if self.is_strip:
            spread = np.random.default_rng(0).uniform(0.1, 0.9, len(features))
            self.positions[:, 1] = experiment.labels if experiment.is_regression else spread
        self.anchor = np.zeros(width)
        if self.kind == "slice" and through is not None:
            self.anchor = features[through] if isinstance(through, int) else np.array(through)
        elif self.kind == "slice" and experiment.k_max:
            self.anchor = features[experiment.train].mean(axis=0)
        self.plane = None
        if width != 2 or (x, y) != (0, 1):
            across, up = np.arange(width) == x, (np.arange(width) == y) & (x != y)
            origin = np.where(across | up, 0, experiment.scale(self.anchor[None])[0])
            self.plane = Plane(origin, across.astype(float), up.astype(float))
        self.home = self._home()

    def to_plane(self, positions: np.ndarray) -> np.ndarray:
        """Scales positions by the scaler itself, so that a cell gets the very numbers of a row there."""
        x, y = self.experiment.axes
        rows = np.tile(self.anchor, (len(positions), 1))
        rows[:, y], rows[:, x] = positions[:, 1], positions[:, 0]
        scaled = self.experiment.scale(rows)
        return np.column_stack([scaled[:, x], positions[:, 1] if self.is_strip else scaled[:, y]])

    def place_of(self, features: np.ndarray) -> np.ndarray:
        x, y = self.experiment.axes
        return np.array([features[x], 0.5 if self.is_strip else features[y]])

    def from_plane(self, offsets: np.ndarray) -> np.ndarray:
        corners = np.reshape(self.home, (2, 2)).T
        return offsets * np.diff(corners, axis=0) / np.diff(self.to_plane(corners), axis=0)

    def nearness(self, rows: np.ndarray) -> np.ndarray:
        if self.kind == "flat" or len(rows) <= FEW_POINTS:
            return super().nearness(rows)
        heights = np.linalg.norm(self.experiment.scaled[rows] - self.queries(self.positions[rows]), axis=1)
        return np.exp(-((heights / (np.median(heights) or 1)) ** 2))

    def _home(self) -> Bounds:
        """Frames all the base rows, so that the view stays put as the split and the drawing change."""
        settings = self.experiment.settings
        rows = self.experiment.base.features[:, [settings.data.x, settings.data.y]]
        has_heights = self.is_strip and self.experiment.is_regression
        if has_heights:
            rows[:, 1] = self.experiment.base.labels
        elif self.is_strip and not len(rows):
            return (*EMPTY_CANVAS[:2], 0.0, 1.0)
        elif self.is_strip:
            return (*_framing(rows, np.array([1, 1e-9]))[:2], 0.0, 1.0)
        home: Bounds = EMPTY_CANVAS
        if len(rows):
            units = {"standard": rows.std(axis=0), "minmax": np.ptp(rows, axis=0)}
            home = _framing(
                rows, np.zeros(2) if has_heights else units.get(settings.model.scaling, np.ones(2))
            )
        corners = np.reshape(home, (2, 2)).T
        if np.all((corners[0] <= self.positions) & (self.positions <= corners[1])):
            return home
        return _framing(np.vstack([corners, self.positions]), np.diff(corners, axis=0)[0] / (ASPECT, 1))


class PrincipalPlane(Projection):
    """The plane along which the scaled training rows vary most."""

    kind = "plane"

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        train = experiment.scaled[experiment.train]
        centre = train.mean(axis=0)
        with np.errstate(invalid="ignore"):  # rows that are all alike have no variance to share out
            analysis = PCA(2, svd_solver="covariance_eigh").fit(train - centre)
        self.variance_shares = np.nan_to_num(analysis.explained_variance_ratio_)
        self.plane = Plane(centre, *analysis.components_)
        self.positions = (experiment.scaled - centre) @ analysis.components_.T
        self.home = _framing(self.positions, np.ones(2))

    def place_of(self, features: np.ndarray) -> np.ndarray:
        assert self.plane is not None
        return self.plane.coordinates(self.experiment.scale(features[None]))[0]


def project(experiment: Experiment, kind: str | None = None, through: Through = None) -> Projection:
    if (kind or map_kind(experiment.settings, experiment.base)) == "plane":
        return PrincipalPlane(experiment)
    return AlongFeatures(experiment, through)


def cell_centres(bounds: Bounds, columns: int) -> tuple[np.ndarray, np.ndarray]:
    left, right, bottom, top = bounds
    rows = round(columns / ASPECT)
    across, up = (np.arange(columns) + 0.5) / columns, (np.arange(rows) + 0.5) / rows
    return left + across * (right - left), bottom + up * (top - bottom)


def lattice(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Returns every (x, y), row by row from the bottom."""
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def _framing(positions: np.ndarray, units: np.ndarray) -> Bounds:
    """Returns bounds around the positions. One unit is as long across as up, where that leaves them room."""
    low, high = positions.min(axis=0), positions.max(axis=0)
    middle = (low + high) / 2
    margin = MARGIN if len(positions) > FEW_POINTS else 2.5 * MARGIN  # for the labels
    spans = np.where(high > low, high - low, 1.0) * (1 + 2 * margin)
    spans = np.maximum(spans, 1e4 * np.spacing(np.abs(middle)))
    if np.all(units > 0):
        too_wide = (spans[0] / units[0]) / (spans[1] / units[1]) / ASPECT
        if 1 / 3 < too_wide < 3:
            spans = spans * (max(1, 1 / too_wide), max(1, too_wide))
    return tuple(np.column_stack([middle - spans / 2, middle + spans / 2]).ravel().tolist())
