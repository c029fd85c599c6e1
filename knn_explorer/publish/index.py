"""The index of a published page: its screens, their files, and what Python decides about moving between them.

`browser/hosts/recorded/recorded.d.ts` describes each field.
"""

from dataclasses import replace
from typing import Any

from knn_explorer.course.editing import course_of
from knn_explorer.publish.recorder import Recording
from knn_explorer.publish.screens import Screen, lesson_name
from knn_explorer.stage.browser_code import plotly_script
from knn_explorer.stage.card import describe_course
from knn_explorer.stage.page_parts import thumbnails_part, words_part
from knn_explorer.stage.wire import pack_for_storage, unpack_part
from knn_explorer.state.changes import with_general_settings
from knn_explorer.state.link import OWN_NAMES
from knn_explorer.state.link_migration import NUMBERED_LESSONS
from knn_explorer.state.navigation import go_to_lesson, moves
from knn_explorer.state.settings import HIDEABLE, KINDS, MAX_K, RESTS_ON, SLIDERS
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import LANGUAGES, Words

HOST_TEXTS = ("full_version", "cannot_load", "not_recorded")


def site_index(screens: list[Screen], shared: Recording) -> dict[str, Any]:
    """Returns all of the index but its screens, and adds the files that every screen uses to `shared`."""
    workspace, page = screens[0].workspace, screens[0].workspace.settings.page
    lessons = {screen.workspace.settings.lesson.id for screen in screens if screen.is_lesson}
    datasets = [screen.workspace.settings.data.name for screen in screens if not screen.is_lesson]
    course = course_of(workspace)
    return {
        "title": course.title if lessons and course.behind and isinstance(course.title, str) else "",
        "opening": {"lang": page.lang, "present": page.present},
        "words": {tag: shared.add(_words_part(tag, datasets)) for tag in LANGUAGES},
        "course": {tag: shared.add(_course_part(workspace, lessons, Words(tag))) for tag in LANGUAGES},
        "texts": {
            tag: {key: Words(tag).section("published")[key] for key in HOST_TEXTS} for tag in LANGUAGES
        },
        "thumbnails": shared.add(thumbnails_part()) if len(datasets) > 1 else None,
        "plotly": shared.add(plotly_script()),
        "maxK": MAX_K,
        "linkNames": OWN_NAMES,
        "hideable": HIDEABLE,
        "restsOn": RESTS_ON,
        "staysHiddenInLessons": _stays_hidden_in_lessons(screens),
        "numberedLessons": NUMBERED_LESSONS,
    }


def screen_index(screen: Screen, screens: list[Screen]) -> dict[str, Any]:
    """Returns what the index says of one screen, whichever of its variants are kept."""
    settings = screen.workspace.settings
    other_lessons = {each.workspace.settings.lesson.id for each in screens} - {"", settings.lesson.id}
    has_other_data = sum(not each.is_lesson for each in screens) > 1
    return {
        "lesson": settings.lesson.id,
        "absent": ["tabs", "drawing", *["lessons"] * (not other_lessons), *["data"] * (not has_other_data)],
        "general": _general_settings(screen),
        "moves": {
            str(numbers): _moves(screen.at((("numbers", numbers),)), screens)
            for numbers in screen.recorded_values.get("numbers", [settings.lesson.numbers])
        },
    }


def variants_index(screen: Screen, recordings: list[Recording]) -> dict[str, Any]:
    """Returns a screen's recorded values as a link writes them, and the files of its variants."""
    return {
        "values": {name: [*map(KINDS[name].write, each)] for name, each in screen.recorded_values.items()},
        "variants": [recording.replies for recording in recordings],
    }


def _words_part(language: str, datasets: list[str]) -> bytes:
    """Returns the live page's words, naming only the datasets that were recorded."""
    words = unpack_part(words_part(language))
    stories = {name: story for name, story in words["datasets"].items() if name in datasets}
    featured = [name for name in dict.fromkeys([*words["featured"], *datasets]) if name in stories]
    words["text"]["offline"] = Words(language)("published.cannot_load")
    return pack_for_storage(words | {"datasets": stories, "featured": featured[: len(words["featured"])]})


def _course_part(workspace: Workspace, lessons: set[str], words: Words) -> bytes:
    """Returns the contents, of the recorded lessons only. Without any, nothing of the course is told."""
    course = describe_course(workspace, words)
    listed = [each for each in course["lessons"] if each["id"] in lessons]
    return pack_for_storage((course if lessons else dict.fromkeys(course, "")) | {"lessons": listed})


def _moves(workspace: Workspace, screens: list[Screen]) -> dict[str, Any]:
    """Returns where each action leads, with the lessons shown and with `hide=lessons` in the address."""
    names = {screen.name for screen in screens}
    can_leave = not all(screen.is_lesson for screen in screens)

    def targets(hide: tuple[str, ...]) -> dict[str, Any]:
        return {
            action: {"screen": lesson_name(to) if to.id else None, "numbers": str(to.numbers)}
            for action, to in moves(_with_hidden(workspace, hide)).items()
            if to and (lesson_name(to) in names if to.id else can_leave)
        }

    hide = workspace.settings.page.hide
    return {"withLessons": targets(hide), "withoutLessons": targets((*hide, "lessons"))}


def _stays_hidden_in_lessons(screens: list[Screen]) -> tuple[str, ...]:
    """Returns the names in `hide=` that outlast a move to a lesson."""
    workspace = next((screen for screen in screens if screen.is_lesson), screens[0]).workspace
    return go_to_lesson(_with_hidden(workspace, HIDEABLE), workspace.settings.lesson.id).settings.page.hide


def _general_settings(screen: Screen) -> list[str]:
    """Returns the sliders whose values follow the visitor between this dataset and others."""
    own = screen.workspace.settings
    moved = own.changed(**{name: own[name] + 1 for name in SLIDERS})
    followed = with_general_settings(own, replace(screen.workspace, settings=moved))
    return [name for name in SLIDERS if followed[name] == moved[name] and not screen.is_lesson]


def _with_hidden(workspace: Workspace, hide: tuple[str, ...]) -> Workspace:
    return replace(workspace, settings=workspace.settings.changed(hide=hide))
