"""Settings as the query of an address, and back. Only what differs from the defaults is written."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any
from urllib.parse import urlencode

from knn_explorer.data.catalogue import SERVED, SOURCES, UPLOAD, UPLOADS
from knn_explorer.data.dataset import Dataset
from knn_explorer.data.drawing import Drawing
from knn_explorer.data.tables import ReadOptions, Table
from knn_explorer.data_settings import load, misfits, starting_settings
from knn_explorer.lessons import LESSONS
from knn_explorer.link_migration import FORMAT_NAME, FORMAT_VERSION, ON_THE_MAP, from_format_1
from knn_explorer.settings import KINDS, RECIPE, Settings
from knn_explorer.wording import Message

MOST_POINTS_IN_LINK = 500
# Common proxies refuse a request line of more than 8 kB.
LONGEST_POINTS_TEXT = 7000
# What still makes sense in a link whose table did not come with it, and gives none of the table away.
PORTABLE = ("data", *RECIPE, "train", "seed", "stratify", "algorithm", "lang", "hide", "present")
# Streamlit's own names, and what mail and social sites add to a link on its way.
NOT_OURS = re.compile(r"embed|embed_options|utm_.*|fbclid|gclid|msclkid|mc_cid|mc_eid|igshid")
MOST_UNKNOWN_NOTED = 5

ServedTable = Callable[[ReadOptions], Table | None]  # None where the file cannot be read that way


@dataclass(frozen=True)
class Opened:
    settings: Settings
    notes: list[Message]


def read_link(query: Mapping[str, str], served: ServedTable | None = None) -> Opened:
    """A value that cannot be used falls back to its default, with a note. `served` reads the host's file."""
    given: dict[str, Any] = {}
    unknown = [name for name in query if name not in (*KINDS, FORMAT_NAME) and not NOT_OURS.fullmatch(name)]
    notes = [_unknown_name(name[:30]) for name in unknown[:MOST_UNKNOWN_NOTED]]

    def refuse(name: str) -> None:
        given.pop(name, None)
        notes.append(Message("link.bad_value", name=name, value=query[name][:30]))

    for name in KINDS:
        if name in query:
            try:
                given[name] = KINDS[name].read(query[name])
            except ValueError:
                refuse(name)

    lesson = LESSONS.get(given.get("lesson", 0))
    usual_data = lesson.preset["data"] if lesson else Settings().data
    data = given.pop("data", SERVED if served and not lesson else usual_data)
    read = None
    if data == SERVED and served:
        read = served(given.get("table", ReadOptions()))
        if read is None and "table" in given:
            refuse("table")
            read = served(ReadOptions())
    if read and FORMAT_NAME not in query and given.keys() & set(ON_THE_MAP):
        given = from_format_1(given, read)
    table = read.dataset if read else None
    if data not in SOURCES and table is None:
        if "data" in query:
            notes.append(Message("link.no_table"))
        data, given = usual_data, {name: value for name, value in given.items() if name in PORTABLE}

    start = default_settings(data, given.get("lesson", 0), given.get("reveal", False), table)
    base = table or load(replace(start, **given))
    # Putting one value right can unsettle another, such as a pin on a point that was drawn.
    while wrong := [name for name in misfits(replace(start, **given), base) if name in given.keys() & query]:
        refuse(wrong[0])
    return Opened(replace(start, **given), notes)


def _unknown_name(name: str) -> Message:
    if near := get_close_matches(name.lower(), KINDS, 1, cutoff=0.7):
        return Message("link.misspelt_name", name=name, near=near[0])
    return Message("link.unknown_name", name=name)


def write_link(
    settings: Settings, table: Dataset | None = None, serving: bool = False, whole: bool = False
) -> str:
    """`whole` keeps a drawing that is too long for an address. `serving`: the host's file is the default."""
    defaults = default_settings(settings.data, settings.lesson, settings.reveal, table)
    if not settings.lesson:
        defaults = replace(defaults, data=SERVED if serving else Settings().data)
    elif settings.data != LESSONS[settings.lesson].preset["data"]:
        defaults = replace(defaults, data="")
    if not whole and not fits_in_link(settings.points):
        settings = replace(settings, points=Drawing(), pin=None, recall=0)
    names: Iterable[str] = KINDS
    if settings.data in UPLOADS:
        names, settings = PORTABLE, replace(settings, data=UPLOAD)
    changed = [name for name in names if getattr(settings, name) != getattr(defaults, name)]
    query = {name: KINDS[name].write(getattr(settings, name)) for name in changed}
    if settings.data == SERVED and query.keys() & set(ON_THE_MAP):
        query[FORMAT_NAME] = FORMAT_VERSION
    return urlencode(query, safe=",:")


def fits_in_link(drawing: Drawing) -> bool:
    return len(drawing) <= MOST_POINTS_IN_LINK and len(drawing.text) <= LONGEST_POINTS_TEXT


def default_settings(data: str, lesson: int, revealed: bool, table: Dataset | None) -> Settings:
    if lesson and LESSONS[lesson].preset["data"] == data:
        return LESSONS[lesson].settings(revealed)
    return starting_settings(data, table)
