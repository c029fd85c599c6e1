"""What follows from one visitor's settings, computed on demand and shared where the data is public."""

import hashlib
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from knn_explorer.data.catalogue import UPLOADS
from knn_explorer.data.dataset import Dataset
from knn_explorer.experiment.cost import is_small
from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.opening_pin import opening_pin, opening_settings
from knn_explorer.experiment.pin import PinnedPoint
from knn_explorer.experiment.projection import Projection, project
from knn_explorer.experiment.report import Report, evaluate
from knn_explorer.experiment.scores import Scores, score, scoring_of
from knn_explorer.runtime import CACHE, lazy
from knn_explorer.runtime.cache import EVERYONE
from knn_explorer.state.datasets import map_kind
from knn_explorer.state.settings import Bounds, Pin, Settings

Result = TypeVar("Result")


class Results:
    """Making one is quick, and so are its plain attributes. The rest is work for a job."""

    def __init__(
        self, settings: Settings, base: Dataset, visitor: str, before: "Results | None" = None
    ) -> None:
        self.settings, self.base = settings, base
        self.owner = visitor if settings.data.name in UPLOADS or settings.data.points else EVERYONE
        self.key = digest((settings.of_experiment(), base.fingerprint))
        self.kind = map_kind(settings, base)
        self.is_small = is_small(settings, base)
        view = settings.view
        # What the map's points depend on besides the experiment.
        self.cut = (
            (self.kind, view.through if isinstance(view.pin, tuple) else view.pin)
            if self.kind == "slice"
            else self.kind
        )
        # Carried over, so that what is too large for the cache is still built only once.
        self._held: dict[str, tuple[Hashable, Any]] = dict(before._held) if before else {}

    def job_key(self, name: Hashable) -> Hashable:
        return self.owner, self.key, name

    def cached(self, name: Hashable, build: Callable[[], Result]) -> Result:
        """`name` holds whatever the result depends on besides the experiment."""
        return CACHE.get((self.key, name), build, self.owner)

    def peek(self, name: Hashable) -> Any:
        return CACHE.peek((self.key, name), self.owner)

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
            "projection", (self.key, self.cut), lambda: project(self.experiment, self.kind, self.through)
        )

    @property
    def k(self) -> int:
        return self.experiment.usable_k(self.settings.model.k)

    @lazy
    def pin(self) -> Pin:
        if self.settings.view.pin is not None:
            return self.settings.view.pin
        opening = opening_settings(self.settings, self.base)
        key = ("opening pin", opening, self.base.fingerprint)
        return CACHE.get(key, lambda: opening_pin(opening, self.base), self.owner)

    @property
    def through(self) -> int | None:
        """The index of the row that a slice goes through."""
        if self.kind != "slice":
            return None
        row = self.pin if isinstance(self.pin, int) else self.settings.view.through
        return self.experiment.index_of(row) if row else None

    @property
    def bounds(self) -> Bounds:
        return self.settings.view.zoom or self.projection.home

    @lazy
    def pinned(self) -> PinnedPoint:
        return PinnedPoint(self.projection, self.pin)

    def scores(self) -> Scores:
        scoring = scoring_of(self.settings)
        return self.cached(("scores", scoring), lambda: score(self.experiment, scoring))

    @lazy
    def report(self) -> Report:
        return self.cached(("report", self.k), lambda: evaluate(self.experiment, self.k))


def digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(errors="replace"), digest_size=10).hexdigest()
