"""What follows from one visitor's settings, computed once and shared where the data is public."""

import hashlib
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from knn_explorer import caches
from knn_explorer.data.catalogue import SOURCES, UPLOADS
from knn_explorer.data.dataset import Dataset
from knn_explorer.data_settings import shows_plane
from knn_explorer.experiment import Experiment
from knn_explorer.experiment.opening_pin import DEPENDS_ON, opening_pin
from knn_explorer.experiment.pin import PinnedPoint
from knn_explorer.experiment.projection import Projection, project, view_kind
from knn_explorer.experiment.report import Report, evaluate
from knn_explorer.experiment.scores import Progress, Scores, no_progress, score, scoring_of
from knn_explorer.settings import EXPERIMENT, Bounds, Pin, Settings

Result = TypeVar("Result")
# Past this many values, an experiment's jobs go to a lane of their own.
LARGE = 200_000


class Results:
    def __init__(
        self, settings: Settings, base: Dataset, visitor: str, before: "Results | None" = None
    ) -> None:
        self.settings = settings
        self.base = base
        is_own = settings.data in UPLOADS or bool(settings.points)
        self._owner = visitor if is_own else ""
        self._cache = caches.SHARED if settings.data in SOURCES and not is_own else caches.OWNED
        self._essence = (settings.values(*EXPERIMENT), base.fingerprint)
        self.key: str
        self.experiment: Experiment
        # Carried over, so that even an experiment too large for the cache is built once.
        if before is not None and before._essence == self._essence:
            self.key, self.experiment = before.key, before.experiment
        else:
            self.key = digest(self._essence)
            self.experiment = self.cached("experiment", lambda: Experiment(settings, base))
        self.k = self.experiment.usable_k(settings.k)

    def cached(self, name: Hashable, build: Callable[[], Result]) -> Result:
        """`name` holds whatever the result depends on besides the experiment."""
        return self._cache.get((self._owner, self.key, name), build)

    def peek(self, name: Hashable) -> Any:
        return self._cache.peek((self._owner, self.key, name))

    @property
    def is_large(self) -> bool:
        return self.experiment.data.features.size > LARGE or len(self.experiment.labels) > LARGE // 10

    @cached_property
    def pin(self) -> Pin:
        if self.settings.pin is not None:
            return self.settings.pin
        depends_on = (self.settings.only(*DEPENDS_ON), shows_plane(self.settings, self.base))
        key = (self._owner, "opening pin", depends_on, self.base.fingerprint)
        return self._cache.get(key, lambda: opening_pin(self.settings, self.base))

    @cached_property
    def sheet(self) -> tuple[str, int | None]:
        """The kind of map, and the index of the row that a slice goes through."""
        kind = view_kind(self.experiment, self.settings.view)
        row = self.pin if isinstance(self.pin, int) else self.settings.through
        return kind, self.experiment.index_of(row) if row and kind == "slice" else None

    @cached_property
    def projection(self) -> Projection:
        return self.cached(("projection", self.sheet), lambda: project(self.experiment, *self.sheet))

    @property
    def bounds(self) -> Bounds:
        return self.settings.zoom or self.projection.home

    @cached_property
    def pinned(self) -> PinnedPoint:
        return PinnedPoint(self.projection, self.pin)

    def scores(self, progress: Progress = no_progress) -> Scores:
        scoring = scoring_of(self.settings)
        return self.cached(("scores", scoring), lambda: score(self.experiment, scoring, progress))

    @property
    def report(self) -> Report:
        return self.cached(("report", self.k), lambda: evaluate(self.experiment, self.k))


def digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(errors="replace"), digest_size=10).hexdigest()
