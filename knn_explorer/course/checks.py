"""Whether a course is fit to give: every lesson is whole, and its screens open."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from knn_explorer.course.course_file import about_lesson, built_in_course, read_course, refusal
from knn_explorer.course.keys import LONGEST_TEXT, MOST_CHOICES, expected, texts_in
from knn_explorer.course.lesson import PLACEHOLDER, Lesson, Mistake
from knn_explorer.course.lessons import Course, link_of
from knn_explorer.course.measures import MEASURES
from knn_explorer.course.questions import QUESTIONS
from knn_explorer.course.screen import LessonScreen
from knn_explorer.course.screen_checks import check_link, check_measure
from knn_explorer.data.catalogue import SERVED, TYPED
from knn_explorer.state.workspace import Workspace
from knn_explorer.tables.file import TableFile
from knn_explorer.wording import LANGUAGES, InputError, Message

# The environment variable that names the course to serve.
COURSE_VARIABLE = "KNN_EXPLORER_COURSE"


def course_at(path: Path, served: TableFile | None) -> Course:
    """Loads the course file at a path. `served` is the table that its `data=file` means."""
    workspace = Workspace(Course(), files={SERVED: served} if served else {})
    return load_course(TableFile.at(path).content, workspace)


def load_course(content: bytes, workspace: Workspace) -> Course:
    """Reads and checks a course file. The workspace holds the served table, if there is one."""
    course = read_course(content, built_in_course())
    return replace(course, warnings=(*course.warnings, *check_course(course, workspace)))


def check_course(course: Course, workspace: Workspace) -> list[Message]:
    """Returns the warnings, or raises InputError at the first mistake that a lesson cannot be given with."""
    if not course.lessons:
        raise InputError("course.no_lessons")
    if any(len(text) > LONGEST_TEXT for text in texts_in(course.title)):
        raise InputError("course.top_key", key="title", cause=expected("title"))
    warnings = []
    for number, lesson in enumerate(course.lessons, 1):
        for mistake in mistakes_in(lesson, workspace):
            if not mistake.is_warning:
                raise refusal(number, lesson.id, mistake)
            warnings.append(about_lesson(number, lesson.id, mistake))
    return warnings


def mistakes_in(lesson: Lesson, workspace: Workspace) -> Iterator[Mistake]:
    """Yields all that is wrong with a lesson. It reads the links, but fits no model."""
    kind = QUESTIONS[lesson.ask]
    missing = [key for key in ("title", "question", *kind.needs) if getattr(lesson, key) in ("", (), {})]
    yield from (Mistake(key, Message("course.missing", expected=expected(key))) for key in missing)
    yield from check_limits(lesson)
    yield from _check_languages(lesson)
    yield from _check_placeholders(lesson)

    question = LessonScreen(replace(workspace, course=Course()), link_of(lesson, revealed=False))
    reveal = question.with_link(link_of(lesson, revealed=True))
    # Not as students see it: what the question hides is no part of the teacher's link.
    yield from check_link(
        "screen", lesson.screen, question.with_link(link_of(replace(lesson, ask=""), False))
    )
    yield from check_link("reveal", lesson.reveal, reveal)
    if lesson.exercise and reveal.settings.data.name != TYPED:
        yield Mistake("exercise", Message("course.needs_typed"))
    elif lesson.exercise and not question.has_rows:
        yield Mistake("exercise", Message("course.needs_rows"), is_warning=True)
    if not set(missing) & set(kind.needs):
        yield from kind.check(lesson, question, reveal)
    for measure in lesson.numbers.values():
        yield from check_measure("numbers", measure, reveal)
    for key, screen in (("pointer", question), ("reveal_pointer", reveal)):
        if getattr(lesson, key).get("map", 0) > (last := len(screen.settings.layout.beside)):
            yield Mistake(key, Message("course.no_such_map", maps=[*range(last + 1)]), is_warning=True)


def check_limits(lesson: Lesson) -> Iterator[Mistake]:
    """Yields the limits that are passed. Reading allows that, so that the editor keeps all that is typed."""
    if len(lesson.choices) > MOST_CHOICES:
        yield Mistake("choices", Message("course.too_many", count=len(lesson.choices), most=MOST_CHOICES))
    if lesson.feedback and len(lesson.feedback) != len(lesson.choices):
        cause = Message("course.one_each", count=len(lesson.feedback), choices=len(lesson.choices))
        yield Mistake("feedback", cause)
    for key, text in lesson.texts():
        if (length := max(map(len, texts_in(text)), default=0)) > LONGEST_TEXT:
            yield Mistake(key, Message("course.too_long", length=length, most=LONGEST_TEXT))


def _check_languages(lesson: Lesson) -> Iterator[Mistake]:
    for key, text in lesson.texts():
        if not isinstance(text, str) and (unknown := [each[:20] for each in text if each not in LANGUAGES]):
            yield Mistake(key, Message("course.no_such_language", name=unknown[0], names=[*LANGUAGES]), True)


def _check_placeholders(lesson: Lesson) -> Iterator[Mistake]:
    """Yields a warning for braces that look meant for a number, but would be shown as typed."""
    quoted = {
        (key, name): None
        for key, text in lesson.texts()
        for wording in texts_in(text)
        for name in PLACEHOLDER.findall(wording)
    }
    unused = [name for name in lesson.numbers if ("explanation", name) not in quoted]
    for key, name in quoted:
        if name in lesson.numbers:
            if key != "explanation":
                yield Mistake(key, Message("course.not_filled_here", name=name), is_warning=True)
        elif key == "explanation" and (
            unused or get_close_matches(name.lower(), [*lesson.numbers, *MEASURES], cutoff=0.8)
        ):
            cause = Message(
                "course.no_such_number" if lesson.numbers else "course.no_numbers",
                name=name[:40],
                names=[*lesson.numbers],
            )
            yield Mistake(key, cause, is_warning=True)
