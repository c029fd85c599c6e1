"""The table of the kinds of question. A row's name is its `ask` in a course file.

`question_kinds/` has a module for each, which checks and solves it. `stage/browser/lesson/questions/NAME.js`
takes the student's answer and compares it with the solution. The editor calls it `course.ask.NAME`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from knn_explorer.course.lesson import Lesson, Mistake
from knn_explorer.course.question_kinds import choice, neighbours, number, pin_class
from knn_explorer.course.screen import LessonScreen
from knn_explorer.wording import Message, Words


@dataclass(frozen=True)
class QuestionKind:
    name: str
    solve: Callable[[Lesson, LessonScreen, Words], dict[str, Any]] = lambda *_: {}
    # Gets both screens, once no needed key is missing. `solve` and `prompt` get the reveal's.
    check: Callable[[Lesson, LessonScreen, LessonScreen], Iterable[Mistake]] = lambda *_: ()
    prompt: Callable[[Lesson, LessonScreen], Message | None] = lambda *_: (
        None
    )  # says what is wanted, from no result
    keys: tuple[str, ...] = ()  # those of a lesson that only this kind reads, in the editor's order
    needs: tuple[str, ...] = ()  # those of them that cannot be left out
    gives_away: tuple[str, ...] = ()  # the layers that are hidden while the question is open
    is_about_pin: bool = False


NO_QUESTION = QuestionKind("")  # students think it over, and press Reveal
QUESTIONS = {
    kind.name: kind
    for kind in (
        NO_QUESTION,
        QuestionKind(
            "class", pin_class.solve, pin_class.check, gives_away=("verdict", "regions"), is_about_pin=True
        ),
        QuestionKind(
            "neighbours",
            neighbours.solve,
            neighbours.check,
            neighbours.prompt,
            gives_away=("verdict", "regions", "neighbours"),
            is_about_pin=True,
        ),
        QuestionKind(
            "number",
            number.solve,
            number.check,
            number.prompt,
            keys=("measure",),
            needs=("measure",),
            gives_away=("verdict", "regions", "neighbours", "scores", "best", "curve"),
            is_about_pin=True,
        ),
        QuestionKind(
            "choice",
            choice.solve,
            choice.check,
            keys=("choices", "answer", "feedback"),
            needs=("choices", "answer"),
        ),
    )
}


def kind_of(lesson: Lesson) -> QuestionKind:
    """Returns NO_QUESTION while a teacher has yet to finish the question. An unknown kind is a KeyError."""
    kind = QUESTIONS[lesson.ask]
    return kind if all(getattr(lesson, key) for key in kind.needs) else NO_QUESTION


def unused_keys(lesson: Lesson) -> dict[str, str]:
    """Returns the keys that the lesson sets but its kind does not read, each with a kind that does."""
    return {
        key: kind.name
        for kind in QUESTIONS.values()
        for key in kind.keys
        if getattr(lesson, key) and key not in QUESTIONS[lesson.ask].keys
    }
