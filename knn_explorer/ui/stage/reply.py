"""The answer to a request: the visitor's state, and whichever parts the browser lacks."""

import math
import threading
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from itertools import pairwise
from typing import Any

from knn_explorer.background import CROWD
from knn_explorer.experiment.contenders import weighting_name
from knn_explorer.experiment.projection import ASPECT
from knn_explorer.experiment.scores import Progress, no_progress
from knn_explorer.results import digest
from knn_explorer.settings import MAX_K, SLIDERS
from knn_explorer.ui.stage import parts, scoreboard
from knn_explorer.ui.stage.captions import captions, state_hint
from knn_explorer.ui.stage.requests import Conversation
from knn_explorer.ui.stage.wire import pack
from knn_explorer.visit import Visit
from knn_explorer.wording import Words

PIXELS_PER_CELL = 2
# Grids come in steps, so that screens of about one size share their maps.
COLUMN_STEP = 40
RUNS_OF_K = [range(first, end) for first, end in pairwise([1, 26, *range(51, MAX_K + 2, 50)])]
SMALL_CROWD = 4
MOST_CELLS_AHEAD = 40_000_000
MOST_BYTES_AHEAD_PER_REPLY = 1_000_000
# Builds of a few milliseconds finish sooner in turn than by passing the interpreter back and forth.
_QUICK_BUILDS = threading.Lock()


class Reply:
    def __init__(self, visit: Visit, conversation: Conversation, words: Words) -> None:
        self.visit, self.words, self.conversation = visit, words, conversation
        self.request, self.results = conversation.request, visit.results
        self.is_quick = self.results.experiment.is_small and visit.settings.layer != "resamples"
        self.turn = _QUICK_BUILDS if self.is_quick else nullcontext()
        self.keys: dict[str, str] = {}  # what belongs on screen, by slot
        self.parts: list[tuple[str, bytes]] = []
        self.more_to_come = False
        self.progress: float | None = None

    def to_bytes(self) -> bytes:
        results, words = self.results, self.words
        self._add_now("words", (words.language,), lambda: parts.words_part(words), of_experiment=False)
        self._add_now("scene", (results.sheet, words.language), lambda: parts.scene_part(results, words))
        if results.k:
            pin = (results.sheet, results.pin, words.language)
            self._add_now("pin", pin, lambda: parts.pin_part(results, words))
            if results.settings.regions:
                self._add_frames()
            self._add_scores()
            self._add_hover()
            self._add_second_opinion()
        header = self._state() | {
            "keys": self.keys,
            "parts": [[slot, len(part)] for slot, part in self.parts],
        }
        return pack(header, b"".join(part for _, part in self.parts))

    def _state(self) -> dict[str, Any]:
        visit, results, words = self.visit, self.results, self.words
        settings, hint, omits = visit.settings, state_hint(results), visit.link_omits
        return {
            "visit": visit.id,
            "number": self.request.number,
            "applied": self.conversation.applied,
            "askAgain": self.conversation.due is not None,
            "moreToCome": self.more_to_come,
            "progress": self.progress,
            "link": visit.link(),
            "backup": visit.backup(),
            "linkOmits": omits and words(omits),
            "settings": settings.values("weighting", "train", "present", "data", "lesson") | {"k": results.k},
            "weightingName": words(weighting_name(settings.weighting)),
            "kMax": results.experiment.k_max,
            "bounds": results.bounds,
            "home": results.projection.home,
            "shown": [name for name in (*SLIDERS, "curve", "tabs") if visit.shows(name)],
            "drawing": visit.shows("drawing") and visit.can_draw and self._drawing_state(),
            "hint": words(hint or "hint.try"),
            "hintMatters": hint is not None,
            "captions": [words(caption) for caption in captions(results)],
            "notices": [words(notice) for notice in visit.notices],
        }

    def _drawing_state(self) -> dict[str, bool]:
        history = self.visit.history
        return {
            "undo": bool(history.past),
            "redo": bool(history.undone),
            "reset": bool(self.visit.settings.points),
        }

    def _lacks(self, slot: str, depends_on: Hashable, of_experiment: bool = True) -> bool:
        self.keys[slot] = digest((self.results.key if of_experiment else "", depends_on))
        return self.request.held.get(slot) != self.keys[slot]

    def _add_now(
        self, slot: str, depends_on: Hashable, build: Callable[[], bytes], of_experiment: bool = True
    ) -> None:
        if self._lacks(slot, depends_on, of_experiment):
            with self.turn:
                self.parts.append((slot, self.results.cached((slot, depends_on), build)))

    def _add_when_ready(
        self, slot: str, depends_on: Hashable, build: Callable[[Progress], bytes], lane: str = ""
    ) -> float | None:
        """Returns how far the work has got, if the part is still to come."""
        if not self._lacks(slot, depends_on):
            return None
        results, name = self.results, (slot, depends_on)
        part, progress = results.peek(name), 0.0
        if part is None and self.request.moving:
            self.visit.jobs.drop(slot)
        # The picture goes first: only the request after it starts the work.
        elif part is None and not any(slot == "frames" for slot, _ in self.parts):
            lane = lane or ("large" if results.is_large else "wanted")
            job = self.visit.jobs.ensure(
                slot, self.keys[slot], lane, lambda report: results.cached(name, lambda: build(report))
            )
            part, progress = job.result(patience=0.03), job.progress
        if part is None:
            self.more_to_come = True
            return progress
        self.parts.append((slot, part))
        return None

    def _add_scores(self) -> None:
        results, words = self.results, self.words
        truth = scoreboard.shows_truth(results)
        depends_on = (
            results.sheet,
            truth,
            words.language,
            *results.settings.values("score", "recall", "regions").values(),
        )
        if results.experiment.is_small and not truth:
            self._add_now("scores", depends_on, lambda: scoreboard.scores_part(results, words, no_progress))
        else:
            self.progress = self._add_when_ready(
                "scores", depends_on, lambda progress: scoreboard.scores_part(results, words, progress)
            )

    def _add_second_opinion(self) -> None:
        """Last of all: for a k at rest whose scores are on screen, in a lane that no picture waits on."""
        results, request, words = self.results, self.request, self.words
        depends_on = (results.k, words.language, *results.settings.values("score", "recall").values())
        if not len(results.experiment.test) or not self._lacks("opinion", depends_on) or request.moving:
            return
        is_at_rest = request.idle and request.held.get("scores") == self.keys["scores"]
        if is_at_rest or results.peek(("opinion", depends_on)):
            self._add_when_ready(
                "opinion", depends_on, lambda _: scoreboard.second_opinion_part(results, words), "long"
            )
        else:
            self.more_to_come = True

    def _add_hover(self) -> None:
        results = self.results
        depends_on = (results.sheet, results.bounds, parts.hover_depth(results))
        if self._lacks("hover", depends_on) and self.request.hovering:
            self._add_when_ready("hover", depends_on, lambda _: parts.hover_part(results))

    def _add_frames(self) -> None:
        """The map for the current k at once, and for the values around it when nothing else is asked for."""
        results, request = self.results, self.request
        picture = (results.sheet, results.bounds, results.settings.layer)
        columns = math.ceil(request.width / PIXELS_PER_CELL / COLUMN_STEP) * COLUMN_STEP
        lacks_sharp = self._lacks("frames", (*picture, columns))
        if not request.width:
            self.more_to_come = True
            return
        if lacks_sharp and request.moving and not self.is_quick:
            columns //= 4 if results.is_large else 2
        held = frozenset() if self._lacks("frames", (*picture, columns)) else request.frames

        def frames(ks: range) -> bytes:
            return results.cached(
                ("frames", picture, columns, ks), lambda: parts.frames_part(results, columns, ks)
            )

        def ready(ks: range) -> bytes | None:
            return results.peek(("frames", picture, columns, ks))

        runs = [ks for ks in self._runs_ahead(columns) if not held.issuperset(ks)]
        if results.k not in held:
            own_run = ready(runs[0]) if runs else None
            with self.turn:
                self.parts.append(("frames", own_run or frames(range(results.k, results.k + 1))))
        if lacks_sharp:
            CROWD.note(self.visit.id)
            self.visit.jobs.drop("frames")
        if len(CROWD) <= SMALL_CROWD:
            self.more_to_come |= bool(runs)
            works_ahead = request.idle and results.k in held
        else:  # only for someone who is dragging k right now
            works_ahead = request.moving and not lacks_sharp and results.k not in held
        if not runs or not works_ahead:
            return
        found = [ready(ks) for ks in runs]
        if not any(found):
            self._work_ahead(runs, frames)
        budget = MOST_BYTES_AHEAD_PER_REPLY if results.k in held else 0
        for part in filter(None, found):
            if budget > 0:
                self.parts.append(("frames", part))
                budget -= len(part)

    def _work_ahead(self, runs: list[range], frames: Callable[[range], bytes]) -> None:
        def build_all(progress: Progress) -> bool:
            for done, ks in enumerate(runs):
                progress(done / len(runs))
                frames(ks)
            return True

        is_slow = self.results.settings.layer == "resamples"
        lane = "large" if self.results.is_large else "long" if is_slow else "ahead"
        job = self.visit.jobs.ensure("frames", self.keys["frames"], lane, build_all)
        if job.result():  # done, but k has since moved on to runs that it did not cover
            self.visit.jobs.drop("frames")

    def _runs_ahead(self, columns: int) -> list[range]:
        """The runs of k worth holding, the current one first."""
        results = self.results
        k_max = results.experiment.k_max
        runs = [range(ks.start, min(ks.stop, k_max + 1)) for ks in RUNS_OF_K if ks.start <= k_max]
        runs.sort(key=lambda ks: max(ks[0] - results.k, results.k - ks[-1]))
        if results.is_large or results.settings.layer == "resamples" or len(CROWD) > SMALL_CROWD:
            return runs[:1]
        return runs[: max(1, int(MOST_CELLS_AHEAD / (50 * columns**2 / ASPECT)))]
