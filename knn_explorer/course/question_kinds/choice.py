"""Students choose one of the teacher's options."""

from collections.abc import Iterator
from typing import Any

from knn_explorer.course.lesson import Lesson, Mistake, in_language
from knn_explorer.course.screen import LessonScreen
from knn_explorer.wording import LANGUAGES, InputError, Message, Words


def check(lesson: Lesson, *_: LessonScreen) -> Iterator[Mistake]:
    if not 1 <= lesson.answer <= len(lesson.choices):
        yield Mistake("answer", Message("course.no_such_choice", count=len(lesson.choices)))
    shown = [[in_language(each, language).strip() for each in lesson.choices] for language in LANGUAGES]
    if any("" in texts or len(set(texts)) < max(2, len(texts)) for texts in shown):
        yield Mistake("choices", Message("course.choices_alike"), is_warning=True)
    if lesson.exercise:
        yield Mistake("exercise", Message("course.fixed_answer"), is_warning=True)


def solve(lesson: Lesson, _: LessonScreen, words: Words) -> dict[str, Any]:
    """Returns the right choice's index and text, and the feedback on each choice."""
    if not 1 <= lesson.answer <= len(lesson.choices):
        raise InputError("course.no_such_choice", count=len(lesson.choices))
    return {
        "right": lesson.answer - 1,
        "text": in_language(lesson.choices[lesson.answer - 1], words.language),
        "why": [in_language(text, words.language) for text in lesson.feedback],
    }
