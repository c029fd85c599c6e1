"""The lesson's card and the contents, as the browser needs them."""

from dataclasses import replace
from typing import Any

from knn_explorer.course.editing import course_of
from knn_explorer.course.lessons import Lesson, in_language
from knn_explorer.experiment.results import digest
from knn_explorer.state.link import lesson_screen
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Words


def describe_course(workspace: Workspace, words: Words) -> dict[str, Any]:
    course, language = course_of(workspace), words.language
    return {
        "title": in_language(course.title, language),
        # Under this a browser keeps its student's progress. A title lets it outlast new lessons.
        "key": digest(course.title or course.lessons),
        "lessons": [
            {"id": each.id, "title": title_of(each, words), "part": in_language(each.part, language)}
            for each in course.lessons
        ],
    }


def title_of(lesson: Lesson, words: Words) -> str:
    return in_language(lesson.title, words.language) or words("lesson.untitled")


def describe_lesson(workspace: Workspace, words: Words) -> dict[str, Any] | None:
    chosen, language = workspace.settings.lesson, words.language
    lesson = course_of(workspace).find(chosen.id)
    if lesson is None:
        return None
    pointer = lesson.reveal_pointer if chosen.revealed else lesson.pointer
    return {
        "id": lesson.id,
        "title": title_of(lesson, words),
        **{key: in_language(getattr(lesson, key), language) for key in ("story", "question", "invitation")},
        "ask": lesson.asks,
        "choices": [in_language(choice, language) for choice in lesson.choices],
        "numbers": chosen.numbers if lesson.exercise else None,
        "isRevealed": chosen.revealed,
        "isChanged": _is_changed(workspace, lesson),
        "isAboutPin": is_about_pin(lesson),
        "pointer": {**pointer, "text": in_language(pointer["text"], language)}
        if pointer and not chosen.numbers
        else None,
    }


def is_about_pin(lesson: Lesson) -> bool:
    return lesson.asks in ("class", "neighbours", "number") or bool(lesson.numbers)


def _is_changed(workspace: Workspace, lesson: Lesson) -> bool:
    """Whether the screen is no longer the one that the lesson's words describe."""
    now, given = workspace.settings, lesson_screen(workspace, workspace.settings.lesson)[1]
    free = ["zoom", "tab", *([] if is_about_pin(lesson) else ["pin", "through", "ink", "shift"])]
    return (
        replace(now, page=given.page, lesson=given.lesson).changed(**{name: given[name] for name in free})
        != given
    )
