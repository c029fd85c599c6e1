"""One lesson, as plain data: links, and text to be shown as typed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from knn_explorer.wording import Message

# One for every reader, or one for each language.
Text = str | Mapping[str, str]
# Where an explanation quotes one of the lesson's `numbers`.
PLACEHOLDER = re.compile(r"\{(\w+)\}")
TEXT_KEYS = ("title", "question", "story", "part", "explanation", "invitation")
# A whole address, with or without its scheme. The group is the query.
ADDRESS = re.compile(r"(?:[a-z]+://[^?]*|[^?=&]+(?=\?))\??([^#]*)(?:#.*)?", re.DOTALL)


def query_in(link: str) -> dict[str, str]:
    """Returns the settings that a link names, whether it is a whole address or only a query."""
    address = ADDRESS.fullmatch(link)
    return dict(parse_qsl(address[1] if address else link.removeprefix("?"), keep_blank_values=True))


def in_language(text: Text, language: str) -> str:
    """Returns the text in this language, or else in the first that it has."""
    return text if isinstance(text, str) else text.get(language) or next(filter(None, text.values()), "")


@dataclass(frozen=True)
class Lesson:
    """One `[[lesson]]` of a course file. docs/courses.md says what each key means."""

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

    def texts(self) -> Iterator[tuple[str, Text]]:
        """Yields each text that the lesson shows, with its key."""
        yield from ((key, getattr(self, key)) for key in TEXT_KEYS)
        yield from ((key, text) for key in ("choices", "feedback") for text in getattr(self, key))
        yield from (
            (key, getattr(self, key)["text"]) for key in ("pointer", "reveal_pointer") if getattr(self, key)
        )

    @property
    def has_copied_reveal(self) -> bool:
        """Tells a copied link, which leaves out what is at its default, from a list of changes."""
        changes = query_in(self.reveal)
        # A list of changes would not repeat the question's settings.
        is_repeating = self.reveal.startswith("?") and bool(changes.items() & query_in(self.screen).items())
        return "data" in changes or is_repeating or bool(ADDRESS.fullmatch(self.reveal))


class Mistake(NamedTuple):
    """What is wrong with one key of a lesson."""

    key: str
    cause: Message
    is_warning: bool = False  # the lesson can be given all the same
