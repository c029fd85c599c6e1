"""What the user can decide in place of the reader's guesses."""

from collections.abc import Collection
from dataclasses import dataclass

from knn_explorer.data.tables.spelling import shorten
from knn_explorer.wording import InputError

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "whitespace": " ", "pipe": "|"}
DECIMALS = {"point": ".", "comma": ","}
DETECTED_ENCODINGS = ("utf-8", "utf-16", "gb18030", "cp1252")
ENCODINGS = (
    *DETECTED_ENCODINGS,
    *("gbk", "big5", "latin-1", "cp932", "cp949", "cp874", "mac-roman", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
)


@dataclass(frozen=True)
class ReadOptions:
    """None means "guess"."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    label: str | None = None
    features: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        _check_choice("encoding", self.encoding, ENCODINGS)
        _check_choice("separator", self.separator, SEPARATORS)
        _check_choice("decimal", self.decimal, DECIMALS)
        for option, kind in (("sheet", str), ("header", bool), ("label", str), ("features", tuple)):
            value = getattr(self, option)
            if not isinstance(value, kind | None) or (
                isinstance(value, tuple) and not all(isinstance(name, str) for name in value)
            ):
                raise InputError("table.error.option_type", option=option, value=shorten(repr(value)))


def _check_choice(option: str, value: object, choices: Collection[str]) -> None:
    if value not in (None, *choices):
        raise InputError("table.error.option", option=option, value=shorten(str(value)), choices=[*choices])


GUESS = ReadOptions()
