"""What follows from one visitor's settings, computed on demand and shared where the data is public."""

import hashlib
from collections.abc import Callable, Hashable
from copy import copy
from typing import Any, TypeVar

from knn_explorer.data.catalogue import UPLOADS
from knn_explorer.data.dataset import Dataset
from knn_explorer.data.handwriting import as_digit, shifted
from knn_explorer.data.ink import strokes_of
from knn_explorer.experiment.cost import is_small
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.opening_pin import opening_pin, opening_settings
from knn_explorer.experiment.pin import PinnedPoint
from knn_explorer.experiment.projection import Projection, Through, project
from knn_explorer.experiment.report import AnyReport, evaluate
from knn_explorer.experiment.scored_models import ScoredModel, scored_knn, scored_rival
from knn_explorer.experiment.scores import Scores, score, scoring_of
from knn_explorer.runtime import CACHE, lazy
from knn_explorer.runtime.cache import EVERYONE
from knn_explorer.state.beside import MapSettings
from knn_explorer.state.datasets import is_query, map_kind, shows_pictures, typed_query
from knn_explorer.state.settings import Bounds, Pin, shows

Result = TypeVar("Result")


class Scope:
    """A section of the cache: an owner, and a key that all its results share. A `name` picks out one."""

    owner, key = EVERYONE, ""

    def job_key(self, name: Hashable) -> Hashable:
        return self.owner, self.key, name

    def cached(self, name: Hashable, build: Callable[[], Result]) -> Result:
        return CACHE.get((self.key, name), build, self.owner)

    def peek(self, name: Hashable) -> Any:
        return CACHE.peek((self.key, name), self.owner)


class Results(Scope):
    """The results behind one map. Making it is quick, as are its plain attributes; the rest needs a job."""

    def __init__(
        self, shown: MapSettings, base: Dataset, visitor: str, before: "Results | None" = None
    ) -> None:
        _, settings, self.rival, self.has_own_k = shown
        self.settings, self.base, data = settings, base, settings.data
        self.owner = visitor if data.name in UPLOADS or data.points or data.rows else EVERYONE
        self.key = digest((settings.of_experiment(), base.fingerprint))
        self.kind = map_kind(settings, base)
        self.is_small = is_small(settings, base) and not self.rival
        self.shows_pictures = shows_pictures(settings, base)
        self.pin_key = (settings.view.pin, settings.view.ink, settings.view.shift, self.shows_pictures)
        self.is_tuned = settings.layout.tune and bool(settings.layout.beside)
        self.variant = (self.rival, self.is_tuned and scoring_of(settings))
        # What the map's points depend on besides the experiment.
        self.projection_key = (self.kind, self._slice_through()) if self.kind == "slice" else self.kind
        # Carried over, so that what is too large for the cache is still built only once.
        self._held: dict[str, tuple[Hashable, Any]] = dict(before._held) if before else {}

    def _slice_through(self) -> Pin:
        settings = self.settings
        pin = settings.view.pin or typed_query(settings, self.base)
        if not isinstance(pin, tuple):
            return pin
        if not is_query(pin, settings, self.base):
            return settings.view.through
        plotted = {settings.data.x, settings.data.y}
        axes = plotted if settings.data.features == "all" else range(len(plotted))
        return tuple(0.0 if column in axes else value for column, value in enumerate(pin))

    def _hold_latest(self, slot: str, key: Hashable, build: Callable[[], Result]) -> Result:
        held_key, value = self._held.get(slot, (None, None))
        if held_key != key:
            value = CACHE.get((slot, key), build, self.owner)
            self._held[slot] = key, value
        return value

    @property
    def experiment(self) -> Experiment:
        return self._hold_latest("experiment", self.key, lambda: Experiment(self.settings, self.base))

    @property
    def projection(self) -> Projection:
        return self._hold_latest(
            "projection",
            (self.key, self.projection_key),
            lambda: project(self.experiment, self.kind, self.through),
        )

    @property
    def k(self) -> int:
        return self.experiment.usable_k(self.settings.model.k)

    @lazy
    def pin(self) -> Pin:
        """Returns the pin. A drawn or shifted picture is a query like any other: a value for each feature."""
        view, pin = self.settings.view, self._chosen_pin()
        if not view.ink and not any(view.shift):
            return pin
        pixels = as_digit(strokes_of(view.ink)) if view.ink else PinnedPoint(self.projection, pin).features
        return tuple(shifted(pixels, *map(int, view.shift)).astype(float).ravel().tolist())

    def _chosen_pin(self) -> Pin:
        if pin := self.settings.view.pin or typed_query(self.settings, self.base):
            return pin
        opening = opening_settings(self.settings, self.base)
        key = ("opening pin", opening, self.base.fingerprint)
        return CACHE.get(key, lambda: opening_pin(opening, self.base), self.owner)

    @property
    def through(self) -> Through:
        if self.kind != "slice":
            return None
        row = self.pin if isinstance(self.pin, int) else self._slice_through()
        if isinstance(row, tuple):
            return row
        return self.experiment.index_of(row) if row else None

    @property
    def bounds(self) -> Bounds:
        return self.settings.view.zoom or self.projection.home

    @lazy
    def pinned(self) -> PinnedPoint:
        return PinnedPoint(self.projection, self.pin, shows(self.settings, "test"))

    @lazy
    def untuned(self) -> "Results":
        twin = copy(self)
        twin.is_tuned, twin.variant = False, (self.rival, False)
        return twin

    def scored_model(self) -> ScoredModel:
        """Returns this map's model, with its predictions for the test rows."""
        k, scoring = self.settings.model.k, scoring_of(self.settings)
        if rival := self.rival:
            return self.cached(
                self.variant, lambda: scored_rival(self.experiment, rival, self.is_tuned, scoring)
            )
        return self.cached((self.variant, k), lambda: scored_knn(self.experiment, k, self.is_tuned, scoring))

    def scores(self) -> Scores:
        scoring = scoring_of(self.settings)
        return self.cached(("scores", scoring), lambda: score(self.experiment, scoring))

    @lazy
    def report(self) -> AnyReport:
        return self.cached(("report", self.k), lambda: evaluate(self.experiment, self.k))


def digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(errors="replace"), digest_size=10).hexdigest()
