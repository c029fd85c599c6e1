"""One column, typed as numbers or text."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knn_explorer.runtime import lazy
from knn_explorer.tables.categories import Categories, group_spellings
from knn_explorer.tables.numerals import is_number, read_numerals
from knn_explorer.tables.spelling import GAP_MARKS, NUMBER_GAP_MARKS, fold_all, shorten, tidy

# Past this many, values are not categories, and a rough count of them will do.
MOST_GROUPED = 300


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
    declared: tuple[str, ...]  # the values that the file says it holds
    merge_case: bool | None

    @property
    def numbers(self) -> np.ndarray:
        return self.values[self.codes]

    @property
    def gap_rows(self) -> np.ndarray:
        return (np.isnan(self.values) if self.kind == "number" else self.missing)[self.codes]

    @lazy
    def gaps(self) -> int:
        return int(self.gap_rows.sum())

    @property
    def word_rows(self) -> np.ndarray:
        """Returns the indices of the rows that hold neither a number nor a gap."""
        return np.flatnonzero((np.isnan(self.values) & ~self.missing)[self.codes])

    @property
    def is_whole(self) -> bool:
        return (
            self.kind == "number" and not (self.values != np.floor(self.values))[~np.isnan(self.values)].any()
        )

    @lazy
    def distinct(self) -> int:
        spelt = len(self.spellings)
        count = len(np.unique(self.values[spelt:])) + int((~self.missing[:spelt]).sum())
        return len(self.categories.names) if spelt and count <= MOST_GROUPED else count

    @property
    def texts(self) -> list[str]:
        """Returns the distinct cells, tidied."""
        return [*tidy(self.spellings).to_pylist(), *map(_spell, self.values[len(self.spellings) :])]

    @lazy
    def categories(self) -> Categories:
        texts = self.texts
        counts = np.bincount(self.codes, minlength=len(texts)) * ~self.missing
        all_numbers = self.kind == "number" and not self.unit and not len(self.word_rows)
        order = self.values.tolist() if all_numbers else texts
        return group_spellings(texts, counts, order, bool(self.declared), self.merge_case)

    @property
    def category_rows(self) -> np.ndarray:
        """Returns each row's index among the categories' names; -1 for a gap."""
        return self.categories.indices[self.codes]

    @property
    def row_categories(self) -> np.ndarray:
        """Returns each row's category by name; None for a gap."""
        return np.array([*self.categories.names, None], object)[self.category_rows]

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


def type_column(
    cells: pa.Array,
    name: str,
    named: bool,
    decimal: str,
    insist: bool,
    declared: tuple[str, ...] = (),
    merge_case: bool | None = None,
) -> Column:
    """Reads cells as a column of numbers or of text.

    Unless `insist` is set, the column's own cells may overrule the decimal mark.
    """
    encoded = pc.dictionary_encode(cells)
    spellings, codes = encoded.dictionary, np.asarray(encoded.indices)
    texts = tidy(spellings)
    numerals = read_numerals(texts)
    evident = None if insist else numerals.evident_decimal
    values = numerals.values(evident or decimal)

    found = numerals.found
    words = ~found & ~_is_among(texts, ~found, NUMBER_GAP_MARKS)
    numeric = _is_numeric(np.bincount(codes), found, words) and all(map(is_number, declared))
    ambiguous = np.flatnonzero(numerals.ambiguous & (numeric and not evident))
    missing = ~found & ~words if numeric else _is_among(texts, ~found, GAP_MARKS)
    missing &= ~np.asarray(pc.is_in(texts, pa.array(set(declared) - {"", "?"}, texts.type)))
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
        declared=declared,
        merge_case=merge_case,
    )


def _is_among(texts: pa.Array, where: np.ndarray, marks: frozenset[str]) -> np.ndarray:
    among = np.zeros(len(texts), dtype=bool)
    among[where] = np.asarray(pc.is_in(fold_all(texts.filter(where)), pa.array(marks, texts.type)))
    return among


def _is_numeric(counts: np.ndarray, found: np.ndarray, words: np.ndarray) -> bool:
    """Returns whether numbers fill the column, but for a few stray words or one word for many gaps."""
    numbers, strays = counts[found].sum(), counts[words].sum()
    return bool(numbers > strays and (strays <= max(2, numbers / 20) or found.sum() > 10 * words.sum()))


def _spell(value: float) -> str:
    # Adding zero turns -0.0 into 0.0.
    return repr(float(value) + 0.0).removesuffix(".0")
