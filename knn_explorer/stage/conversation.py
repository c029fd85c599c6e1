"""Python's side of one connection: it knows what the browser holds, and sends the rest as it gets ready."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from operator import call
from typing import Any

from knn_explorer.course.editing import course_of
from knn_explorer.course.solution import solve
from knn_explorer.experiment.results import Results, Scope, digest
from knn_explorer.stage.backup import course_text
from knn_explorer.stage.card import describe_course
from knn_explorer.stage.edits import apply_edit
from knn_explorer.stage.header import describe_state
from knn_explorer.stage.map_sender import MapSender
from knn_explorer.stage.page_parts import thumbnails_part, words_part
from knn_explorer.stage.panels import panel_of
from knn_explorer.stage.part_builder import PackedPart, PartBuilder
from knn_explorer.stage.requests import Request
from knn_explorer.stage.scoreboard import scores_are_quick
from knn_explorer.stage.visit import Visit
from knn_explorer.stage.wire import pack, pack_part
from knn_explorer.state.navigation import backup, backup_key
from knn_explorer.state.settings import MOST_BESIDE, shows
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Words

# A map goes out whole, unless that takes longer than this. Then it goes as it comes.
PATIENCE_SECONDS = 0.12


class Conversation:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.request = visit, Request()
        self.builder = PartBuilder(visit.new_client())
        self._senders = [MapSender(self.builder, number) for number in range(1 + MOST_BESIDE)]
        self._keys: dict[str, str] = {}  # of the parts that belong on screen
        self._missing: dict[str, float] = {}  # how far those that are still to come have got
        self._held: dict[str, object] = {}  # the page's own parts that the browser has, or is about to get
        self._ready: dict[str, PackedPart] = {}
        self._state: dict[str, Any] = {}
        self._last_header: dict[str, Any] = {}

    def hear(self, said: Mapping[str, Any], attempt: Callable[[Callable[[], None]], None] = call) -> None:
        """Applies a request's new edits, each through `attempt`, and notes what the visitor is doing."""
        for edit in said["edits"]:
            # After a broken connection the browser repeats what it has not seen confirmed.
            if edit["number"] > self.visit.edits_applied:
                self.visit.edits_applied = edit["number"]
                attempt(partial(self.visit.do, apply_edit, edit))
        self.request = Request.read(said)

    def reply(self, waited: float, extra: Mapping[str, Any] | None = None) -> bytes | None:
        """Returns the next reply, or None if nothing is new or what is new should wait for its map.

        `waited` is the time since the visitor last did something.
        """
        workspace, words, is_patient = self.visit.workspace, self.visit.words, waited < PATIENCE_SECONDS
        senders = {
            self._senders[number]: results for number, results in self.visit.results_of(workspace).items()
        }
        self._gather(workspace, senders, words, is_patient)
        if is_patient and self.builder.is_computing and any(map(_lacks_map, senders, senders.values())):
            return None
        if self._is_new("state", workspace):
            self._state = describe_state(workspace, words)
        header: dict[str, Any] = self._state | {
            "number": self.request.number,
            "applied": self.visit.edits_applied,
            "keys": self._keys,
            "progress": {slot: round(share, 2) for slot, share in self._missing.items()},
            "staysCoarse": self._senders[0].maps.stays_coarse,
            **(extra or {}),
        }
        if self.builder.problem:
            progress = header["progress"] if self.builder.is_computing else {}
            header |= {"progress": progress, "notices": [*header["notices"], words(self.builder.problem)]}
        packed = [*self._ready.values(), *(part for sender in self._senders for part in sender.take_parts())]
        if header == self._last_header and not packed:
            return None
        self._last_header, self._ready = header, {}
        listed = [[slot, key, len(content)] for slot, key, content in packed]
        return pack(header | {"parts": listed}, b"".join(part.content for part in packed))

    def _gather(
        self, workspace: Workspace, senders: dict[MapSender, Results], words: Words, is_patient: bool
    ) -> None:
        self._keys, self._missing = {}, {}
        if self._is_new("words", words.language):
            self._ready["words"] = PackedPart("words", "", words_part(words.language))
        course = course_of(workspace)
        if self._is_new("course", (course, words.language)):
            self._ready["course"] = PackedPart("course", "", pack_part(**describe_course(workspace, words)))
        if self._is_new("backup", (backup_key(workspace), course)):
            content = pack_part(state=backup(workspace), course=course_text(workspace))
            self._ready["backup"] = PackedPart("backup", "", content)
        self.builder.begin_round()
        for sender, results in senders.items():
            sender.gather(results, words, self.request, is_patient)
            self._keys |= {sender.slot(name): key for name, key in sender.keys.items()}
            self._missing |= {sender.slot(name): share for name, share in sender.missing.items()}
        chosen = workspace.settings.lesson
        if chosen.revealed and (lesson := course.find(chosen.id)):
            identity = (digest(lesson), chosen.numbers, words.language)
            self._gather_shared(
                "solution",
                identity,
                lambda: pack_part(**solve(lesson, chosen.numbers, workspace, self.visit.id, words)),
            )
        if shows(workspace.settings, "data"):
            self._gather_shared("thumbnails", None, thumbnails_part)
        if not self._missing and not is_patient:
            for sender, results in senders.items():
                sender.look_ahead(results, self.request)
        self.builder.end_round()

    def _gather_shared(self, slot: str, identity: Hashable, build: Callable[[], bytes]) -> None:
        """Gathers a part that is the same for every visitor, once the map's points are on their way."""
        key = self._keys[slot] = digest(identity)
        if self._held.get(slot) == key:
            return
        if content := "scene" not in self._missing and self.builder.fetch(
            slot, Scope(), (slot, identity), build
        ):
            self._held[slot], self._ready[slot] = key, PackedPart(slot, key, content)
        else:
            job = self.builder.job_for(slot)
            self._missing[slot] = job.progress if job else 0

    def _is_new(self, slot: str, key: object) -> bool:
        before, self._held[slot] = self._held.get(slot), key
        return before != key


def _lacks_map(sender: MapSender, results: Results) -> bool:
    return bool(
        sender.missing.keys()
        & {
            "scene",
            "pin",
            "frames",
            *["panel"] * panel_of(results.settings).explains_pin,
            *["scores"] * scores_are_quick(results),
        }
    )
