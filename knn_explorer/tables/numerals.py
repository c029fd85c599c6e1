"""Numbers as people write them: either decimal mark, grouped thousands, a unit alongside."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knn_explorer.tables.options import DECIMALS
from knn_explorer.tables.spelling import normalised

_WITH_UNIT = (
    r"^(?P<sign>[+-]?)(?P<before>[$€£¥₹]?) ?(?P<number>[+-]?[.,]?\d(?:[\d.,' ]*\d)?)"
    r" ?(?P<after>[$€£¥₹]|°|°?\pL{1,7}(?:/\pL{1,3})?[23]?|)$"
)


def _pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    return rf"[+-]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+| ?%)?"


_PATTERNS = {"point": _pattern(".", ",") + "|[+-]?(?i:inf|infinity)", "comma": _pattern(",", ".")}
_NUMBER = re.compile("|".join(_PATTERNS.values()))


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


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
        """Such as 1.234 and 1,234."""
        return (self.point < self.comma) | (self.point > self.comma)

    @property
    def evident_decimal(self) -> str | None:
        """The mark that reads more of the texts."""
        lead = np.isnan(self.comma).sum() - np.isnan(self.point).sum()
        return None if lead == 0 else "point" if lead > 0 else "comma"

    @property
    def one_sided(self) -> bool:
        """Whether some texts need one mark and none needs the other."""
        return bool(np.isnan(self.point[self.found]).any() != np.isnan(self.comma[self.found]).any())

    def values(self, decimal: str) -> np.ndarray:
        """The mark settles only the texts that can be read both ways."""
        first, second = (self.point, self.comma) if decimal == "point" else (self.comma, self.point)
        return np.where(np.isnan(first), second, first)


def read_numerals(texts: pa.Array) -> Numerals:
    """45% is 0.45. Any other unit is left off where most texts carry one and it is the same throughout."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = pc.replace_substring(normalised(texts, "NFKC"), "−", "-")
    plain = Numerals(_read(texts, "point"), _read(texts, "comma"))
    percent = np.asarray(pc.ends_with(texts, "%")) & plain.found
    if percent.any():
        return Numerals(_as_shares(plain.point, percent), _as_shares(plain.comma, percent), "%")
    if 2 * plain.found.sum() > len(texts):
        return plain
    parts = pc.extract_regex(texts, _WITH_UNIT)
    sign, before, number, after = parts.flatten()
    units = set(pc.unique(_join(before, after)).to_pylist()) - {"", None}
    if len(units) != 1:
        return plain
    bare = pc.coalesce(_join(sign, number), texts)
    return Numerals(_read(bare, "point"), _read(bare, "comma"), units.pop())


def _as_shares(values: np.ndarray, percent: np.ndarray) -> np.ndarray:
    """Among percentages, a 50 that towers over them all has only lost its sign."""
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
