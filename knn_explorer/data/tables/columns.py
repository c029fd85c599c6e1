"""One column, typed as numbers or text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knn_explorer.data.tables.numerals import read_numerals
from knn_explorer.data.tables.spelling import GAP_MARKS, NUMBER_GAP_MARKS, fold_all, shorten, tidy


@dataclass(frozen=True)
class Categories:
    codes: np.ndarray  # (rows,), indices into names; -1 for a gap
    names: list[str]
    merged: list[str]  # names that were spelt in more than one way


@dataclass(frozen=True, eq=False)
class Column:
    """Each row is an index into the distinct cells, so a cell that repeats is stored and read once."""

    name: str
    named: bool
    kind: Literal["number", "text"]
    codes: np.ndarray  # (rows,), indices into values and missing
    values: np.ndarray  # NaN where the cell is not a number
    missing: np.ndarray  # True for a mark of no value, such as NA
    spellings: pa.Array  # as typed, for the first of the distinct cells; the rest are plain numbers
    unit: str
    ambiguous: tuple[str, float] | None  # a cell that can be read two ways, and how it was read

    @property
    def numbers(self) -> np.ndarray:
        return self.values[self.codes]

    @property
    def gap_rows(self) -> np.ndarray:
        return (np.isnan(self.values) if self.kind == "number" else self.missing)[self.codes]

    @cached_property
    def gaps(self) -> int:
        return int(self.gap_rows.sum())

    @property
    def word_rows(self) -> np.ndarray:
        """Positions of the cells that are neither a number nor a gap."""
        return np.flatnonzero((np.isnan(self.values) & ~self.missing)[self.codes])

    @property
    def is_whole(self) -> bool:
        return (
            self.kind == "number" and not (self.values != np.floor(self.values))[~np.isnan(self.values)].any()
        )

    @cached_property
    def distinct(self) -> int:
        """How many categories there are, without the cost of naming them."""
        spelt = len(self.spellings)
        words = fold_all(tidy(self.spellings.filter(~self.missing[:spelt])))
        return len(np.unique(self.values[spelt:])) + len(pc.unique(words))

    @property
    def gap_marks(self) -> list[str]:
        marks = tidy(self.spellings.filter(self.missing[: len(self.spellings)]))
        return sorted(set(marks.to_pylist()) - {""})

    @property
    def nbytes(self) -> int:
        return self.codes.nbytes + self.values.nbytes + self.spellings.nbytes + self.missing.nbytes

    def spelling(self, row: int) -> str:
        code = self.codes[row]
        return (
            shorten(self.spellings[code].as_py()) if code < len(self.spellings) else _spell(self.values[code])
        )

    def categories(self) -> Categories:
        """In numeric order if all are numbers, else sorted as numpy sorts text."""
        spelt = len(self.spellings)
        texts = [*tidy(self.spellings).to_pylist(), *map(_spell, self.values[spelt:])]
        keys = fold_all(pa.array(texts, pa.string())).to_pylist()
        groups: dict[str, list[int]] = {}
        # The commonest spelling comes first, and names its group.
        for code in np.argsort(-np.bincount(self.codes, minlength=len(texts)), kind="stable"):
            if not self.missing[code]:
                groups.setdefault(keys[code], []).append(code)
        all_numbers = self.kind == "number" and not self.unit and not len(self.word_rows)
        ordered = sorted(groups.values(), key=lambda codes: (self.values if all_numbers else texts)[codes[0]])
        places = np.full(len(texts), -1)
        for place, codes in enumerate(ordered):
            places[codes] = place
        merged = [texts[codes[0]] for codes in ordered if len(codes) > 1 and codes[0] < spelt]
        return Categories(places[self.codes], [texts[codes[0]] for codes in ordered], merged)


def type_column(cells: pa.Array, name: str, named: bool, decimal: str, insist: bool) -> Column:
    """Unless `insist` is set, the column's own cells may overrule the decimal mark."""
    encoded = pc.dictionary_encode(cells)
    spellings, codes = encoded.dictionary, np.asarray(encoded.indices)
    texts = tidy(spellings)
    numerals = read_numerals(texts)
    evident = None if insist else numerals.evident_decimal
    values = numerals.values(evident or decimal)

    found = numerals.found
    words = ~found & ~_is_among(texts, ~found, NUMBER_GAP_MARKS)
    numeric = _is_numeric(np.bincount(codes), found, words)
    ambiguous = np.flatnonzero(numerals.ambiguous & (numeric and not evident))
    missing = ~found & ~words if numeric else _is_among(texts, ~found, GAP_MARKS)
    plain = found & (numeric and not numerals.unit)
    plain_last = np.argsort(plain, kind="stable")
    return Column(
        name=name,
        named=named,
        kind="number" if numeric else "text",
        codes=np.argsort(plain_last, kind="stable").astype(np.min_scalar_type(len(values)))[codes],
        values=values[plain_last],
        missing=missing[plain_last],
        spellings=spellings.filter(~plain),
        unit=numerals.unit if numeric else "",
        ambiguous=(texts[ambiguous[0]].as_py(), values[ambiguous[0]]) if len(ambiguous) else None,
    )


def _is_among(texts: pa.Array, where: np.ndarray, marks: frozenset[str]) -> np.ndarray:
    among = np.zeros(len(texts), dtype=bool)
    among[where] = np.asarray(pc.is_in(fold_all(texts.filter(where)), pa.array(marks, texts.type)))
    return among


def _is_numeric(counts: np.ndarray, found: np.ndarray, words: np.ndarray) -> bool:
    """A few stray words leave a column numeric, as does one word that stands in for many gaps."""
    numbers, strays = counts[found].sum(), counts[words].sum()
    return bool(numbers > strays and (strays <= max(2, numbers / 20) or found.sum() > 10 * words.sum()))


def _spell(value: float) -> str:
    # Adding zero turns -0.0 into 0.0.
    return repr(float(value) + 0.0).removesuffix(".0")
