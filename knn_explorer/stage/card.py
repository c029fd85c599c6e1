"""The lesson's card and the contents, as the browser needs them."""

from dataclasses import replace
from typing import Any

from knn_explorer.course.course_file import built_in_course
from knn_explorer.course.editing import course_of
from knn_explorer.course.lesson import Lesson, in_language
from knn_explorer.course.lessons import Course, link_of
from knn_explorer.course.questions import kind_of
from knn_explorer.course.screen import LessonScreen
from knn_explorer.experiment.results import digest
from knn_explorer.state.link import lesson_screen
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Words


def describe_course(workspace: Workspace, words: Words) -> dict[str, Any]:
    """Returns the contents, and the names under which a browser keeps its student's progress."""
    course, language = course_of(workspace), words.language
    return {
        "title": in_language(course.title, language),
        "progressKey": _course_key(course),
        "lessons": [
            {
                "id": each.id,
                "progressKey": _lesson_key(each),
                "title": title_of(each, words),
                "part": in_language(each.part, language),
            }
            for each in course.lessons
        ],
    }


def _course_key(course: Course) -> str:
    """Returns the name under which a browser keeps its student's progress through a course.

    It rests on the title and the first lesson of the teacher's own, so it outlasts further lessons.
    """
    if course is built_in_course():
        return digest(course.title)
    keys = [_lesson_key(lesson) for lesson in course.lessons]
    own = [key for key, name in zip(keys, course.ids, strict=True) if key != name]
    return digest((in_language(course.title, ""), (own or keys)[:1]))


def _lesson_key(lesson: Lesson) -> str:
    """Returns the name under which an answer is kept: another question has another, a translation has not."""

    def asked(each: Lesson) -> tuple[object, ...]:
        texts = [in_language(text, "") for text in (each.question, *each.choices)]
        return each.id, each.screen, each.reveal, each.ask, each.answer, each.measure, texts

    built_in = built_in_course().find(lesson.id)
    return lesson.id if built_in and asked(built_in) == asked(lesson) else digest(asked(lesson))


def title_of(lesson: Lesson, words: Words) -> str:
    return in_language(lesson.title, words.language) or words("lesson.untitled")


def describe_lesson(workspace: Workspace, words: Words) -> dict[str, Any] | None:
    """Returns the open lesson's card, which gives no answer away, or None outside a lesson."""
    chosen, language = workspace.settings.lesson, words.language
    lesson = course_of(workspace).find(chosen.id)
    if lesson is None:
        return None
    pointer = lesson.reveal_pointer if chosen.revealed else lesson.pointer
    kind = kind_of(lesson)
    prompt = kind.prompt(lesson, LessonScreen(workspace, link_of(lesson, True, chosen.numbers)))
    return {
        "id": lesson.id,
        "progressKey": _lesson_key(lesson),
        "title": title_of(lesson, words),
        **{key: in_language(getattr(lesson, key), language) for key in ("story", "question", "invitation")},
        "ask": kind.name,
        "prompt": words(prompt) if prompt else "",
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
    return kind_of(lesson).is_about_pin or bool(lesson.numbers)


def _is_changed(workspace: Workspace, lesson: Lesson) -> bool:
    """Tells whether the screen is no longer the one that the lesson's words describe."""
    now, given = workspace.settings, lesson_screen(workspace, workspace.settings.lesson)[1]
    free = ["zoom", "tab", *([] if is_about_pin(lesson) else ["pin", "through", "ink", "shift"])]
    return (
        replace(now, page=given.page, lesson=given.lesson).changed(**{name: given[name] for name in free})
        != given
    )
