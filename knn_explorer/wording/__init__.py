"""Messages, kept as a key and values until the reader's language is known."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = {"en": "English", "zh": "简体中文"}
LOCALES = Path(__file__).parent / "locales"


class Message:
    """One entry of the locale files. A value may be another message, or a list to be joined."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.values!r})"


class InputError(ValueError):
    """Input that cannot be used, with the message that tells its owner why."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.message = Message(key, **values)
        super().__init__(Words("en")(self.message))


class Words:
    """The wording of one language: `Words("en")("vote.unanimous", k=5)`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._entries = entries(language)

    @classmethod
    def nearest(cls, tag: str) -> "Words":
        """For a tag such as `zh-CN`. English stands in for a language that we lack."""
        language = re.split(r"[-_.]", tag.lower())[0]
        return cls(language if language in LANGUAGES else "en")

    def __call__(self, entry: str | Message, /, **values: object) -> str:
        if isinstance(entry, Message):
            return self(entry.key, **entry.values)
        return self._entries[entry].format(**{name: self._spell(value) for name, value in values.items()})

    def name(self, name: str | Message) -> str:
        """Built-in data names its columns by message; a user's names stay as typed."""
        return self(name) if isinstance(name, Message) else name

    def short_name(self, name: str | Message, most: int = 20) -> str:
        """Cut in the middle, because long names tend to start alike."""
        text = self.name(name)
        return text if len(text) <= most else f"{text[: most // 2 - 1]}…{text[-most // 2 :]}"

    def section(self, prefix: str) -> dict[str, str]:
        start = prefix + "."
        return {key.removeprefix(start): text for key, text in self._entries.items() if key.startswith(start)}

    def _spell(self, value: object) -> object:
        if isinstance(value, list | tuple):
            return self._entries["list_separator"].join(str(self._spell(item)) for item in value)
        return self(value) if isinstance(value, Message) else value


@cache
def entries(language: str) -> dict[str, str]:
    """Every text of a language by its dotted key."""
    found: dict[str, str] = {}
    for path in sorted((LOCALES / language).glob("*.toml")):
        found |= _flatten(tomllib.loads(path.read_text(encoding="utf-8")))
    return found


def _flatten(table: dict[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in table.items():
        flat |= _flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat
