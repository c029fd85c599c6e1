"""How the screen that a teacher has set up becomes a lesson's question or reveal."""

from dataclasses import replace
from typing import Any

from knn_explorer.course.checks import mistakes_in
from knn_explorer.course.lesson import Lesson
from knn_explorer.course.lessons import Course, link_of
from knn_explorer.course.questions import QUESTIONS
from knn_explorer.course.screen import LessonScreen
from knn_explorer.course.screen_checks import check_measure
from knn_explorer.data import typed
from knn_explorer.data.catalogue import TYPED, UPLOADS
from knn_explorer.data.drawing import Drawing
from knn_explorer.state.datasets import misfits
from knn_explorer.state.link import write_link
from knn_explorer.state.settings import (
    KINDS,
    LAYERS,
    DataSettings,
    PageSettings,
    Settings,
    ShapeSettings,
    names_in,
)
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables import ReadOptions
from knn_explorer.wording import InputError

# The settings that say what a question is about. Noise features can be added to any rows.
ROWS = [name for name in names_in(DataSettings, ShapeSettings) if name != "junk"]
PIN = ["pin", "ink", "shift", "through", "view", "zoom"]


def screen_link(workspace: Workspace) -> str:
    """Returns a link to the screen that holds on any server. A small upload becomes a typed table."""
    settings = workspace.settings
    hidden = tuple(name for name in settings.page.hide if name in LAYERS)
    settings = replace(settings, page=PageSettings(hide=hidden)).changed(tab=Settings.layout.tab)
    return _link_to(workspace, _as_typed(settings, workspace) if settings.data.name in UPLOADS else settings)


def _link_to(workspace: Workspace, settings: Settings) -> str:
    link = write_link(workspace, settings, whole=True)
    return link if link.startswith("data=") else f"data={settings.data.name}&{link}".rstrip("&")


def _as_typed(settings: Settings, workspace: Workspace) -> Settings:
    data, base = settings.data, workspace.base
    if len(base.labels) > typed.MOST_ROWS or base.features.shape[1] >= typed.MOST_COLUMNS or data.points:
        raise InputError("course.upload_too_large", rows=typed.MOST_ROWS, features=typed.MOST_COLUMNS - 1)
    pin = settings.view.pin
    return settings.changed(
        data=TYPED,
        table=ReadOptions(),
        points=Drawing(),
        rows=typed.text_of(typed.rows_in(base)),
        task="regression" if base.is_regression else "classification",
        pin=base.row_numbers.tolist().index(pin) + 1 if isinstance(pin, int) else pin,
        through=0,
    )


def _screens_of(lesson: Lesson, workspace: Workspace) -> tuple[LessonScreen, LessonScreen]:
    """Returns the question's screen, with nothing hidden for the question's sake, and the reveal's."""
    question = LessonScreen(replace(workspace, course=Course()), link_of(replace(lesson, ask=""), False))
    return question, question.with_link(link_of(lesson, revealed=True))


def _differences(old: Settings, new: Settings) -> dict[str, Any]:
    return {name: new[name] for name in KINDS if new[name] != old[name]}


def reveal_changes(lesson: Lesson, workspace: Workspace) -> list[str]:
    """Returns what the reveal changes, as `k=7`."""
    question, reveal = _screens_of(lesson, workspace)
    changes = _differences(question.settings, reveal.settings)
    written = [f"{name}={KINDS[name].write(value)}" for name, value in changes.items()]
    return [each if len(each) <= 40 else f"{each[:40]}…" for each in written]


def asked_on_screen(lesson: Lesson, workspace: Workspace) -> Lesson:
    """Moves a lesson's question to the screen. Its reveal comes along, and changes what it changed before."""
    old, old_reveal = (each.settings for each in _screens_of(lesson, workspace))
    asked = replace(lesson, screen=screen_link(workspace), reveal="")
    question = _screens_of(asked, workspace)[0]
    new, changes = question.settings, _differences(old, old_reveal)
    moved = _differences(old, new).keys()
    outdated = [*ROWS, *PIN, "recall"] if moved & set(ROWS) else PIN if moved & set(PIN) else []
    if outdated:
        asked = replace(asked, pointer={}, reveal_pointer={})
    elif lesson.reveal and not changes:  # the reveal was set up first
        changes = _differences(new, old_reveal)
    if "data" in changes and new.data.name != changes["data"] and not QUESTIONS[lesson.ask].is_about_pin:
        return _without_misfits(replace(asked, reveal=_link_to(workspace, old_reveal)), workspace)
    changes = {name: value for name, value in changes.items() if name not in outdated}
    unfit = misfits(new.changed(**changes), question.base)
    reveal = new.changed(**{name: value for name, value in changes.items() if name not in unfit})
    return _without_misfits(
        replace(asked, reveal=_link_to(workspace, reveal) if reveal != new else ""), workspace
    )


def revealed_on_screen(lesson: Lesson, workspace: Workspace) -> Lesson:
    return _without_misfits(replace(lesson, reveal=screen_link(workspace)), workspace)


def _without_misfits(lesson: Lesson, workspace: Workspace) -> Lesson:
    """Drops what no longer suits the lesson's screens, where the editor has no field to mend it in."""
    reveal = _screens_of(lesson, workspace)[1]
    numbers = {
        name: each for name, each in lesson.numbers.items() if not any(check_measure("numbers", each, reveal))
    }
    unfit = {mistake.key for mistake in mistakes_in(lesson, workspace)} & {
        "exercise",
        "pointer",
        "reveal_pointer",
    }
    return replace(lesson, numbers=numbers, **{key: getattr(Lesson(""), key) for key in unfit})
