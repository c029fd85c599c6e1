"""Records all that the stage could ask about one variant of a screen.

A variant has one file for each language, laid out like a live reply. Large arrays go into files of their own,
which a part lists under `recorded`, and which the host joins to it.
"""

import hashlib
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from knn_explorer.course.editing import course_of
from knn_explorer.course.solution import solve
from knn_explorer.experiment.results import Results, digest
from knn_explorer.experiment.split import sample_of
from knn_explorer.publish.header import recorded_header
from knn_explorer.publish.screens import Screen, Variant
from knn_explorer.runtime import checkpoint
from knn_explorer.stage import answers, parts
from knn_explorer.stage.map_plan import RUNS_OF_K
from knn_explorer.stage.panels import panel_of
from knn_explorer.stage.registry import PARTS
from knn_explorer.stage.wire import pack, pack_for_storage, read_part, unpack_part
from knn_explorer.state.beside import maps_of
from knn_explorer.state.changes import change
from knn_explorer.state.settings import Settings, shows
from knn_explorer.wording import LANGUAGES, Words

# The rest of a hover table says who the neighbours are, and is the same under every weighting.
WEIGHTED = ("winners", "reasons", "percentages", "averages")
# Deflated arrays of this size are stored once for all languages, at the price of one more request.
SMALLEST_OWN_FILE = 10_000


class Detail(NamedTuple):
    """How finely a screen is recorded."""

    lattice_size: int
    most_points: int
    # The columns of a map that stands alone, of one among several, and of one whose cells cost more.
    columns: int
    columns_beside: int
    costly_columns: int


DETAILS = [Detail(1200, 2000, 320, 240, 120), Detail(500, 600, 240, 160, 80), Detail(150, 150, 120, 120, 60)]


class RecordedPart(NamedTuple):
    slot: str
    fields: Mapping[str, Any] = {}
    files: tuple[str, ...] = ()  # with more of its fields
    ks: range | None = None  # where it holds for only these


@dataclass
class Recording:
    """Deflated files, named by a hash of their content, so that whatever recurs is stored once."""

    files: dict[str, bytes] = field(default_factory=dict)
    replies: dict[str, str] = field(default_factory=dict)  # the variant's own file, by language

    def add(self, content: bytes) -> str:
        """Stores the content, and returns its name."""
        name = hashlib.blake2b(content, digest_size=8).hexdigest()
        if name not in self.files:
            self.files[name] = zlib.compress(content)
        return name


def record(screen: Screen, variant: Variant, detail: Detail, visitor: str) -> Recording:
    """Records one variant in every language. What it caches of private data belongs to `visitor`."""
    workspace, recording = change(screen.at(variant), present=False), Recording()
    settings = workspace.settings
    maps = {each.number: Results(each, workspace.base, visitor) for each in maps_of(settings)}
    wordless = [
        part
        for map_number, results in maps.items()
        for part in _maps_and_hover(map_number, results, screen, detail, recording, visitor)
    ]
    for language in LANGUAGES:
        words = Words(language)
        worded = [
            _with_large_arrays_filed(part, recording)
            for map_number, results in maps.items()
            for part in _worded_parts(map_number, results, words, visitor)
        ]
        if settings.lesson.revealed and (lesson := course_of(workspace).find(settings.lesson.id)):
            solution = solve(lesson, settings.lesson.numbers, workspace, visitor, words)
            worded.append(RecordedPart("solution", solution))
        header = {"reply": recorded_header(screen, workspace, words), "takesK": _takes_k(settings)}
        recording.replies[language] = recording.add(_pack_reply(header, [*worded, *wordless]))
    return recording


def _pack_reply(header: dict[str, Any], recorded: list[RecordedPart]) -> bytes:
    """Packs the header and the parts as `readReply` reads them."""
    contents = [
        pack_for_storage({**fields, "recorded": {"files": files, "ks": ks and [ks[0], ks[-1]]}})
        for _, fields, files, ks in recorded
    ]
    # The stage collects a map's runs of k under one key.
    runs = {part.slot: [each.files for each in recorded if each.slot == part.slot] for part in recorded}
    listed = [
        [part.slot, digest(content if part.fields else runs[part.slot]), len(content)]
        for part, content in zip(recorded, contents, strict=True)
    ]
    return pack(header | {"parts": listed}, b"".join(contents))


def _with_large_arrays_filed(part: RecordedPart, recording: Recording) -> RecordedPart:
    """Moves the part's arrays to a file of their own, if they are large."""
    arrays = {name: value for name, value in part.fields.items() if isinstance(value, np.ndarray)}
    content = pack_for_storage(arrays)
    if part.ks or len(zlib.compress(content)) < SMALLEST_OWN_FILE:
        return part
    rest = {name: value for name, value in part.fields.items() if name not in arrays}
    return RecordedPart(part.slot, rest, (recording.add(content),))


def _takes_k(settings: Settings) -> bool:
    """Returns whether k can vary, which it also can where its slider has gone because k was chosen on it."""
    return shows(settings.changed(opened=False), "k")


def _worded_parts(map_number: int, results: Results, words: Words, visitor: str) -> Iterator[RecordedPart]:
    """Yields the parts of one map that the live page builds in the same way."""
    settings, k_max = results.settings, results.experiment.k_max
    panel = panel_of(settings)

    def at(k: int) -> Results:
        return Results(maps_of(settings.changed(k=k, beside=()))[0], results.base, visitor, results)

    for name, part in PARTS.items():
        if name in ("hover", "crosscheck") or not part.applies(results) or (map_number and part.is_main_only):
            continue
        if not k_max and name != "scene":
            break
        follows_k = part.is_main_only and len({part.depends_on(at(k), settings.view) for k in (1, 2)}) > 1
        if follows_k and panel.is_recorded_for_each_k and _takes_k(settings):
            for k in range(1, k_max + 1):
                yield RecordedPart(name, unpack_part(part.build(at(k), words)), ks=range(k, k + 1))
        else:
            # A chart that names its k stays true at any other. An account of the pin's vote does not.
            ks = range(results.k, results.k + 1) if follows_k and panel.explains_pin else None
            yield RecordedPart(f"{name}{map_number or ''}", unpack_part(part.build(results, words)), ks=ks)


def _maps_and_hover(
    map_number: int, results: Results, screen: Screen, detail: Detail, recording: Recording, visitor: str
) -> Iterator[RecordedPart]:
    """Yields one map's regions, in runs of k, and its hover table."""
    settings, k_max, suffix = results.settings, results.experiment.k_max, map_number or ""
    if not k_max:
        return
    own_k = read_part(parts.scene_part(results, Words("en")))["fixedK"] or results.k
    follows_slider = _takes_k(settings) and not (results.has_own_k or results.rival or results.is_tuned)
    if settings.view.regions and not results.shows_pictures:
        runs = [range(ks.start, min(ks.stop, k_max + 1)) for ks in RUNS_OF_K if ks.start <= k_max]
        columns = _columns(results, detail, follows_slider)
        for ks in runs if follows_slider else [range(own_k, own_k + 1)]:
            checkpoint()
            file = recording.add(pack_for_storage(unpack_part(_frames(results, columns, ks))))
            yield RecordedPart(f"frames{suffix}", files=(file,), ks=ks if follows_slider else None)
    if PARTS["pin"].applies(results):
        lattice_size = 0 if results.shows_pictures else detail.lattice_size
        points = _pinnable_points(results, screen, detail.most_points, visitor)
        table = answers.hover_table(results, k_max if follows_slider else own_k, lattice_size, points)
        votes = {name: table.pop(name) for name in WEIGHTED if name in table}
        files = tuple(recording.add(pack_for_storage(half)) for half in (table, votes))
        yield RecordedPart(f"hover{suffix}", files=files)


def _columns(results: Results, detail: Detail, follows_slider: bool) -> int:
    """Returns the map's width in cells. A slice, a colour field and resamples cost more for each cell."""
    settings = results.settings
    is_field = results.experiment.is_regression and not results.projection.is_strip
    if results.kind != "flat" or is_field or (settings.view.layer == "resamples" and follows_slider):
        return detail.costly_columns
    return detail.columns_beside if settings.layout.beside else detail.columns


def _frames(results: Results, columns: int, ks: range) -> bytes:
    """Returns the regions for a run of k. Screens that show the same map draw it only once."""
    view = results.settings.view
    name = ("recorded", results.variant, results.projection_key, view.zoom, view.layer, columns, ks)
    return results.cached(name, lambda: parts.frames_part(results, columns, ks))


def _pinnable_points(results: Results, screen: Screen, most: int, visitor: str) -> np.ndarray:
    """Returns the indices of the rows that can be pinned: all, or else test rows, the mistakes first."""
    shown = results.experiment.shown
    if len(shown) <= most and not results.shows_pictures:
        return shown
    is_test = np.isin(shown, results.experiment.test)
    if is_test.sum() <= most or results.experiment.is_regression:
        return sample_of(shown[is_test], most)
    # Under one weighting for all variants, so that they still share their neighbours.
    settings = results.settings.changed(weighting=screen.workspace.settings.model.weighting, beside=())
    own = Results(maps_of(settings)[0], results.base, visitor)
    wrong = (own.scores().shown_predictions != own.experiment.labels[shown])[:, is_test]
    likeliest_first = np.lexsort([-wrong.sum(axis=0), ~wrong[own.k - 1]])
    return np.sort(shown[is_test][likeliest_first[:most]])
