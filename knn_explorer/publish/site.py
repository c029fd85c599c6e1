"""Records a set of screens within a size limit."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from joblib import Parallel, delayed

from knn_explorer.publish.index import screen_index, site_index, variants_index
from knn_explorer.publish.recorder import DETAILS, Detail, Recording, record
from knn_explorer.publish.screens import Screen, Variant
from knn_explorer.runtime import CACHE
from knn_explorer.wording import Message

MEGABYTE = 10**6
# Starting other processes takes longer than recording fewer screens than this.
FEWEST_SHARED_OUT = 6
# It is told how many variants have been recorded, and of how many at most.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Site:
    index: dict[str, Any]
    files: dict[str, bytes]


class Limit(NamedTuple):
    most_bytes: int
    size_of: Callable[[Site], int]  # as it will be written

    def holds(self, site: Site) -> bool:
        return self.size_of(site) <= self.most_bytes


def record_site(
    screens: list[Screen], limit: Limit, progress: Progress | None = None
) -> tuple[Site, list[Message]]:
    """Returns the site, which opens on the first screen, and notes on what the limit cost.

    The sliders give up values first, and then every screen is recorded more coarsely.
    With `progress`, every core is used.
    """
    visitor = secrets.token_hex(16)
    try:
        for detail in DETAILS:
            recorder = _SiteRecorder(screens, detail, visitor, progress)
            kept = recorder.fit(limit)
            if limit.holds(site := recorder.site(kept)):
                break
    finally:
        CACHE.forget(visitor)
    notes = {
        "published.fewer_values": kept != screens,
        "published.coarser": detail != DETAILS[0],
        "published.too_large": not limit.holds(site),
    }
    return site, [Message(key, megabytes=limit.most_bytes / MEGABYTE) for key in notes if notes[key]]


class _SiteRecorder:
    """Records each variant at most once, at one level of detail."""

    def __init__(
        self, screens: list[Screen], detail: Detail, visitor: str, progress: Progress | None
    ) -> None:
        self.screens, self.detail, self.visitor, self.progress = screens, detail, visitor, progress
        self.shared = Recording()
        self.index = site_index(screens, self.shared)
        self.entries = {screen.name: screen_index(screen, screens) for screen in screens}
        self.recorded: dict[tuple[str, Variant], Recording] = {}

    def fit(self, limit: Limit) -> list[Screen]:
        """Returns the screens with as many slider values as the limit allows, or else with the fewest."""
        reductions = [screen.reductions() for screen in self.screens]
        # Growing from the fewest values wastes little work on a large table, and needs no estimate.
        for count in range(1, max(map(len, reductions)) + 1):
            choices = [each[-count:] for each in reductions]
            self._record([each[0] for each in choices])
            if not limit.holds(self.site([each[0] for each in choices])):
                break
        while not limit.holds(self.site([each[0] for each in choices])):
            reducible = [each for each in choices if len(each) > 1]
            if not reducible:
                break
            max(reducible, key=lambda each: sum(map(len, self._files([each[0]]).values()))).pop(0)
        return [each[0] for each in choices]

    def site(self, screens: list[Screen]) -> Site:
        """Returns the site of these screens, which have been recorded."""
        entries = {
            screen.name: self.entries[screen.name] | variants_index(screen, self._recordings(screen))
            for screen in screens
        }
        return Site(self.index | {"screens": entries}, self.shared.files | self._files(screens))

    def _recordings(self, screen: Screen) -> list[Recording]:
        return [self.recorded[screen.name, variant] for variant in screen.variants()]

    def _files(self, screens: list[Screen]) -> dict[str, bytes]:
        recordings = (each for screen in screens for each in self._recordings(screen))
        return {name: content for each in recordings for name, content in each.files.items()}

    def _record(self, screens: list[Screen]) -> None:
        """Records the variants that are still missing."""
        missing = [
            (screen, variant)
            for screen in screens
            for variant in screen.variants()
            if (screen.name, variant) not in self.recorded
        ]
        jobs = -1 if self.progress and len(screens) >= FEWEST_SHARED_OUT else 1
        done: Iterable[Recording] = Parallel(jobs, backend="loky", return_as="generator", batch_size=1)(
            delayed(record)(*task, self.detail, self.visitor) for task in missing
        )
        total = sum(len(screen.variants()) for screen in self.screens)
        for (screen, variant), recording in zip(missing, done, strict=True):
            self.recorded[screen.name, variant] = recording
            if self.progress:
                self.progress(len(self.recorded), total)
