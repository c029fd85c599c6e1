"""Text as people type it: what counts as the same name, and what counts as no value."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

_BLANKS = " \t\n\r\v\f\u00a0\u2007\u2009\u200b\u202f\u3000\ufeff"
# What a spreadsheet would run. Apostrophes may come first, so that guarding can always be undone.
FORMULA_START = r"'*[=+\-@\t\r\n]"
GAP_MARKS = frozenset({"", "?", "na", "n/a", "n.a", "<na>", "nan", "null", "#n/a", "\\n"})
# Among words these may well be meant: "none" for a treatment, "-" for a class.
NUMBER_GAP_MARKS = GAP_MARKS | {"none", "missing", "-", "--", "–", "—", "/", "无", "缺失"}


def normalised(cells: pa.Array, form: Literal["NFC", "NFKC"]) -> pa.Array:
    """Normalises Unicode with Python, since older Arrow takes accents apart and leaves them so."""
    if pc.all(pc.string_is_ascii(cells)).as_py():
        return cells
    return pa.array([unicodedata.normalize(form, cell) for cell in cells.to_pylist()], cells.type)


def tidy(cells: pa.Array) -> pa.Array:
    """Removes outer spaces and a download's formula guard, and composes accents."""
    cells = normalised(pc.utf8_trim(cells, _BLANKS), "NFC")
    if pc.any(pc.starts_with(cells, "'")).as_py():
        cells = pc.replace_substring_regex(cells, f"(?s)^'({FORMULA_START}.*)", r"\1")
    return cells


def is_blank(cells: pa.Array) -> pa.Array:
    return pc.equal(pc.utf8_ltrim(cells, _BLANKS), "")


def fold_all(cells: pa.Array) -> pa.Array:
    """Removes differences of letter case, character width and a closing full stop."""
    return pc.utf8_rtrim(pc.utf8_lower(normalised(cells, "NFKC")), ".。")


def fold(texts: Sequence[str]) -> list[str]:
    # Names from a command line may hold surrogates, which Arrow refuses.
    encoded = [text.encode(errors="replace") for text in texts]
    return fold_all(tidy(pa.array(encoded, pa.string()))).to_pylist()


def name_words(name: str) -> list[str]:
    """Splits a name into lower-case words: the same two for `PassengerId` and `passenger_id`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return re.findall(r"[^\W_]+|#", spaced.lower())


def find_name(name: str, names: Sequence[str]) -> int | None:
    """Returns the index of a name as typed, or else in another letter case."""
    if name in names:
        return names.index(name)
    wanted, *folded = fold([name, *names])
    return folded.index(wanted) if wanted in folded else None


def make_unique(names: Iterable[str]) -> list[str]:
    taken: dict[str, int] = {}
    for name in names:
        candidate = name
        while candidate in taken:
            taken[name] += 1
            candidate = f"{name} ({taken[name]})"
        taken[candidate] = 1
    return list(taken)


def shorten(text: str, length: int = 60) -> str:
    line = " ".join(text[: 2 * length].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def first_few(items: Sequence[object], count: int = 5) -> list[str]:
    return [shorten(str(item)) for item in items[:count]] + ["…"] * (len(items) > count)
