"""Whether a course is fit to give: every lesson is whole, and its screens open."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from knn_explorer.course.course_file import built_in_course, mistake, read_course
from knn_explorer.course.lesson import Lesson, Mistake
from knn_explorer.course.lessons import Course, link_of
from knn_explorer.course.questions import QUESTIONS
from knn_explorer.course.reveal import Reveal
from knn_explorer.data.catalogue import SERVED, TYPED
from knn_explorer.state.link import read_link
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import InputError, Message

# The environment variable that names the course to serve.
COURSE_VARIABLE = "KNN_EXPLORER_COURSE"


def course_at(path: Path, served: TableFile | None) -> Course:
    return load_course(
        TableFile.at(path).content, Workspace(Course(), files={SERVED: served} if served else {})
    )


def load_course(content: bytes, workspace: Workspace) -> Course:
    """The workspace holds the served table, if there is one."""
    course = read_course(content, built_in_course())
    check_course(course, workspace)
    return course


def check_course(course: Course, workspace: Workspace) -> None:
    if not course.lessons:
        raise InputError("course.top", key="lesson")
    for number, lesson in enumerate(course.lessons, 1):
        for key, cause, _ in _mistakes_in(lesson, replace(workspace, course=Course())):
            raise mistake(number, lesson.id, key, cause)


def _mistakes_in(lesson: Lesson, workspace: Workspace) -> Iterator[Mistake]:
    kind = QUESTIONS[lesson.ask]
    for key in ("title", "question", *kind.needs):
        if not getattr(lesson, key):
            yield Mistake(key, Message("course.missing"))
    if lesson.feedback and len(lesson.feedback) != len(lesson.choices):
        yield Mistake("feedback", Message("course.one_each"))
    for key in ("screen", "reveal"):
        workspace, settings, notes = read_link(workspace, link_of(lesson, revealed=key == "reveal"))
        yield from (Mistake(key, note) for note in notes)
    if lesson.exercise and settings.data.name != TYPED:
        yield Mistake("exercise", Message("course.needs_typed"))
    reveal = Reveal(workspace, link_of(lesson, revealed=True))
    yield from kind.check(lesson, reveal)
    for measure in lesson.numbers.values():
        yield from reveal.check_measure("numbers", measure)
