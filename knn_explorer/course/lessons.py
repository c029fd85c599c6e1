"""What a course is. It is only data: links, and text to be shown as typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode

from knn_explorer.data.typed import redrawn
from knn_explorer.state.settings import LessonSettings

FORMAT = 1
# One for every reader, or one for each language.
Text = str | Mapping[str, str]
# For each kind of answer, the layers that would give it away.
GIVES_AWAY = {
    "class": ("verdict", "regions"),
    "neighbours": ("verdict", "regions", "neighbours"),
    "number": ("verdict", "regions", "neighbours", "scores", "best", "curve"),
    "choice": (),
}


def in_language(text: Text, language: str) -> str:
    return text if isinstance(text, str) else text.get(language) or next(iter(text.values()), "")


@dataclass(frozen=True)
class Lesson:
    """Its fields are the keys of a `[[lesson]]`; docs/courses.md says what each means."""

    id: str
    title: Text = ""
    screen: str = ""
    question: Text = ""
    story: Text = ""
    part: Text = ""
    ask: str = ""
    choices: tuple[Text, ...] = ()
    answer: int = 0
    feedback: tuple[Text, ...] = ()
    measure: str = ""
    reveal: str = ""
    explanation: Text = ""
    numbers: Mapping[str, str] = field(default_factory=dict)
    invitation: Text = ""
    controls: tuple[str, ...] = ("k",)
    exercise: bool = False
    pointer: Mapping[str, Any] = field(default_factory=dict)
    reveal_pointer: Mapping[str, Any] = field(default_factory=dict)

    @property
    def asks(self) -> str:
        """Nothing, while a teacher has yet to finish the question."""
        is_ready = {"choice": 1 <= self.answer <= len(self.choices), "number": bool(self.measure)}
        return self.ask if is_ready.get(self.ask, True) else ""

    def link(self, revealed: bool, numbers: int = 0) -> str:
        query, changes = (
            dict(parse_qsl(each, keep_blank_values=True)) for each in (self.screen, self.reveal)
        )
        if revealed:
            query = changes if "data" in changes else query | changes
        elif self.asks:
            query["hide"] = ",".join([*query.get("hide", "").split(","), *GIVES_AWAY[self.asks]]).strip(",")
        if self.exercise and numbers:
            query["rows"], query["pin"] = redrawn(query.get("rows", ""), numbers)
        return urlencode(query)


@dataclass(frozen=True, eq=False)
class Course:
    title: Text = ""
    lessons: tuple[Lesson, ...] = ()
    # Lessons that it does not list, but that a link may still name.
    behind: "Course | None" = None
    is_own: bool = False  # the visitor's, rather than the server's

    @property
    def ids(self) -> list[str]:
        return [lesson.id for lesson in self.lessons]

    def find(self, name: str) -> Lesson | None:
        found = next((lesson for lesson in self.lessons if lesson.id == name), None)
        return found or (self.behind.find(name) if self.behind else None)

    def screen_of(self, chosen: LessonSettings) -> tuple[str, tuple[str, ...]] | None:
        """Its link and its controls. While a question is open, nothing can change what it is about."""
        lesson = self.find(chosen.id)
        if lesson is None:
            return None
        controls = lesson.controls if chosen.revealed or not lesson.asks else ()
        return lesson.link(chosen.revealed, chosen.numbers), controls
