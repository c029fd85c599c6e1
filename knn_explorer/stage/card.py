"""The lesson's card: what it says at once, and the explanation, whose numbers have to be computed."""

from typing import Any

from knn_explorer.course.lessons import LESSONS
from knn_explorer.course.measures import measure
from knn_explorer.stage.wire import pack_part
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Words


def describe_lesson(workspace: Workspace, words: Words) -> dict[str, Any] | None:
    number = workspace.settings.lesson.number
    if not number:
        return None
    return {
        "title": words("control.lesson.numbered", number=number, title=words(f"lesson.{number}.title")),
        "question": words(f"lesson.{number}.question"),
        "isRevealed": workspace.settings.lesson.revealed,
        "previous": number - 1 if number - 1 in LESSONS else None,
        "next": number + 1 if number + 1 in LESSONS else None,
    }


def explanation_part(number: int, words: Words) -> bytes:
    return pack_part(text=words(f"lesson.{number}.explanation", **measure(LESSONS[number])))
