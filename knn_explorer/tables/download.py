"""The one CSV writer. What it writes, the reader reads back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from knn_explorer.tables.numerals import is_number
from knn_explorer.tables.spelling import FORMULA_START

_FORMULA = re.compile(FORMULA_START)


def write_csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows(map(_spell, row) for row in chain([header], rows))
    # The byte-order mark is how Excel knows UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _spell(cell: object) -> str:
    if isinstance(cell, float | np.floating):
        return repr(float(cell))
    text = "" if cell is None else str(cell)
    return "'" + text if _FORMULA.match(text) and not is_number(text) else text
