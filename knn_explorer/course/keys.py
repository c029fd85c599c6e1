"""What each key of a `[[lesson]]` must hold, and how to say so."""

from collections.abc import Callable, Mapping
from typing import Any

from knn_explorer.course.lesson import TEXT_KEYS, Text
from knn_explorer.course.measures import MEASURES
from knn_explorer.course.questions import QUESTIONS
from knn_explorer.state.kinds import FARTHEST
from knn_explorer.state.settings import LESSON_CONTROLS, LESSON_ID, MOST_BESIDE
from knn_explorer.wording import Message

MOST_CHOICES, LONGEST_TEXT = 6, 600


def texts_in(text: Text) -> list[str]:
    """Returns a text's wording in each of its languages."""
    return list(text.values()) if isinstance(text, Mapping) else [text]


def _is_id(value: Any) -> bool:
    return isinstance(value, str) and bool(LESSON_ID.fullmatch(value)) and not value.isdigit()


def _is_text(value: Any) -> bool:
    return all(isinstance(text, str) for text in texts_in(value))


def _is_list(value: Any, fits: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and all(map(fits, value))


def _is_measure(value: Any) -> bool:
    return isinstance(value, str) and value.partition("?")[0] in MEASURES


def _is_numbers(value: Any) -> bool:
    return isinstance(value, dict) and len(value) <= MOST_CHOICES and all(map(_is_measure, value.values()))


def _is_controls(value: Any) -> bool:
    return _is_list(value, lambda name: name in LESSON_CONTROLS) and len(value) <= MOST_CHOICES


def _is_pointer(value: Any) -> bool:
    """Tests a pointer. An empty one takes away that of a built-in lesson."""
    if not isinstance(value, dict) or not {"text", "at"} <= value.keys() <= {"text", "at", "map"}:
        return bool(value == {})
    return (
        _is_text(value["text"])
        and _is_list(value["at"], lambda at: isinstance(at, int | float) and abs(at) < FARTHEST)
        and len(value["at"]) == 2
        and value.get("map", 0) in range(MOST_BESIDE + 1)
    )


# For each key, its entry under `course.expected` in the locale, and its test.
RULES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "id": ("id", _is_id),
    **dict.fromkeys(TEXT_KEYS, ("text", _is_text)),
    **dict.fromkeys(("screen", "reveal"), ("link", lambda value: isinstance(value, str))),
    **dict.fromkeys(("choices", "feedback"), ("texts", lambda value: _is_list(value, _is_text))),
    **dict.fromkeys(("pointer", "reveal_pointer"), ("pointer", _is_pointer)),
    "ask": ("ask", lambda value: isinstance(value, str) and value in QUESTIONS),
    "answer": ("answer", lambda value: type(value) is int),
    "measure": ("measure", lambda value: value == "" or _is_measure(value)),
    "numbers": ("numbers", _is_numbers),
    "controls": ("controls", _is_controls),
    "exercise": ("flag", lambda value: isinstance(value, bool)),
}


def fits(key: str, value: object) -> bool:
    return RULES[key][1](value)


def expected(key: str) -> Message:
    """Says which values a key allows."""
    return Message(
        f"course.expected.{RULES[key][0]}",
        text=LONGEST_TEXT,
        most=MOST_CHOICES,
        kinds=[*filter(None, QUESTIONS)],
        measures=[*MEASURES],
        controls=LESSON_CONTROLS,
    )
