"""Records all that the stage could ask about one variant of a screen."""

import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from knn_explorer.course.editing import course_of
from knn_explorer.course.solution import solve
from knn_explorer.experiment.results import Results, digest
from knn_explorer.publish.screens import Screen
from knn_explorer.runtime import checkpoint
from knn_explorer.stage import answers, parts
from knn_explorer.stage.header import describe_state
from knn_explorer.stage.map_plan import RUNS_OF_K
from knn_explorer.stage.panels import panel_of
from knn_explorer.stage.registry import PARTS
from knn_explorer.stage.wire import pack, pack_part, read_part
from knn_explorer.state.beside import maps_of
from knn_explorer.state.changes import change
from knn_explorer.state.settings import KINDS, Settings, shows
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import LANGUAGES, Words

# Of a map that stands alone, and of one among several. A slice or a colour field costs more for each cell.
COLUMNS, FEWER_COLUMNS, FEWEST_COLUMNS = 320, 240, 120
PLACES = 1200
MOST_POINTS = 2000


@dataclass
class Recording:
    """Files go by a hash of their content, so whatever two variants share is stored once."""

    files: dict[str, bytes] = field(default_factory=dict)
    variant: dict[str, str] = field(default_factory=dict)  # its file, by language

    def add(self, content: bytes) -> str:
        name = hashlib.blake2b(content, digest_size=8).hexdigest()
        if name not in self.files:
            self.files[name] = zlib.compress(content)
        return name

    @property
    def size(self) -> int:
        return sum(map(len, self.files.values()))


def record(screen: Screen, values: dict[str, Any], visitor: str) -> Recording:
    workspace, recording = change(screen.at(values), present=False), Recording()
    maps = {each.number: Results(each, workspace.base, visitor) for each in maps_of(workspace.settings)}
    large = [entry for place, results in maps.items() for entry in _large_parts(place, results, recording)]
    for language in LANGUAGES:
        words = Words(language)
        small = [
            entry for place, results in maps.items() for entry in _small_parts(place, results, words, visitor)
        ]
        chosen = workspace.settings.lesson
        if chosen.revealed and (lesson := course_of(workspace).find(chosen.id)):
            small.append(
                ("solution", None, pack_part(**solve(lesson, chosen.numbers, workspace, visitor, words)))
            )
        header = _header(screen, workspace, words) | {
            "large": large,
            "parts": [[slot, f"{digest(content)} {k or ''}", len(content)] for slot, k, content in small],
        }
        recording.variant[language] = recording.add(pack(header, b"".join(content for *_, content in small)))
    return recording


def _takes_k(settings: Settings) -> bool:
    """Also where the slider has gone because k was chosen on it."""
    return shows(settings.changed(opened=False), "k")


def _small_parts(
    place: int, results: Results, words: Words, visitor: str
) -> Iterator[tuple[str, int | None, bytes]]:
    """Each with its slot, and its k if it holds for only one."""
    settings, k_max = results.settings, results.experiment.k_max
    for name, part in PARTS.items():
        if name in ("hover", "crosscheck") or not part.applies(results) or (place and part.is_main_only):
            continue
        if not k_max and name != "scene":
            break

        def at(k: int) -> Results:
            return Results(maps_of(settings.changed(k=k, beside=()))[0], results.base, visitor, results)

        follows_k = part.is_main_only and part.depends_on(at(1), settings.view) != part.depends_on(
            at(2), settings.view
        )
        if follows_k and panel_of(settings).is_recorded_for_each_k and _takes_k(settings):
            yield from ((name, k, part.build(at(k), words)) for k in range(1, k_max + 1))
        else:
            yield f"{name}{place or ''}", results.k if follows_k else None, part.build(results, words)


def _large_parts(place: int, results: Results, recording: Recording) -> Iterator[dict[str, Any]]:
    """The maps and the table of answers. They hold no words, and are fetched as they are needed."""
    settings, experiment, suffix = results.settings, results.experiment, place or ""
    if not experiment.k_max:
        return
    own_k = read_part(parts.scene_part(results, Words("en")))["fixedK"] or results.k
    follows_slider = _takes_k(settings) and not (results.has_own_k or results.rival or results.is_tuned)
    last = experiment.k_max if follows_slider else own_k
    runs = [range(ks.start, min(ks.stop, last + 1)) for ks in RUNS_OF_K if ks.start <= last]
    if settings.view.regions and not results.shows_pictures:
        is_costly = results.kind != "flat" or (experiment.is_regression and not results.projection.is_strip)
        is_costly |= settings.view.layer == "resamples" and follows_slider
        columns = FEWEST_COLUMNS if is_costly else FEWER_COLUMNS if settings.layout.beside else COLUMNS
        for ks in runs if follows_slider else [range(own_k, own_k + 1)]:
            checkpoint()
            name = (
                "recorded",
                results.variant,
                results.projection_key,
                settings.view.zoom,
                settings.view.layer,
                columns,
                ks,
            )
            file = recording.add(results.cached(name, partial(parts.frames_part, results, columns, ks)))
            yield {"slot": f"frames{suffix}", "file": file, "first": ks[0], "last": ks[-1]}
    if PARTS["pin"].applies(results):
        places = 0 if results.shows_pictures else PLACES
        table = answers.table_part(results, last, places, len(experiment.shown) <= MOST_POINTS)
        yield {"slot": f"hover{suffix}", "file": recording.add(table)}


def _header(screen: Screen, workspace: Workspace, words: Words) -> dict[str, Any]:
    """As on the live page, without what needs Python."""
    header, settings = describe_state(workspace, words), workspace.settings
    described = {control["name"]: control for control in header["controls"]}
    controls = []
    for name, stops in screen.stops.items():
        if name in ("ink", "shift"):
            labels = [
                words(f"published.{name}", number=place) if place else words(f"published.no_{name}")
                for place in range(len(stops))
            ]
            options = [[KINDS[name].write(stop), label] for stop, label in zip(stops, labels, strict=True)]
            controls.append(
                {
                    "name": name,
                    "label": words(f"published.{name}_label"),
                    "value": KINDS[name].write(settings[name]),
                    "options": options,
                }
            )
        elif control := described.get(name):
            names = dict(control.get("options", []))
            options = [[str(stop), names.get(stop, str(stop))] for stop in sorted(stops)]
            controls.append(control if isinstance(control["value"], bool) else control | {"options": options})
    if "ink" in screen.stops:
        header["lesson"]["invitation"] = words("published.examples")
    # A layer that the teacher hid stays hidden.
    layers = [
        each
        for each in header["layers"]
        if each["value"] is True and (each.get("layer") or each["name"] == "regions")
    ]
    absent = dict.fromkeys(("drawing", "typed", "bringBack", "linkOmits"))
    return (
        header
        | absent
        | {
            "takesK": _takes_k(settings),
            "controls": controls,
            "layers": layers,
            "link": "",
            "wholeLink": "",
            "notices": [],
        }
    )
