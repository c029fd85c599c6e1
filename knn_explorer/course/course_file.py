"""A course as one TOML file, and back."""

from collections.abc import Iterator
from dataclasses import fields, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import tomli_w

from knn_explorer.course.keys import RULES, expected, fits
from knn_explorer.course.lesson import Lesson, Mistake
from knn_explorer.course.lessons import Course
from knn_explorer.course.questions import unused_keys
from knn_explorer.course.toml_mistakes import parse, with_backslashes
from knn_explorer.wording import InputError, Message

FORMAT = 1
MOST_BYTES, MOST_LESSONS = 1_000_000, 60


def about_lesson(number: int, name: object, mistake: Mistake) -> Message:
    """Returns the message that puts a mistake's lesson and key before its cause."""
    key = "course.warning" if mistake.is_warning else "course.mistake"
    return Message(key, number=number, id=str(name)[:40] or "?", key=mistake.key[:40], cause=mistake.cause)


def refusal(number: int, name: object, mistake: Mistake) -> InputError:
    message = about_lesson(number, name, mistake)
    return InputError(message.key, **message.values)


@cache
def built_in_course() -> Course:
    return read_course(Path(__file__).with_name("built_in.toml").read_bytes(), None)


def read_course(content: bytes, built_in: Course | None) -> Course:
    """Reads a course whose lessons may be unfinished. `checks.check_course` tells whether they are."""
    given = _read_top(content)
    title = with_backslashes(given.get("title", ""))
    warnings = [Message("course.title_backslash")] if title != given.get("title", "") else []
    lessons: dict[str, Lesson] = {}
    for number, table in enumerate(given.get("lesson", []), 1):
        name = table.get("id", table.get("use", ""))
        if mistake := next(_check_form(table, built_in), None):
            raise refusal(number, name, mistake)
        if name in lessons:
            raise refusal(number, name, Mistake("id", Message("course.repeated")))
        lessons[name] = _lesson_from(with_backslashes(table), built_in)
        warnings += [about_lesson(number, name, each) for each in _warnings_on(table, lessons[name])]
    return Course(title, tuple(lessons.values()), built_in, warnings=tuple(warnings))


def _read_top(content: bytes) -> dict[str, Any]:
    """Parses the file, and checks all but its lessons' keys."""
    too_large = InputError("course.too_large", megabytes=MOST_BYTES // 10**6, lessons=MOST_LESSONS)
    if len(content) > MOST_BYTES:
        raise too_large
    try:
        given = parse(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("course.not_utf8") from None
    tables = given.get("lesson", [])
    if given.get("format", FORMAT) != FORMAT:
        raise InputError("course.format", format=FORMAT)
    if unknown := [key for key in given if key not in ("format", "title", "lesson")]:
        raise InputError("course.top", key=unknown[0][:40])
    if not fits("title", given.get("title", "")):
        raise InputError("course.top_key", key="title", cause=expected("title"))
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise InputError("course.top_key", key="lesson", cause=Message("course.one_bracket"))
    if len(tables) > MOST_LESSONS:
        raise too_large
    return given


def _check_form(table: dict[str, Any], built_in: Course | None) -> Iterator[Mistake]:
    """Yields the keys that no lesson has, and those whose value is not of the right sort."""
    for key, value in table.items():
        if key == "use":
            if not (built_in and built_in.find(value)):
                ids = built_in.ids if built_in else []
                yield Mistake(key, _unfit(value, Message("course.expected.use", ids=ids)))
        elif key not in RULES:
            keys = [*RULES, "use"]
            yield Mistake(
                key, Message("course.unknown_key", keys=get_close_matches(key.lower(), keys) or keys)
            )
        elif not fits(key, value):
            yield Mistake(key, _unfit(value, expected(key)))
    if not table.keys() & {"id", "use"}:
        yield Mistake("id", Message("course.missing", expected=expected("id")))


def _unfit(value: object, allowed: Message) -> Message:
    """Quotes a value as it would be written in the file, so that "2" can be told from 2."""
    written = (
        tomli_w.dumps({"v": value}).removeprefix("v = ")
        if isinstance(value, str | int | float | list)
        else "{…}"
    )
    written = " ".join(written.split())
    return Message("course.unfit", value=written[:60] + "…" * (len(written) > 60), expected=allowed)


def _lesson_from(table: dict[str, Any], built_in: Course | None) -> Lesson:
    used = built_in.find(table.pop("use")) if built_in and "use" in table else None
    given: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in table.items()
    }
    given |= {key: given[key].strip() for key in given.keys() & {"screen", "reveal"}}
    return replace(replace(used, part="") if used else Lesson(""), **given)


def _warnings_on(table: dict[str, Any], lesson: Lesson) -> Iterator[Mistake]:
    """Yields the mistakes that only the file shows: a lost backslash, and keys that have no effect."""
    for key, value in table.items():
        if with_backslashes(value) != value:
            yield Mistake(key, Message("course.lost_backslash"), is_warning=True)
    first_key_by_kind = {kind: key for key, kind in reversed(unused_keys(lesson).items()) if key in table}
    for kind, key in first_key_by_kind.items():
        yield Mistake(key, Message("course.unused", kind=kind), is_warning=True)


def write_course(course: Course) -> str:
    """Returns the course as TOML. A built-in lesson is written as its id, with what was changed."""
    blocks = [tomli_w.dumps({"format": FORMAT, "title": course.title})]
    for lesson in course.lessons:
        original = built_in_course().find(lesson.id)
        base = replace(original, part="") if original and original.screen == lesson.screen else Lesson("")
        own = {each.name: getattr(lesson, each.name) for each in fields(Lesson)}
        table = {key: value for key, value in own.items() if value != getattr(base, key)}
        # Asked for a list of tables, the writer would put a short one inline, which cannot be repeated.
        block = tomli_w.dumps({"lesson": ({"use": lesson.id} if base.id else {}) | table})
        blocks.append(block.replace("[lesson]", "[[lesson]]", 1))
    return "\n".join(blocks)
