"""A course: its lessons in order, and the screens that each of them opens."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from knn_explorer.course.lesson import Lesson, Text, query_in
from knn_explorer.course.questions import kind_of
from knn_explorer.data.catalogue import SERVED
from knn_explorer.state.settings import LessonSettings, Settings
from knn_explorer.tables.typed_table import redrawn
from knn_explorer.wording import Message


def link_of(lesson: Lesson, revealed: bool, numbers: int = 0) -> str:
    """Returns the query of the question's screen, or the reveal's. `numbers` seeds an exercise's table."""
    query = asked = query_in(lesson.screen)
    if revealed:
        query = _kept_by_reveal(lesson, asked) | query_in(lesson.reveal)
    elif hidden := kind_of(lesson).gives_away:
        query = asked | {"hide": ",".join([asked.get("hide", ""), *hidden]).strip(",")}
    if lesson.exercise and numbers:
        query["rows"], query["pin"] = redrawn(asked.get("rows", ""), numbers, asked.get("task", ""))
    return urlencode(query)


def _kept_by_reveal(lesson: Lesson, asked: dict[str, str]) -> dict[str, str]:
    """Returns the question's settings that hold on the reveal too, unless it names them."""
    if not lesson.has_copied_reveal:
        return asked
    if "data" in query_in(lesson.reveal) or "data" not in asked:
        return {}
    # An older *Copy link* left out the data that its server opened on.
    if asked["data"] in (Settings.data.name, SERVED):
        return {"data": asked["data"]}
    # It cannot be a copy of the question's data. Whatever is worked out must stay on that data.
    return asked if kind_of(lesson).is_about_pin or lesson.numbers or lesson.exercise else {}


@dataclass(frozen=True, eq=False)
class Course:
    title: Text = ""
    lessons: tuple[Lesson, ...] = ()
    # Lessons that it does not list, but that a link may still name.
    behind: "Course | None" = None
    is_own: bool = False  # the visitor's, rather than the server's
    warnings: tuple[Message, ...] = ()  # mistakes in its file that did not keep it from opening
    # For the editor: a lesson as it was before some of its choices were deleted, by its id and language.
    before_deleting: Mapping[tuple[str, str], Lesson] = field(default_factory=dict)

    @property
    def ids(self) -> list[str]:
        return [lesson.id for lesson in self.lessons]

    def ids_around(self, name: str) -> list[str]:
        """Returns the ids to step through from this lesson: the server's, if it is none of one's own."""
        return self.behind.ids if self.is_own and self.behind and name not in self.ids else self.ids

    def find(self, name: str) -> Lesson | None:
        """Returns the lesson with this id, from this course or one behind it."""
        found = next((lesson for lesson in self.lessons if lesson.id == name), None)
        return found or (self.behind.find(name) if self.behind else None)

    def screen_of(self, chosen: LessonSettings) -> tuple[str, tuple[str, ...]] | None:
        """Returns a lesson's link and controls. While a question is open, it has no controls."""
        lesson = self.find(chosen.id)
        if lesson is None:
            return None
        controls = lesson.controls if chosen.revealed or not kind_of(lesson).name else ()
        return link_of(lesson, chosen.revealed, chosen.numbers), controls
