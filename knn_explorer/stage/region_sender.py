"""Works through the plan of one map's regions, and remembers which of them the browser has."""

from collections.abc import Hashable
from functools import partial

from knn_explorer.experiment.results import Results, digest
from knn_explorer.stage import map_plan, parts
from knn_explorer.stage.map_plan import Detail
from knn_explorer.stage.part_builder import PackedPart, PartBuilder
from knn_explorer.stage.requests import Request

# A coarse map is not sharpened, nor are maps drawn for other k, where that would take longer than this.
LONGEST_MAP_SECONDS, LONGEST_MAP_AHEAD_SECONDS = 90, 2


def regions_depend_on(results: Results) -> Hashable:
    """Returns what the regions depend on besides the experiment."""
    return results.variant, results.projection_key, results.settings.view.zoom, results.settings.view.layer


def regions_key(results: Results) -> str:
    return digest((results.key, regions_depend_on(results)))


class RegionSender:
    def __init__(self, key: str, builder: PartBuilder, slot: str) -> None:
        self.key, self.builder, self.slot = key, builder, slot
        self.ready: list[PackedPart] = []  # to go out with the next reply
        self.stays_coarse = False
        self._held: dict[int, Detail] = {}  # by k
        self._last_seconds = 0.0

    def advance(self, results: Results, request: Request, k: int) -> float | None:
        """Sharpens the map for the current k. Returns how far it has got, or None if nothing is to come."""
        details = map_plan.details(results, request)
        ks, self.stays_coarse = range(k, k + 1), False
        # Another visitor may have left a sharp one in the cache.
        cached = [detail for detail in details if results.peek(_name(results, detail, ks))]
        for detail in details[details.index(cached[-1]) if cached else 0 :]:
            if self._holds(k, detail):
                continue
            expected = self._last_seconds * map_plan.SHARPENING**2 if k in self._held else 0
            if expected > LONGEST_MAP_SECONDS and not cached:
                self.stays_coarse = True
                break
            is_ready = self._fetch(self.slot, results, detail, ks)
            job = self.builder.job_for(self.slot)
            if job and not is_ready:
                return min(0.95, job.seconds / expected if expected else job.progress)
            self._last_seconds = job.seconds if job else 0
        return None

    def look_ahead(self, results: Results, request: Request, k: int, k_max: int) -> None:
        """Draws the other values of k, so that dragging needs no round trip; then this one at its finest."""
        if self._last_seconds > LONGEST_MAP_AHEAD_SECONDS:
            return
        sharp, ahead = map_plan.details(results, Request(width=request.width))[-1], f"{self.slot} ahead"
        for ks in map_plan.runs_ahead(results, sharp.columns, k_max):
            if not all(self._holds(each, sharp) for each in ks) and not self._fetch(
                ahead, results, sharp, ks
            ):
                return
        finest = map_plan.finest(results, request)
        if finest and not self._holds(k, finest):
            self._fetch(ahead, results, finest, range(k, k + 1))

    def _holds(self, k: int, detail: Detail) -> bool:
        return k in self._held and self._held[k] >= detail

    def _fetch(self, purpose: str, results: Results, detail: Detail, ks: range) -> bool:
        build = partial(parts.frames_part, results, detail.columns, ks, detail.has_layer)
        content = self.builder.fetch(
            purpose, results, _name(results, detail, ks), build, purpose != self.slot
        )
        if content:
            self._held |= dict.fromkeys(ks, detail)
            self.ready.append(PackedPart(self.slot, self.key, content))
        return bool(content)


def _name(results: Results, detail: Detail, ks: range) -> Hashable:
    return "frames", regions_depend_on(results), detail, ks
