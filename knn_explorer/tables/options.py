"""What the user can decide in place of the reader's guesses."""

import codecs
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, get_args

from knn_explorer.tables.decoding import LANGUAGES_BY_CODE_PAGE
from knn_explorer.tables.spelling import shorten
from knn_explorer.wording import InputError

Task = Literal["classification", "regression"]
TASKS: tuple[Task, ...] = get_args(Task)
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "whitespace": " ", "pipe": "|"}
DECIMALS = {"point": ".", "comma": ","}
# The ones to offer. Any of Python's names works.
ENCODINGS = ("utf-8", "utf-16", *LANGUAGES_BY_CODE_PAGE, "latin-1", "mac-roman")
_TYPES = {"sheet": str, "encoding": str, "header": bool, "merge_case": bool, "label": str, "features": tuple}


@dataclass(frozen=True)
class ReadOptions:
    """None means "guess"."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    merge_case: bool | None = None
    label: str | None = None
    features: tuple[str, ...] | None = None
    task: Task | None = None

    def __post_init__(self) -> None:
        _check_choice("separator", self.separator, SEPARATORS)
        _check_choice("decimal", self.decimal, DECIMALS)
        _check_choice("task", self.task, TASKS)
        for option, kind in _TYPES.items():
            value = getattr(self, option)
            if not isinstance(value, kind | None) or (
                isinstance(value, tuple) and not all(isinstance(name, str) for name in value)
            ):
                raise InputError("table.error.option_type", option=option, value=shorten(repr(value)))
        if self.encoding is not None and not _is_file_encoding(self.encoding):
            raise InputError("table.error.no_encoding", value=shorten(self.encoding))

    def over(self, defaults: "ReadOptions") -> "ReadOptions":
        """Returns these options, with the defaults wherever they are None."""
        return replace(defaults, **{name: value for name, value in vars(self).items() if value is not None})


def _check_choice(option: str, value: object, choices: Collection[str]) -> None:
    if value not in (None, *choices):
        raise InputError("table.error.option", option=option, value=shorten(str(value)), choices=[*choices])


def _is_file_encoding(name: str) -> bool:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        return False
    # These two spell host names, and would take hours over a table.
    return codecs.lookup(name).name not in ("idna", "punycode")


GUESS = ReadOptions()
