"""Whether a course is fit to give: every lesson is whole, and its screens open."""

from dataclasses import replace
from pathlib import Path

from knn_explorer.course.course_file import built_in_course, mistake, read_course
from knn_explorer.course.lessons import Course, Lesson
from knn_explorer.course.measures import MEASURES, measure_settings
from knn_explorer.data.catalogue import SERVED, TYPED
from knn_explorer.state.link import read_link
from knn_explorer.state.settings import shows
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
        if fault := _fault_in(lesson, replace(workspace, course=Course())):
            raise mistake(number, lesson.id, *fault)


def _fault_in(lesson: Lesson, workspace: Workspace) -> tuple[str, Message] | None:
    needed = [
        "title",
        "question",
        *{"choice": ["choices", "answer"], "number": ["measure"]}.get(lesson.ask, []),
    ]
    if missing := next((key for key in needed if not getattr(lesson, key)), None):
        return missing, Message("course.missing")
    if lesson.ask != lesson.asks:
        return "answer", Message("course.expected.answer")
    if lesson.feedback and len(lesson.feedback) != len(lesson.choices):
        return "feedback", Message("course.one_each")
    for key in ("screen", "reveal"):
        workspace, settings, notes = read_link(workspace, lesson.link(revealed=key == "reveal"))
        if notes:
            return key, notes[0]
    base = workspace.base_of(settings)
    if lesson.exercise and settings.data.name != TYPED:
        return "exercise", Message("course.needs_typed")
    if lesson.ask in ("class", "neighbours") and not (
        shows(settings, "pin") and (len(base.labels) or settings.data.points)
    ):
        return "ask", Message("course.needs_pin")
    if (lesson.ask == "class" and base.is_regression) or (
        lesson.ask == "neighbours" and settings.view.projection == "pictures" and base.image_shape
    ):
        return "ask", Message("course.other_task")
    for key, name in [("measure", lesson.measure), *(("numbers", each) for each in lesson.numbers.values())]:
        if not (measure := MEASURES.get(name.partition("?")[0])):
            continue
        if measure.for_regression not in (None, base.is_regression) or (
            key == "measure" and not measure.is_number
        ):
            return key, Message("course.other_task")
        measured_on, notes = measure_settings(workspace, lesson.link(revealed=True), name)
        if notes:
            return key, notes[0]
        if measure.needs_test and measured_on.split.train == 100:
            return key, Message("tab.needs_test")
    return None
