"""One experiment: the rows split, scaled and fitted, ready to answer for any k."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.pipeline import make_pipeline

from knn_core import KNNClassifier, KNNRegressor, inverse_distance
from knn_core.equal_distances import EPSILON, zero_the_noise
from knn_explorer.data.dataset import Dataset
from knn_explorer.experiment.cost import is_small, queries_in
from knn_explorer.experiment.split import sample_of, split_rows
from knn_explorer.runtime import steps
from knn_explorer.state.settings import MAX_K, SCALERS, Settings
from knn_explorer.wording import Message

MOST_SHOWN = 10_000
MOST_ROWS_PER_STEP = 5000
MOST_ROWS_BY_HAND = 60


class Experiment:
    """A dataset, split and scaled, with a model fitted on it.

    `data` holds just the columns that the model uses, and `axes` the two of them to plot.
    """

    def __init__(self, settings: Settings, base: Dataset) -> None:
        self.settings = settings.of_experiment()
        self.base = base
        self.data, self.axes = _model_input(settings, base)
        self.labels, self.is_regression = self.data.labels, base.is_regression
        split = split_rows(settings, base, self.data)
        self.train, self.test, self.notes = split.train, split.test, split.notes
        self.k_max = min(MAX_K, len(self.train))
        self.is_small = is_small(settings, base)
        self.shown = sample_of(np.arange(len(self.labels)), MOST_SHOWN)

        scaler = SCALERS[settings.model.scaling]
        self.scaler = scaler().fit(self.data.features[self.train]) if scaler and self.k_max else None
        # Few rows in the order of their table can be checked with a pencil, so rounding must not rank them.
        self.is_by_hand = len(self.labels) <= MOST_ROWS_BY_HAND and bool((np.diff(self.train) > 0).all())
        self.input_error = self._scaling_error() if self.is_by_hand else None
        self.scaled = self.scale(self.data.features)
        self.model = self.unfitted_model()
        if self.k_max:
            self.model.fit(self.scaled[self.train], self.labels[self.train])

    def with_settings(self, **changes: Any) -> "Experiment":
        return Experiment(self.settings.changed(**changes), self.base)

    def scale(self, features: np.ndarray) -> np.ndarray:
        if not self.scaler or not len(features):
            return features
        scaled = self.scaler.transform(features)
        return zero_the_noise(scaled, self.input_error) if self.input_error else scaled

    def _scaling_error(self) -> float:
        """Returns how far scaling can move a value: most, where a feature varies little for its size."""
        if not self.scaler:
            return 0.0
        rows = self.data.features[self.train]
        rows = rows[:, np.ptp(self.scaler.transform(rows), axis=0) > 0.5]  # the features that it stretches
        sizes = abs(rows).max(axis=0) / np.ptp(rows, axis=0)
        return min(1e-6, float(f"{32 * EPSILON * sizes.max(initial=0):.0e}"))

    def unfitted_model(self) -> Any:
        """Returns a fresh model. With `n_jobs` at None, the scheduler says how many cores a search gets."""
        kind = KNNRegressor if self.is_regression else KNNClassifier
        return kind(1, **self.model_options(), n_jobs=1 if self.is_small else None)

    def model_options(self) -> dict[str, Any]:
        """Returns our model's arguments, other than k."""
        by_hand = {"metric_params": {"input_error": self.input_error}} if self.is_by_hand else {}
        return model_options(self.settings, self.is_regression) | by_hand

    def with_scaler(self, model: Any) -> Any:
        """Puts the model behind a fresh scaler, so that each fold of a cross-validation fits its own."""
        scaler = SCALERS[self.settings.model.scaling]
        return make_pipeline(scaler(), model) if scaler else model

    def in_steps(self, rows: np.ndarray) -> Iterator[np.ndarray]:
        """Yields the rows in parts, each a fraction of a second to predict, and reports progress."""
        size = min(MOST_ROWS_PER_STEP, queries_in(0.2, self.settings, self.base))
        return steps([rows[start : start + size] for start in range(0, len(rows), size)])

    def usable_k(self, k: int) -> int:
        return min(k, self.k_max)

    def model_at(self, k: int) -> Any:
        return at_k(self.model, self.usable_k(k))

    def predict(self, rows: np.ndarray, k: int) -> np.ndarray:
        model = self.model_at(k)
        return np.concatenate([rows[:0], *(model.predict(self.scaled[part]) for part in self.in_steps(rows))])

    def predict_each_k(self, scaled: np.ndarray) -> np.ndarray:
        """Predicts the rows for every k: (k_max, rows). Class indices take one byte each."""
        if not len(scaled):
            return np.empty((self.k_max, 0), np.uint8)
        if self.is_regression:
            return self.model.predict_each_k(scaled, self.k_max)
        return self.classes(self.model.vote_each_k(scaled, self.k_max).winner)

    def classes(self, winners: np.ndarray) -> np.ndarray:
        """Turns the model's class indices into the dataset's, which differ if a class does not train."""
        if len(self.model.classes_) == self.model.classes_[-1] + 1:
            return winners.astype(np.uint8, copy=False)
        return self.model.classes_.astype(np.uint8)[winners]

    def shares(self, of_model_classes: np.ndarray) -> np.ndarray:
        """Spreads the model's vote shares, whose last axis is the class, over the dataset's classes."""
        shares = np.zeros((*of_model_classes.shape[:-1], len(self.data.class_names)))
        shares[..., self.model.classes_] = of_model_classes
        return shares

    @property
    def has_pictures(self) -> bool:
        return self.data.image_shape is not None

    def index_of(self, row_number: int) -> int:
        return int(np.searchsorted(self.data.row_numbers, row_number))

    @property
    def nbytes(self) -> int:
        return 4 * self.data.nbytes + 20_000


def at_k(model: Any, k: int) -> Any:
    """Returns a fitted model with another k. It is a copy, because many visitors share one experiment."""
    model = copy.copy(model)
    model.n_neighbors = k
    return model


def model_options(settings: Settings, is_regression: bool = False) -> dict[str, Any]:
    """Returns the model's arguments for these settings, other than k."""
    options: dict[str, Any] = {
        "weights": {0.0: "uniform", 1.0: "distance"}.get(settings.model.weighting)
        or inverse_distance(settings.model.weighting),
        "metric": settings.model.metric,
        "algorithm": settings.model.algorithm if trees_can_search(settings) else "brute",
    }
    if not is_regression:
        options |= {
            "class_weight": "balanced" if settings.model.balance else None,
            "tie_break": settings.model.ties,
        }
    return options | {"p": settings.model.p} if settings.model.distance.takes_p else options


def scikit_learn_can(experiment: Experiment) -> bool:
    settings = experiment.settings
    return experiment.is_regression or (not settings.model.balance and settings.model.ties == "first_class")


def trees_can_search(settings: Settings) -> bool:
    return settings.model.distance.supports_trees


def _model_input(settings: Settings, base: Dataset) -> tuple[Dataset, tuple[int, int]]:
    if settings.data.points:
        return settings.data.points.over(base, settings.data.x, settings.data.y), (
            0,
            int(settings.data.x != settings.data.y),
        )
    data, axes = base, (settings.data.x, settings.data.y)
    if settings.data.features == "two":
        columns = list(dict.fromkeys(axes))
        names = tuple(base.feature_names[column] for column in columns)
        data = replace(base, features=np.ascontiguousarray(base.features[:, columns]), feature_names=names)
        axes = (0, len(columns) - 1)
    return _with_noise_columns(data, settings.data.junk, settings.shape.sample), axes


def _with_noise_columns(data: Dataset, count: int, seed: int) -> Dataset:
    """Adds columns that say nothing about the class and vary as much as a typical real one."""
    if not count:
        return data
    # Drawn column by column, so that adding one leaves the earlier ones as they were.
    noise = np.random.default_rng([seed, 1]).normal(size=(count, len(data.labels))).T
    names = tuple(Message("data.noise_column", number=number + 1) for number in range(count))
    features = np.hstack([data.features, noise * data.features.std(axis=0).mean()])
    return replace(data, features=features, feature_names=data.feature_names + names)
