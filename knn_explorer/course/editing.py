"""What a teacher can do to a course of their own. Their browser backs it up."""

from dataclasses import replace
from itertools import count
from typing import Any

from knn_explorer.course.capture import asked_on_screen, revealed_on_screen, screen_link
from knn_explorer.course.checks import load_course
from knn_explorer.course.course_file import built_in_course, read_course, write_course
from knn_explorer.course.lesson import Lesson, Text
from knn_explorer.course.lessons import Course
from knn_explorer.course.questions import unused_keys
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import Message


def course_of(workspace: Workspace) -> Course:
    """Returns the course that the visitor is given: their own, or else the server's."""
    assert isinstance(workspace.course, Course)
    return workspace.course


def own_course(workspace: Workspace) -> Course:
    """Returns the visitor's course, which is empty until they add a lesson."""
    course = course_of(workspace)
    return course if course.is_own else Course(behind=course, is_own=True)


def finished(course: Course) -> Course:
    """Returns the course as it is downloaded: without what was typed for another kind of question."""
    return replace(course, lessons=tuple(map(_without_unused, course.lessons)))


def _without_unused(lesson: Lesson) -> Lesson:
    return replace(lesson, **{key: getattr(Lesson(""), key) for key in unused_keys(lesson)})


def _with_lessons(
    workspace: Workspace, lessons: list[Lesson], warnings: tuple[Message, ...] = (), **changes: Any
) -> Workspace:
    """Gives the visitor these lessons. With none, the server's course comes back."""
    course = replace(
        own_course(workspace), lessons=tuple(lessons), warnings=warnings, before_deleting={}, **changes
    )
    # What could not be read again could not be kept through a reload either.
    read_course(write_course(course).encode(), built_in_course())
    return replace(workspace, course=course if lessons or not course.behind else course.behind, notices=())


def _free_id(taken: list[str], wanted: str) -> str:
    return next(name for name in (f"{wanted[:34]}-{number}" for number in count(1)) if name not in taken)


def _with_free_id(lesson: Lesson, others: list[Lesson]) -> Lesson:
    taken = [other.id for other in others]
    return replace(lesson, id=_free_id(taken, lesson.id)) if lesson.id in taken else lesson


def add_screen(workspace: Workspace) -> Workspace:
    course = own_course(workspace)
    lesson = Lesson(_free_id(course.ids, "own"), screen=screen_link(workspace))
    return _with_lessons(workspace, [*course.lessons, lesson])


def add_built_in(workspace: Workspace, name: str | None) -> Workspace:
    course, lesson = own_course(workspace), built_in_course().find(name or "")
    if lesson is None or name in course.ids:
        return workspace
    return _with_lessons(workspace, [*course.lessons, replace(lesson, part="")])


def upload_course(workspace: Workspace, content: bytes) -> Workspace:
    """Adds the lessons of a course file. Its warnings go with the course until the next edit."""
    given, own = load_course(content, workspace), own_course(workspace)
    is_same_course = bool(own.title) and own.title == given.title
    lessons = list(own_course(add_lessons(workspace, given.lessons, is_same_course)).lessons)
    return _with_lessons(workspace, lessons, title=own.title or given.title, warnings=given.warnings)


def add_lessons(workspace: Workspace, added: tuple[Lesson, ...], is_same_course: bool = False) -> Workspace:
    """Adds lessons after the visitor's. Another version of one that they have takes that one's position."""
    lessons = list(own_course(workspace).lessons)
    unmatched = dict(enumerate(lessons))
    for lesson in added:
        likeness = {index: _likeness(lesson, other, is_same_course) for index, other in unmatched.items()}
        index = max(likeness, key=likeness.__getitem__, default=-1)
        if likeness.get(index, 0) < 2:
            lessons.append(_with_free_id(lesson, lessons))
            continue
        held = unmatched.pop(index)
        if replace(lesson, id=held.id) != _without_unused(held):
            lessons[index] = replace(lesson, id=held.id)
    return _with_lessons(workspace, lessons)


def _likeness(given: Lesson, held: Lesson, is_same_course: bool) -> int:
    """Counts the signs that two lessons are versions of one. An id is not enough: all start at own-1."""
    if held.id != given.id and held.id.rpartition("-")[0] != given.id[:34]:
        return 0
    same = sum(getattr(given, key) == getattr(held, key) for key in ("title", "question", "screen"))
    return same + (is_same_course and held.id == given.id)


def restore_course(workspace: Workspace, text: str) -> Workspace:
    """Puts back the course that the browser kept. Its lessons may be unfinished."""
    held = read_course(text.encode(errors="replace"), built_in_course())
    return _with_lessons(workspace, list(held.lessons), title=held.title)


def retitle(workspace: Workspace, title: Text) -> Workspace:
    return _with_lessons(workspace, list(own_course(workspace).lessons), title=title)


def edit_lesson(workspace: Workspace, name: str, **changes: Any) -> Workspace:
    lessons = own_course(workspace).lessons
    return _with_lessons(
        workspace, [replace(each, **changes) if each.id == name else each for each in lessons]
    )


def use_screen(workspace: Workspace, name: str, key: str) -> Workspace:
    """Makes the screen a lesson's "screen" or its "reveal". A notice names what had to go for that."""
    lesson = own_course(workspace).find(name)
    if lesson is None:
        return workspace
    new = (asked_on_screen if key == "screen" else revealed_on_screen)(lesson, workspace)
    dropped = [
        each
        for each in ("exercise", "pointer", "reveal_pointer")
        if getattr(new, each) != getattr(lesson, each)
    ]
    dropped += [f"{{{each}}}" for each in lesson.numbers if each not in new.numbers]
    lessons = [new if each.id == name else each for each in own_course(workspace).lessons]
    warnings = (Message("course.dropped", id=name, keys=dropped),) if dropped else ()
    return _with_lessons(workspace, lessons, warnings=warnings)


def move_lesson(workspace: Workspace, name: str, by: int | None) -> Workspace:
    """Moves a lesson down by some positions, or removes it if `by` is None."""
    course = own_course(workspace)
    if name not in course.ids:
        return workspace
    lessons, index = list(course.lessons), course.ids.index(name)
    lesson = lessons.pop(index)
    if by is not None:
        lessons.insert(max(0, index + by), lesson)
    return _with_lessons(workspace, lessons)


def put_back(workspace: Workspace, earlier: Course, name: str) -> Workspace:
    """Puts back one lesson of an earlier state of the course, where it was, and leaves the rest as it is."""
    course, index = own_course(workspace), earlier.ids.index(name)
    lessons = list(course.lessons)
    lessons.insert(index, _with_free_id(earlier.lessons[index], lessons))
    return _with_lessons(workspace, lessons, title=course.title or earlier.title)
