"""Students choose one of the teacher's options."""

from collections.abc import Iterator
from typing import Any

from knn_explorer.course.lesson import Lesson, Mistake, in_language
from knn_explorer.course.reveal import Reveal
from knn_explorer.wording import InputError, Message, Words


def check(lesson: Lesson, _: Reveal) -> Iterator[Mistake]:
    if not 1 <= lesson.answer <= len(lesson.choices):
        yield Mistake("answer", Message("course.expected.answer"))


def solve(lesson: Lesson, _: Reveal, words: Words) -> dict[str, Any]:
    """Returns the right choice's index and text, and the feedback on each choice."""
    if not 1 <= lesson.answer <= len(lesson.choices):
        raise InputError("course.expected.answer")
    return {
        "right": lesson.answer - 1,
        "text": in_language(lesson.choices[lesson.answer - 1], words.language),
        "why": [in_language(text, words.language) for text in lesson.feedback],
    }
