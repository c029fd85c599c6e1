"""Python's side of one connection: it knows what the browser holds, and sends the rest as it gets ready."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from knn_explorer.experiment.results import Results, digest
from knn_explorer.stage import parts, scoreboard
from knn_explorer.stage.header import describe_state
from knn_explorer.stage.map_feed import MapFeed, picture_key
from knn_explorer.stage.registry import PARTS
from knn_explorer.stage.requests import Request, apply_edit
from knn_explorer.stage.supplier import Parcel, Supplier
from knn_explorer.stage.visit import Visit
from knn_explorer.stage.wire import pack, pack_part, read_part
from knn_explorer.state.navigation import backup
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Words

# A picture goes out whole, unless that takes longer than this. Then it goes as it comes.
PATIENCE_SECONDS = 0.12


class Conversation:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.request = visit, Request()
        self.supplier = Supplier(visit.new_client())
        self._maps = MapFeed("", self.supplier)
        self._keys: dict[str, str] = {}  # of the parts that belong on screen
        self._missing: dict[str, float] = {}  # how far those that are still to come have got
        self._held: dict[str, object] = {}  # what the browser has, or is about to get
        self._ready: dict[str, Parcel] = {}
        self._k_max = 0
        self._state: dict[str, Any] = {}
        self._last_header: dict[str, Any] = {}

    def hear(self, said: Mapping[str, Any]) -> None:
        for edit in said["edits"]:
            # After a broken connection the browser repeats what it has not seen confirmed.
            if edit["number"] > self.visit.edits_applied:
                self.visit.edits_applied = edit["number"]
                self.visit.do(apply_edit, edit)
        self.request = Request.read(said)

    def reply(self, waited: float, extra: Mapping[str, Any] | None = None) -> bytes | None:
        """None if there is nothing new, or if what there is should wait for the rest of its picture.

        `waited` is the time since the visitor last did something.
        """
        workspace, words, is_patient = self.visit.workspace, self.visit.words, waited < PATIENCE_SECONDS
        results = self.visit.results_of(workspace)
        self._gather(workspace, results, words, is_patient)
        picture = {"scene", "pin", "frames", *(["scores"] if scoreboard.scores_are_quick(results) else [])}
        if is_patient and self.supplier.is_working and self._missing.keys() & picture:
            return None
        header: dict[str, Any] = self._described(workspace, words) | {
            "number": self.request.number,
            "applied": self.visit.edits_applied,
            "keys": self._keys,
            "progress": {slot: round(share, 2) for slot, share in self._missing.items()},
            "staysCoarse": self._maps.stays_coarse,
            **(extra or {}),
        }
        if self.supplier.has_failed:
            header |= {"progress": {}, "notices": [*header["notices"], words("failed")]}
        parcels = [*self._ready.values(), *self._maps.ready]
        if header == self._last_header and not parcels:
            return None
        self._last_header, self._ready, self._maps.ready = header, {}, []
        listed = [[slot, key, len(content)] for slot, key, content in parcels]
        return pack(header | {"parts": listed}, b"".join(parcel.content for parcel in parcels))

    def _described(self, workspace: Workspace, words: Words) -> dict[str, Any]:
        if self._is_new("state", workspace):
            self._state = describe_state(workspace, words)
        return self._state

    def _gather(self, workspace: Workspace, results: Results, words: Words, is_patient: bool) -> None:
        self._keys, self._missing = {}, {}
        if self._is_new("words", words.language):
            self._ready["words"] = Parcel("words", "", parts.words_part(words))
        if self._is_new("backup", (workspace.shelf, workspace.set_aside)):
            self._ready["backup"] = Parcel("backup", "", pack_part(**backup(workspace)))
        self.supplier.begin_round()
        self._gather_part("scene", results, words, is_patient)
        if "scene" in self._missing or self._k_max:  # else no row trains, and there is nothing to answer
            self._gather_map(results)
            for slot in list(PARTS)[1:]:
                self._gather_part(slot, results, words, is_patient)
        if "frames" in self._keys and not self._missing and not is_patient:
            self._maps.look_ahead(results, self.request, self._k_max)
        self.supplier.end_round()

    def _is_new(self, slot: str, key: object) -> bool:
        before, self._held[slot] = self._held.get(slot), key
        return before != key

    def _gather_part(self, slot: str, results: Results, words: Words, is_patient: bool) -> None:
        part = PARTS[slot]
        name = (slot, part.depends_on(results, results.settings.view), words.language)
        key = self._keys[slot] = digest((results.key, name))
        if self._held.get(slot) == key or not part.is_needed(results, self.request):
            return
        is_due = part.after not in self._missing and not (part.waits_for_rest and is_patient)
        if content := is_due and self.supplier.fetch(
            slot, results, name, partial(part.build, results, words)
        ):
            self._held[slot], self._ready[slot] = key, Parcel(slot, key, content)
            self._k_max = read_part(content)["kMax"] if slot == "scene" else self._k_max
        else:
            job = self.supplier.job_for(slot)
            self._missing[slot] = job.progress if job else 0

    def _gather_map(self, results: Results) -> None:
        if not results.settings.view.regions:
            return
        key = self._keys["frames"] = picture_key(results)
        if self._maps.key != key:
            self._maps = MapFeed(key, self.supplier)
        can_start = "scene" not in self._missing and self.request.width
        progress = self._maps.advance(results, self.request, self._k_max) if can_start else 0
        if progress is not None:
            self._missing["frames"] = progress
