"""A course as one TOML file, and back."""

import tomllib
from collections.abc import Callable
from dataclasses import fields, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import tomli_w

from knn_explorer.course.lesson import Lesson
from knn_explorer.course.lessons import Course
from knn_explorer.course.measures import MEASURES
from knn_explorer.course.questions import QUESTIONS
from knn_explorer.state.settings import LESSON_CONTROLS, LESSON_ID, MOST_BESIDE
from knn_explorer.wording import InputError, Message

FORMAT = 1
MOST_BYTES, MOST_LESSONS, MOST_CHOICES, LONGEST_TEXT = 1_000_000, 60, 6, 600


def _is_text(value: object) -> bool:
    texts = list(value.values()) if isinstance(value, dict) else [value]
    return all(isinstance(text, str) and len(text) <= LONGEST_TEXT for text in texts)


def _is_list(value: object, fits: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and len(value) <= MOST_CHOICES and all(map(fits, value))


def _is_measure(value: object) -> bool:
    return isinstance(value, str) and value.partition("?")[0] in MEASURES


def _is_pointer(value: object) -> bool:
    if not isinstance(value, dict) or not {"text", "at"} <= value.keys() <= {"text", "at", "map"}:
        return False
    is_place = _is_list(value["at"], lambda at: isinstance(at, int | float) and abs(at) < 1e150)
    return (
        _is_text(value["text"])
        and is_place
        and len(value["at"]) == 2
        and value.get("map", 0) in range(MOST_BESIDE + 1)
    )


# For each key, the name of what it must be, and the test of that.
RULES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "id": (
        "id",
        lambda value: isinstance(value, str) and bool(LESSON_ID.fullmatch(value)) and not value.isdigit(),
    ),
    **dict.fromkeys(("title", "question", "story", "part", "explanation", "invitation"), ("text", _is_text)),
    **dict.fromkeys(("screen", "reveal"), ("link", lambda value: isinstance(value, str))),
    **dict.fromkeys(("choices", "feedback"), ("texts", lambda value: _is_list(value, _is_text))),
    **dict.fromkeys(("pointer", "reveal_pointer"), ("pointer", _is_pointer)),
    "ask": ("ask", lambda value: isinstance(value, str) and value in QUESTIONS),
    "answer": ("answer", lambda value: type(value) is int),
    "measure": ("measure", _is_measure),
    "numbers": (
        "measure",
        lambda value: (
            isinstance(value, dict) and len(value) <= MOST_CHOICES and all(map(_is_measure, value.values()))
        ),
    ),
    "controls": ("controls", lambda value: _is_list(value, lambda name: name in LESSON_CONTROLS)),
    "exercise": ("flag", lambda value: isinstance(value, bool)),
}


def mistake(number: int, name: object, key: str, cause: Message) -> InputError:
    return InputError("course.mistake", number=number, id=str(name)[:40], key=key[:40], cause=cause)


@cache
def built_in_course() -> Course:
    return read_course(Path(__file__).with_name("built_in.toml").read_bytes(), None)


def read_course(content: bytes, built_in: Course | None) -> Course:
    """Checks its form. `checks.check_course` then tries its screens."""
    if len(content) > MOST_BYTES:
        raise InputError("course.too_large", megabytes=MOST_BYTES // 10**6, lessons=MOST_LESSONS)
    try:
        given = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("course.not_utf8") from None
    except (ValueError, RecursionError) as error:
        raise InputError("course.not_toml", cause=str(error)[:200]) from None
    if given.pop("format", FORMAT) != FORMAT:
        raise InputError("course.format", format=FORMAT)
    title, tables = given.pop("title", ""), given.pop("lesson", None)
    if (
        given
        or not _is_text(title)
        or not isinstance(tables, list)
        or not all(isinstance(each, dict) for each in tables)
    ):
        raise InputError("course.top", key=next(iter(given), "lesson" if _is_text(title) else "title")[:40])
    if len(tables) > MOST_LESSONS:
        raise InputError("course.too_large", megabytes=MOST_BYTES // 10**6, lessons=MOST_LESSONS)
    lessons: dict[str, Lesson] = {}
    for number, table in enumerate(tables, 1):
        lesson = _read_lesson(number, table, built_in)
        if lessons.setdefault(lesson.id, lesson) is not lesson:
            raise mistake(number, lesson.id, "id", Message("course.repeated"))
    return Course(title, tuple(lessons.values()), built_in)


def _read_lesson(number: int, table: dict[str, Any], built_in: Course | None) -> Lesson:
    name, base = table.get("id", table.get("use", "")), Lesson("")
    if "use" in table:
        if not (built_in and (found := built_in.find(table.pop("use")))):
            raise mistake(
                number, name, "use", Message("course.expected.use", ids=built_in.ids if built_in else [])
            )
        base = replace(found, part="")
    elif "id" not in table:
        raise mistake(number, name, "id", Message("course.missing"))
    for key, value in table.items():
        if key not in RULES:
            raise mistake(
                number,
                name,
                key,
                Message("course.unknown_key", keys=get_close_matches(key, RULES) or [*RULES]),
            )
        if not RULES[key][1](value):
            limits = {
                "text": LONGEST_TEXT,
                "most": MOST_CHOICES,
                "measures": [*MEASURES],
                "controls": LESSON_CONTROLS,
            }
            raise mistake(number, name, key, Message(f"course.expected.{RULES[key][0]}", **limits))
    given: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in table.items()
    }
    given |= {key: given[key].strip() for key in given.keys() & {"screen", "reveal"}}
    return replace(base, **given)


def write_course(course: Course) -> str:
    """A built-in lesson is written as its name, with whatever the teacher changed."""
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
