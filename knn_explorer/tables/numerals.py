"""Numbers as people write them: either decimal mark, grouped thousands, a unit alongside."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knn_explorer.tables.options import DECIMALS
from knn_explorer.tables.spelling import normalised, shorten
from knn_explorer.wording import InputError

_CURRENCIES = "$€£¥₹"
_WITH_UNIT = (
    rf"^(?P<sign>[+-]?)(?P<before>[{_CURRENCIES}]?) ?(?P<number>[+-]?[.,]?\d(?:[\d.,' ]*\d)?)"
    rf" ?(?P<after>[{_CURRENCIES}]|°|°?\pL{{1,7}}(?:/\pL{{1,3}})?[23]?|)$"
)
# What NFKC leaves: a typeset minus, and the point of a Chinese keyboard.
_LOOKALIKES = {"[−–]": "-", "。": "."}
_GROUPING = {"point": "[, '’]", "comma": "[. '’]"}
_EXPONENT = "[eE][+-]?[0-9]+"


def _digits(decimal: str) -> str:
    """Returns the pattern of a number with this decimal mark. Python, Arrow and JavaScript all read it."""
    grouped, mark = f"[1-9][0-9]{{0,2}}(?:{_GROUPING[decimal]}[0-9]{{3}})+", DECIMALS[decimal]
    return f"[+-]?(?:(?:[0-9]+|{grouped})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)"


_PATTERNS = {decimal: f"{_digits(decimal)}(?:{_EXPONENT}| ?%)?" for decimal in DECIMALS}
_PATTERNS["point"] += "|[+-]?(?i:inf|infinity)"
_NUMBER = re.compile("|".join(_PATTERNS.values()))


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text if text.isascii() else _standardised(text, _LOOKALIKES.items())) is not None


def number_rules() -> dict[str, Any]:
    """Returns the rules for reading one number, as JSON for a page that has no Python.

    After NFKC and trimming, every match of each `replace` pattern is replaced. Each form that then matches
    gives one reading: what matches its `group` is deleted, and its `decimal` becomes a point.
    """
    currency = f"^[{_CURRENCIES}] ?| ?[{_CURRENCIES}]$"
    return {
        "replace": [*map(list, _LOOKALIKES.items()), [currency, ""]],
        "forms": [
            {"pattern": f"^{_digits(name)}(?:{_EXPONENT})?$", "group": _GROUPING[name], "decimal": mark}
            for name, mark in DECIMALS.items()
        ],
    }


def readings_of(text: str) -> list[float]:
    """Returns each number that the text could mean, the one with a decimal point first."""
    rules = number_rules()
    text = _standardised(text, rules["replace"])
    values = (
        float(re.sub(form["group"], "", text).replace(form["decimal"], "."))
        for form in rules["forms"]
        if re.fullmatch(form["pattern"], text)
    )
    return list(dict.fromkeys(filter(math.isfinite, values)))


def read_numbers(text: str, count: int) -> list[float]:
    """Reads a list of so many numbers, as for a pin. A bare comma separates only if nothing else does."""
    text = unicodedata.normalize("NFKC", text).strip(" \t\n()[]")
    splits = (re.split(rf"\s*(?:{mark})\s*", text) for mark in (r"[;\t、]", ", ", r"\s", r"[,\s]"))
    items = next((items for items in splits if len(items) == count), None)
    if items is None:
        raise InputError("pin.needs_numbers", count=count)
    for item in items:
        if not readings_of(item):
            raise InputError("neighbours.not_a_number", text=shorten(item))
    return [readings_of(item)[0] for item in items]


def _standardised(text: str, replacements: Iterable[Sequence[str]]) -> str:
    text = unicodedata.normalize("NFKC", text).strip()
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text)
    return text


@dataclass(frozen=True)
class Numerals:
    """Texts read with each decimal mark: NaN where that reading is impossible."""

    point: np.ndarray
    comma: np.ndarray
    unit: str = ""

    @property
    def found(self) -> np.ndarray:
        return ~(np.isnan(self.point) & np.isnan(self.comma))

    @property
    def ambiguous(self) -> np.ndarray:
        """Returns the mask of texts that can be read both ways, such as 1.234 and 1,234."""
        return (self.point < self.comma) | (self.point > self.comma)

    @property
    def evident_decimal(self) -> str | None:
        """Returns the mark that reads more of the texts."""
        lead = np.isnan(self.comma).sum() - np.isnan(self.point).sum()
        return None if lead == 0 else "point" if lead > 0 else "comma"

    @property
    def one_sided(self) -> bool:
        """Returns whether some texts need one mark and none needs the other."""
        return bool(np.isnan(self.point[self.found]).any() != np.isnan(self.comma[self.found]).any())

    def values(self, decimal: str) -> np.ndarray:
        """Returns the numbers. The mark settles only the texts that can be read both ways."""
        first, second = (self.point, self.comma) if decimal == "point" else (self.comma, self.point)
        return np.where(np.isnan(first), second, first)


def read_numerals(texts: pa.Array) -> Numerals:
    """Reads a column's texts. 45% is 0.45. A single currency is left off, as is a unit that most carry."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = normalised(texts, "NFKC")
        for pattern, replacement in _LOOKALIKES.items():
            texts = pc.replace_substring_regex(texts, pattern, replacement)
    plain = Numerals(_read(texts, "point"), _read(texts, "comma"))
    percent = np.asarray(pc.ends_with(texts, "%")) & plain.found
    if percent.any():
        return Numerals(_as_shares(plain.point, percent), _as_shares(plain.comma, percent), "%")
    has_currency = pc.any(pc.match_substring_regex(texts.filter(~plain.found), f"[{_CURRENCIES}]")).as_py()
    if 2 * plain.found.sum() > len(texts) and not has_currency:
        return plain
    parts = pc.extract_regex(texts, _WITH_UNIT)
    sign, before, number, after = parts.flatten()
    units = set(pc.unique(_join(before, after)).to_pylist()) - {"", None}
    if len(units) != 1:
        return plain
    bare = pc.coalesce(_join(sign, number), texts)
    return Numerals(_read(bare, "point"), _read(bare, "comma"), units.pop())


def _as_shares(values: np.ndarray, percent: np.ndarray) -> np.ndarray:
    """Divides by 100 any value that towers over the percentages, since it has only lost its sign."""
    largest = np.abs(np.nan_to_num(values[percent])).max()
    are_usual = 2 * percent.sum() >= np.isfinite(values).sum()
    return np.where(are_usual & (np.abs(values) > max(1, 2 * largest)), values / 100, values)


def _join(left: pa.Array, right: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(left, right, pa.scalar("", left.type))


def _read(texts: pa.Array, decimal: str) -> np.ndarray:
    matches = pc.match_substring_regex(texts, f"^(?:{_PATTERNS[decimal]})$")
    digits = texts.filter(matches)
    if pc.any(pc.ends_with(digits, "%")).as_py():
        digits = pc.replace_substring(digits, "%", "e-2")  # exact, where dividing by 100 would round twice
    if decimal == "comma" or pc.any(pc.match_substring_regex(digits, "[, '’]")).as_py():
        for grouping in ".,' ’".replace(DECIMALS[decimal], ""):
            digits = pc.replace_substring(digits, grouping, "")
        digits = pc.replace_substring(digits, ",", ".")
    values = np.full(len(texts), np.nan)
    values[np.asarray(matches)] = np.asarray(pc.cast(digits, pa.float64()))
    return values
