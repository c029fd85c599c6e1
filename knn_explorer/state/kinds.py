"""The kinds of value a setting can hold. Each reads its text from a link, or raises ValueError."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

FARTHEST = 1e150  # squared distances still fit a float


@dataclass(frozen=True)
class Number:
    """A number within limits. With a step of 1 it must be whole."""

    low: float
    high: float
    step: float = 1

    def read(self, text: str) -> Any:
        value = int(text) if self.step == 1 else round(float(text), 2)
        if not self.low <= value <= self.high:
            raise ValueError(f"{value} is outside {self.low} to {self.high}")
        return value

    def write(self, value: float) -> str:
        return f"{value:.12g}"


class Choice:
    """One of a list of names."""

    def __init__(self, options: Iterable[str]) -> None:
        self.options = tuple(options)

    def read(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(f"{text!r} is none of {self.options}")
        return text

    def write(self, value: str) -> str:
        return value


class Choices:
    """Any of a list of names, separated by commas."""

    def __init__(self, options: Iterable[str]) -> None:
        self.options = tuple(options)

    def read(self, text: str) -> tuple[str, ...]:
        chosen = {Choice(self.options).read(item) for item in text.split(",") if item}
        return tuple(option for option in self.options if option in chosen)

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


class Flag:
    """On or off."""

    def read(self, text: str) -> bool:
        return Choice(("0", "1", "false", "true")).read(text.lower()) in ("1", "true")

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Custom:
    """A value with its own two functions to read and write it."""

    read: Callable[[str], Any]
    write: Callable[[Any], str]


Kind = Number | Choice | Choices | Flag | Custom


def read_coordinates(text: str, count: int) -> tuple[float, ...]:
    values = tuple(float(item) for item in text.split(","))
    if len(values) != count or not all(abs(value) < FARTHEST for value in values):
        raise ValueError(f"expected {count} finite numbers, got {text!r}")
    return values


def write_coordinates(values: tuple[float, ...] | None) -> str:
    return ",".join(repr(value).removesuffix(".0") for value in values or ())
