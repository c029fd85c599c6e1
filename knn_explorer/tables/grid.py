"""The rectangle of text that every file format is first turned into."""

import io
import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa

from knn_explorer.runtime import lazy
from knn_explorer.tables.limits import MARGIN, MAX_CELLS, MAX_ROWS, check_shape
from knn_explorer.tables.options import SEPARATORS
from knn_explorer.tables.spelling import is_blank
from knn_explorer.wording import InputError, Message


@dataclass(frozen=True)
class Opening:
    """How a file was opened. None where a choice does not apply to its format."""

    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None


@dataclass(frozen=True)
class Grid:
    columns: list[pa.Array]
    width: int  # fields in an ordinary row
    source: Opening
    names: list[str] | None = None  # where the format declares them
    declared: dict[int, tuple[str, ...]] = field(default_factory=dict)  # a column's values, likewise
    titles: tuple[str, ...] = ()  # lines already taken off the top
    notes: tuple[Message, ...] = ()

    @lazy
    def filled(self) -> np.ndarray:
        """Returns the mask of cells that are not blank, as (columns, rows)."""
        return ~np.array([np.asarray(is_blank(column)) for column in self.columns])


def split(
    content: bytes,
    separator: str,
    width: int,
    quote: str = '"',
    padded: bool = False,
    keep_empty_lines: bool = False,
) -> list[pa.Array]:
    """Splits UTF-8 lines into `width` columns of text. Short rows are filled with blanks."""
    check_shape(1, width, MARGIN)
    try:
        frame = pd.read_csv(
            # pandas would cut a long first row short without an error, so a blank row goes first.
            io.BytesIO(f"{quote}{quote}\n".encode() + content),
            sep=r"\s+" if separator == "whitespace" else SEPARATORS[separator],
            names=range(width),
            index_col=False,
            dtype="string[pyarrow]",  # plain "str" means Python objects before pandas 3
            na_filter=False,
            quotechar=quote,
            skipinitialspace=padded,
            skip_blank_lines=not keep_empty_lines,
            nrows=min(MAX_ROWS + MARGIN, MAX_CELLS // width) + 2,
        )
    except pd.errors.ParserError as error:
        if too_long := re.search(r"fields in line (\d+)", str(error)):
            raise InputError("table.error.long_line", line=int(too_long[1]) - 1) from error
        raise InputError("table.error.quote") from error
    check_shape(len(frame), width, MARGIN)
    return [pa.chunked_array(pa.array(cells)).combine_chunks() for _, cells in frame.items()]
