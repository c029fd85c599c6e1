"""One lesson, as plain data: links, and text to be shown as typed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from knn_explorer.wording import Message

# One for every reader, or one for each language.
Text = str | Mapping[str, str]
# Where an explanation quotes one of the lesson's `numbers`.
PLACEHOLDER = re.compile(r"\{(\w+)\}")


def in_language(text: Text, language: str) -> str:
    """Returns the text in this language, or else in its first."""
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


class Mistake(NamedTuple):
    """What is wrong with one key of a lesson."""

    key: str
    cause: Message
    is_warning: bool = False  # the lesson can be given all the same
