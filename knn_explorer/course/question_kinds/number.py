"""Students type the value of one of the measures."""

import math
from collections.abc import Iterator
from typing import Any

from knn_explorer.course.lesson import Lesson, Mistake
from knn_explorer.course.measures import measure_named
from knn_explorer.course.screen import LessonScreen
from knn_explorer.course.screen_checks import check_measure, check_pin
from knn_explorer.wording import Message, Words


def check(lesson: Lesson, question: LessonScreen, reveal: LessonScreen) -> Iterator[Mistake]:
    yield from check_measure("measure", lesson.measure, reveal)
    if measure_named(lesson.measure).is_about_pin and reveal.has_rows:
        yield from (each._replace(is_warning=True) for each in check_pin(lesson, question, reveal))


def prompt(lesson: Lesson, reveal: LessonScreen) -> Message | None:
    """Says what unit the answer is in."""
    unit, screen = measure_named(lesson.measure).unit, reveal.for_measure(lesson.measure)
    return unit(screen.settings, screen.base) if unit else None


def solve(lesson: Lesson, reveal: LessonScreen, _: Words) -> dict[str, Any]:
    """Returns the value, and the ranges of typed numbers that count as it."""
    quantity = reveal.take(lesson.measure)
    value = float(quantity.value)
    # The margin lets in an answer that is off by exactly the slack, as a rounded half is.
    slack = float(quantity.slack) * (1 + 1e-9)
    accepted = [[value - slack, value + slack]]
    if quantity.is_percentage:
        accepted.append([end / 100 for end in accepted[0]])
        if value < 1.5:  # or else 0.4, meant as 40%, would pass for 0%
            accepted[0] = [value - slack / 10, value + slack / 10]
    if quantity.is_percentage or abs(value) >= 10:
        accepted += [[whole, whole] for whole in {math.floor(value + 0.5), math.ceil(value - 0.5)}]
    return {
        "right": value,
        "accepted": accepted,
        "fraction": quantity.is_percentage,
        "text": quantity.working or quantity.text,
    }
