"""Students pick the class that the model gives the pin."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from knn_explorer.course.lesson import Lesson, Mistake
from knn_explorer.course.screen import LessonScreen
from knn_explorer.course.screen_checks import check_pin
from knn_explorer.wording import InputError, Message, Words


def check(lesson: Lesson, question: LessonScreen, reveal: LessonScreen) -> Iterator[Mistake]:
    yield from check_pin(lesson, question, reveal)
    if reveal.base.is_regression:
        yield Mistake("ask", Message("course.needs_classes"))


def solve(_: Lesson, reveal: LessonScreen, words: Words) -> dict[str, Any]:
    """Returns the winning class's index and name, and how each class fared."""
    if reveal.base.is_regression:
        raise InputError("course.needs_classes")
    results, model = reveal.results, reveal.settings.model
    vote, names = results.pinned.explain(results.k), results.experiment.data.class_names

    def why(label: int) -> str:
        if label in vote.tied_classes:
            key = "lesson.why_tied"
        elif not model.weighting and not model.balance:
            key = "lesson.why_counted"
        else:
            key = "lesson.why_won" if label == vote.winner else "lesson.why_lost"
        count = int(np.sum(vote.labels == label))
        return words(key, name=names[label], winner=names[vote.winner], k=results.k, count=count)

    return {
        "right": int(vote.winner),
        "text": words.name(names[vote.winner]),
        "why": [*map(why, range(len(names)))],
    }
