"""Settings as the query of an address, and back. Only what differs from the defaults is written."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from typing import Any
from urllib.parse import parse_qsl, urlencode

from knn_explorer.data.catalogue import SERVED, SOURCES, TYPED, UPLOAD, UPLOADS
from knn_explorer.data.dataset import Dataset
from knn_explorer.data.drawing import Drawing
from knn_explorer.state.datasets import load, misfits, starting_settings, usual_score, without_misfits
from knn_explorer.state.link_migration import (
    FORMAT_NAME,
    FORMAT_VERSION,
    NUMBERED_LESSONS,
    ON_THE_MAP,
    RETIRED_NAMES,
    from_format_1,
    with_todays_names,
)
from knn_explorer.state.settings import (
    CONTROLS,
    HIDEABLE,
    KINDS,
    LessonSettings,
    ModelSettings,
    PageSettings,
    Settings,
    SplitSettings,
    names_in,
)
from knn_explorer.state.table_changes import with_table_read
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables import ReadOptions, Table
from knn_explorer.wording import Message

MOST_POINTS_IN_LINK = 500
# Common proxies refuse a request line of more than 8 kB.
LONGEST_POINTS_TEXT = 7000
# What still makes sense in a link whose table did not come with it, and gives none of the table away.
PORTABLE = [*names_in(ModelSettings, SplitSettings), "regions", *names_in(PageSettings)]
# An upload's link has to be read without its table, so its defaults cannot depend on the table.
UPLOAD_DEFAULTS = Settings().changed(scaling="standard")
# Every name that a link of ours may hold. Any other belongs to someone else, such as Moodle's `embed`.
OWN_NAMES = (*KINDS, FORMAT_NAME, *RETIRED_NAMES)
MOST_MISSPELT_NOTED = 5
LONGEST_QUOTE = 30


def query_of(link: str) -> dict[str, str]:
    """Returns a link's texts by name, under today's names."""
    return with_todays_names(dict(parse_qsl(link, keep_blank_values=True)))


def read_values(query: Mapping[str, str]) -> tuple[dict[str, Any], list[Message]]:
    """Reads each setting in a query by itself. Returns the usable values, and a note for each of the rest."""
    values: dict[str, Any] = {}
    notes = []
    for name in filter(query.__contains__, KINDS):
        text = query[name]
        if name == "hide":  # one slip must not show everything else
            items = dict.fromkeys(filter(None, text.split(",")))
            notes += [_cannot_hide(item) for item in items if item not in HIDEABLE][:MOST_MISSPELT_NOTED]
            text = ",".join(item for item in items if item in HIDEABLE)
        try:
            values[name] = KINDS[name].read(text)
        except ValueError:
            notes.append(_bad_value(name, text))
    return values, notes


def read_link(workspace: Workspace, link: str) -> tuple[Workspace, Settings, list[Message]]:
    """Returns the settings that a link stands for, with a note for each value that fell back to its default.

    The served file may have to be read, and the workspace that is returned then holds its table.
    """
    query = query_of(link)
    given, notes = read_values(query)
    notes += [
        Message("link.misspelt_name", name=name, near=near)
        for name, text in query.items()
        if name not in OWN_NAMES and (near := _name_meant(workspace, name, text))
    ][:MOST_MISSPELT_NOTED]

    def refuse(name: str) -> None:
        given.pop(name, None)
        notes.append(_bad_value(name, query.get(name, "")))

    of_lesson = {name: given.pop(name) for name in names_in(LessonSettings) if name in given}
    lesson = Settings().changed(**of_lesson).lesson
    if workspace.course.screen_of(lesson):
        workspace, start = lesson_screen(workspace, lesson)
        for name in ("data", "table"):  # a lesson keeps to its own
            given.pop(name, None)
        return workspace, _fitted(start, workspace.base_of(start.changed(**given)), given, refuse), notes
    if lesson.id:
        refuse("lesson")
    data = given.pop("data", _usual_data(workspace))
    if data == SERVED and SERVED in workspace.files:
        workspace, table = _served(workspace, given.get("table", ReadOptions()))
        if table is None and "table" in given:
            refuse("table")
            workspace, table = _served(replace(workspace, draft=None), ReadOptions())
        if table and FORMAT_NAME not in query and given.keys() & set(ON_THE_MAP):
            given = from_format_1(given, table)
    else:
        table = None
    if data not in SOURCES and table is None:
        notes += [Message("link.no_table")] if "data" in query else []
        given = {name: value for name, value in given.items() if name in PORTABLE}
        data = Settings.data.name

    start = starting_settings(data, table.dataset if table else None)
    base = table.dataset if table else load(start.changed(**given))
    return workspace, _fitted(_suited_to_rows(start, base), base, given, refuse), notes


def _suited_to_rows(start: Settings, base: Dataset) -> Settings:
    """Returns the defaults for these rows. Only a typed table's depend on its rows."""
    if start.data.name != TYPED:
        return start
    return start.changed(y=min(1, base.features.shape[1] - 1), score=usual_score(base))


def _fitted(start: Settings, base: Dataset, given: dict[str, Any], refuse: Callable[[str], None]) -> Settings:
    """Returns `start` with the given values, refusing those that do not fit the rows."""
    # Putting one value right can unsettle another, such as a pin on a point that was drawn.
    while wrong := [name for name in misfits(start.changed(**given), base) if name in given]:
        refuse(wrong[0])
    # What the dataset or the lesson starts with may not suit what the link asks for.
    return without_misfits(start.changed(**given), base, Settings())


def lesson_screen(workspace: Workspace, lesson: LessonSettings) -> tuple[Workspace, Settings]:
    """Returns the settings that a lesson opens with, before the visitor has changed anything."""
    link, controls = workspace.course.screen_of(lesson) or ("", ())
    own = urlencode(
        [pair for pair in parse_qsl(link, keep_blank_values=True) if pair[0] not in names_in(LessonSettings)]
    )
    workspace, settings, _ = read_link(workspace, own)
    hidden = [*settings.page.hide, *(name for name in CONTROLS if name not in (*controls, "lessons"))]
    lesson = replace(lesson, hidden=(*hidden, *["sealed"] * ("opened" in controls)))
    return workspace, replace(settings, lesson=lesson, page=PageSettings())


def _served(workspace: Workspace, options: ReadOptions) -> tuple[Workspace, Table | None]:
    if (SERVED, options) not in workspace.tables:
        workspace = with_table_read(workspace, SERVED, workspace.files[SERVED], options)
    return workspace, workspace.tables.get((SERVED, options))


def _bad_value(name: str, text: str) -> Message:
    return Message("link.bad_value", name=name, value=text[:LONGEST_QUOTE])


def _cannot_hide(name: str) -> Message:
    if near := get_close_matches(name, ("regions", *HIDEABLE), 1):
        return Message("link.misspelt_hidden", name=name[:LONGEST_QUOTE], near=near[0])
    return Message("link.unknown_hidden", name=name[:LONGEST_QUOTE])


def _name_meant(workspace: Workspace, name: str, text: str) -> str | None:
    """Returns the setting that `name` is a misspelling of, or None if the name is someone else's.

    A loose likeness counts only with a value that suits the setting: `preview=1` is no attempt at `view`.
    """
    for near in get_close_matches(name.lower(), KINDS, cutoff=0.7) if text else ():
        with suppress(ValueError):
            value = KINDS[near].read(text)
            if near != "lesson" or text in NUMBERED_LESSONS or value in workspace.course.ids:
                return near
    return next(iter(get_close_matches(name.lower(), KINDS, 1, cutoff=0.85)), None)


def write_link(workspace: Workspace, settings: Settings | None = None, whole: bool = False) -> str:
    """Returns the link of the screen, or of other settings.

    A `whole` link is for the visitor's own browser to keep, and holds a drawing of any size.
    """
    settings = settings or workspace.settings
    names = [*(name for name in KINDS if name != "points"), "points"]
    if settings.data.name in UPLOADS:
        names, defaults = ["data", *PORTABLE], UPLOAD_DEFAULTS
        settings = settings if whole else settings.changed(data=UPLOAD)
    elif settings.lesson.id:
        defaults = replace(lesson_screen(workspace, settings.lesson)[1], lesson=LessonSettings())
    else:
        table = workspace.table_of(settings)
        start = starting_settings(settings.data.name, table.dataset if table else None)
        defaults = _suited_to_rows(start, workspace.base_of(settings)).changed(data=_usual_data(workspace))
        if workspace.hides_regions:  # even where the dataset would open without them
            defaults = defaults.changed(regions=True)
    if not whole and not fits_in_link(settings.data.points):
        settings = settings.changed(points=Drawing(), pin=None, through=0, recall=0)
    query = {name: KINDS[name].write(settings[name]) for name in names if settings[name] != defaults[name]}
    if settings.data.name == SERVED and query.keys() & set(ON_THE_MAP):
        query[FORMAT_NAME] = FORMAT_VERSION
    return urlencode(query, safe=",:;")


def shared_link(workspace: Workspace) -> str:
    """Returns the link that *Copy link* gives. It names its data, so it means the same wherever it goes."""
    link, settings = write_link(workspace), workspace.settings
    if settings.lesson.id or "data" in query_of(link):
        return link
    return f"data={settings.data.name}&{link}".removesuffix("&")


def link_omits(settings: Settings) -> Message | None:
    """Returns a note on what the link of these settings leaves out, if anything."""
    if settings.data.name in UPLOADS:
        return Message("link.omits_upload")
    return None if fits_in_link(settings.data.points) else Message("link.omits_drawing")


def fits_in_link(drawing: Drawing) -> bool:
    return len(drawing) <= MOST_POINTS_IN_LINK and len(drawing.text) <= LONGEST_POINTS_TEXT


def _usual_data(workspace: Workspace) -> str:
    """Returns the data that a link opens when it names none."""
    return SERVED if SERVED in workspace.files else Settings.data.name
