"""Students type the value of one of the measures."""

from collections.abc import Iterator
from typing import Any

from knn_explorer.course.lesson import Lesson, Mistake
from knn_explorer.course.measures import measure_named
from knn_explorer.course.reveal import Reveal
from knn_explorer.wording import Message, Words


def check(lesson: Lesson, reveal: Reveal) -> Iterator[Mistake]:
    if not measure_named(lesson.measure).unit:
        yield Mistake("measure", Message("course.other_task"))
    yield from reveal.check_measure("measure", lesson.measure)


def prompt(lesson: Lesson, reveal: Reveal) -> Message | None:
    """Says what unit the answer is in."""
    unit, screen = measure_named(lesson.measure).unit, reveal.for_measure(lesson.measure)
    return unit(screen.settings, screen.base) if unit else None


def solve(lesson: Lesson, reveal: Reveal, _: Words) -> dict[str, Any]:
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
            accepted.append([round(value)] * 2)
    return {
        "right": value,
        "accepted": accepted,
        "fraction": quantity.is_percentage,
        "slack": slack,
        "text": quantity.working or quantity.text,
    }
