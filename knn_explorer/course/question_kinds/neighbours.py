"""Students pick the pin's k nearest rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from knn_explorer.course.lesson import Lesson, Mistake
from knn_explorer.course.screen import LessonScreen
from knn_explorer.course.screen_checks import check_pin
from knn_explorer.experiment.split import sample_of, split_rows
from knn_explorer.experiment.working import number
from knn_explorer.wording import Message, Words

MOST_DISTANCES = 2000


def check(lesson: Lesson, question: LessonScreen, reveal: LessonScreen) -> Iterator[Mistake]:
    yield from check_pin(lesson, question, reveal)
    for screen in (reveal, question):
        if screen.settings.view.projection == "pictures" and screen.base.image_shape:
            yield Mistake("ask", Message("course.needs_map"), is_warning=screen is question)


def prompt(_: Lesson, reveal: LessonScreen) -> Message:
    """Says how many rows to pick: k, unless there are fewer training rows."""
    settings, base = reveal.settings, reveal.base
    count, data = settings.model.k, settings.data
    # Splitting takes a while on a large table, where even the smallest share leaves enough rows.
    if data.points or len(base.labels) * settings.split.train < 200 * count:
        shown = data.points.over(base, data.x, data.y) if data.points else base
        count = min(count, len(split_rows(settings, base, shown).train))
    return Message("lesson.prompt.one_row" if count == 1 else "lesson.prompt.rows", count=count)


def solve(_: Lesson, reveal: LessonScreen, words: Words) -> dict[str, Any]:
    """Returns the neighbours' row numbers, and other rows' distances to say why a wrong pick is wrong.

    A right pick has as many rows as `right`: all of `required`, and the rest from `interchangeable`.
    """
    results = reveal.results
    experiment, k = results.experiment, results.k
    (distances,), (nearest,) = experiment.model.kneighbors(results.pinned.query[None], len(experiment.train))
    rows = experiment.data.row_numbers[experiment.train[nearest]]
    is_level = np.isin(experiment.train[nearest], results.pinned.equally_near(k))
    listed = np.union1d(sample_of(np.arange(len(rows)), MOST_DISTANCES), np.arange(k))
    right = rows[:k].tolist()
    text = words("lesson.rows", rows=[f"#{row}" for row in sorted(right)])
    return {
        "right": right,
        "required": rows[:k][~is_level[:k]].tolist(),
        "interchangeable": rows[is_level].tolist(),
        "text": text,
        "tie": words("lesson.tie", distance=number(distances[k - 1]), rows=text),
        "distances": {int(rows[rank]): number(distances[rank]) for rank in listed},
    }
