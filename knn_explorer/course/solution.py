"""A lesson's right answer, why each other answer is wrong, and its explanation with the numbers filled in."""

from typing import Any

from knn_explorer.course.lesson import PLACEHOLDER, Lesson, in_language
from knn_explorer.course.lessons import link_of
from knn_explorer.course.questions import kind_of
from knn_explorer.course.screen import LessonScreen
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Words


def solve(lesson: Lesson, numbers: int, workspace: Workspace, visitor: str, words: Words) -> dict[str, Any]:
    """Works out the solution on the lesson's own revealed screen. `numbers` seeds an exercise's table."""
    reveal = LessonScreen(workspace, link_of(lesson, True, numbers), visitor)
    texts = {name: words.name(reveal.take(measure).text) for name, measure in lesson.numbers.items()}
    # Not `format`: any other braces in a teacher's text stay as typed.
    explanation = PLACEHOLDER.sub(
        lambda found: texts.get(found[1], found[0]), in_language(lesson.explanation, words.language)
    )
    answer = kind_of(lesson).solve(lesson, reveal, words)
    return answer | {"explanation": explanation, "quoted": list(texts.values())}
