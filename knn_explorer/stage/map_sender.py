"""Gathers one map's parts for one browser, and remembers which it has."""

from functools import partial

from knn_explorer.experiment.results import Results, digest
from knn_explorer.stage.part_builder import PackedPart, PartBuilder
from knn_explorer.stage.region_sender import RegionSender, regions_key
from knn_explorer.stage.registry import PARTS
from knn_explorer.stage.requests import Request
from knn_explorer.stage.wire import read_part
from knn_explorer.wording import Words


class MapSender:
    """The main map's slots have plain names, such as `scene`. Another's end in its number: `scene1`."""

    def __init__(self, builder: PartBuilder, map_number: int) -> None:
        self.builder, self.map_number = builder, map_number
        self.keys: dict[str, str] = {}  # of the parts that belong on screen
        self.missing: dict[str, float] = {}  # how far those that are still to come have got
        self.maps = RegionSender("", builder, self.slot("frames"))
        self._held: dict[str, str] = {}  # of those that the browser has, or is about to get
        self._ready: dict[str, PackedPart] = {}
        self._k_max, self._fixed_k = 0, None

    def slot(self, name: str) -> str:
        return f"{name}{self.map_number or ''}"

    def gather(self, results: Results, words: Words, request: Request, is_patient: bool) -> None:
        self.keys, self.missing = {}, {}
        results = self._once_tuned(results)
        for name, part in PARTS.items():
            # Where no row trains, there is only a scene.
            if name != "scene" and "scene" not in self.missing and not self._k_max:
                break
            if name == "pin" and results.settings.view.regions and not results.shows_pictures:
                self._gather_map(results, request)
            if part.applies(results) and not (self.map_number and part.is_main_only):
                self._gather_part(name, results, words, request, is_patient)

    def look_ahead(self, results: Results, request: Request) -> None:
        if "frames" in self.keys:
            follows_slider = not (self._fixed_k or results.has_own_k)
            self.maps.look_ahead(results, request, self._k(results), self._k_max if follows_slider else 0)

    def take_parts(self) -> list[PackedPart]:
        packed, self._ready, self.maps.ready = [*self._ready.values(), *self.maps.ready], {}, []
        return packed

    def _once_tuned(self, results: Results) -> Results:
        """Returns the results for the slider's k until k is tuned, which can take a minute on large data."""
        if not results.is_tuned or results.rival or results.is_small:
            return results

        def tune() -> bytes:
            return b"%d" % results.scored_model().model.n_neighbors if results.experiment.k_max else b"0"

        if self.builder.fetch(self.slot("tuning"), results, ("tuning", results.variant), tune):
            return results
        job = self.builder.job_for(self.slot("tuning"))
        self.missing["tuning"] = job.progress if job else 0
        return results.untuned

    def _k(self, results: Results) -> int:
        return self._fixed_k or min(results.settings.model.k, self._k_max)

    def _gather_part(
        self, name: str, results: Results, words: Words, request: Request, is_patient: bool
    ) -> None:
        part, slot = PARTS[name], self.slot(name)
        identity = (name, results.variant, part.depends_on(results, results.settings.view), words.language)
        key = self.keys[name] = digest((results.key, identity))
        if self._held.get(name) == key or not part.is_needed(results, request):
            return
        is_due = part.after not in self.missing and not (part.waits_for_rest and is_patient)
        if content := is_due and self.builder.fetch(
            slot, results, identity, partial(part.build, results, words)
        ):
            self._held[name], self._ready[name] = key, PackedPart(slot, key, content)
            if name == "scene":
                scene = read_part(content)
                self._k_max, self._fixed_k = scene["kMax"], scene["fixedK"]
        else:
            job = self.builder.job_for(slot)
            self.missing[name] = job.progress if job else 0

    def _gather_map(self, results: Results, request: Request) -> None:
        key = self.keys["frames"] = regions_key(results)
        if self.maps.key != key:
            self.maps = RegionSender(key, self.builder, self.slot("frames"))
        can_start = "scene" not in self.missing and request.width
        progress = self.maps.advance(results, request, self._k(results)) if can_start else 0
        if progress is not None:
            self.missing["frames"] = progress
